"""What the referee promises the features that are built on it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import pytest

from josagye.events import private, public, reply
from josagye.messages import Account, Incoming
from josagye.referee.corrections import undo
from josagye.referee.game_runner import GameRunner
from josagye.referee.game_type import Game, GameType, game_record_type
from josagye.referee.ids import Cue, GameId, Lane
from josagye.referee.referee import read_request
from tests.support.club import Club

NOW = datetime(2027, 1, 4, tzinfo=UTC)


@pytest.fixture
def context():
    with Club().sandbox.referee.context(NOW) as context:
        yield context


def request_by(context, reach):
    return read_request(context, Incoming(id="1", author=Account("1", "harin"), text="", at=NOW, reach=reach))


@pytest.mark.parametrize(("reach", "is_direct"), [("public", False), ("group", True), ("direct", True)])
def test_a_reply_goes_where_it_was_asked(context, reach, is_direct):
    request_by(context, reach).reply("people.opted_in")
    assert [letter.visibility == "direct" for letter in context.mail.merged()] == [is_direct]


def test_a_private_answer_is_refused_in_the_open(context):
    request = request_by(context, "public")
    request.say("people.opted_in")
    (said,) = context.mail.merged()[0].events
    for slip in (said, private("people.opted_in")):
        with pytest.raises(ValueError, match="private event"):
            request.answer(slip)
    with pytest.raises(ValueError, match="private event"):
        context.mail.announce(reply("people.opted_in"))


@dataclass(frozen=True)
class Count:
    player: str
    total: int = 0


class Counting(GameType[Count, int]):
    record_type = game_record_type("counting", Game[Count, int])
    void = 100

    def step(self, state, action, dice):
        return Count(state.player, state.total + action), [public("game.resumed")]

    def is_over(self, state):
        return state.total >= 3

    def members(self, state):
        return [state.player]


def test_a_game_needs_three_methods(context):
    harin = context.people.named("하린").id
    runner = GameRunner.open(context, Counting(), Count(harin), NOW.date(), public("game.resumed"))
    runner.act(1)
    runner.act(2)
    assert runner.game.ended
    assert not runner.game_type.waiting_for(runner.state)
    undone, _ = undo(runner)
    assert context.voice.compose([undone]) == "마지막 행동을 되돌렸습니다."
    assert runner.state.total == 1
    assert runner.game_type.waiting_for(runner.state) == [harin]
    assert runner.game_type.latest(context, "하린") == ("counting-1", harin)
    assert runner.game_type.latest(context, "서아") is None


def test_identifiers_keep_their_stored_spelling():
    assert GameId.of("rat-hunt", 3) == "rat-hunt-3"
    assert (GameId("rat-hunt-3").kind, GameId("rat-hunt-3").number) == ("rat-hunt", 3)
    assert Cue.of("game", "duel-1", 2) == "game#duel-1#2"
    assert (Cue("map#2027-01-04").kind, Cue("map#2027-01-04").parts) == ("map", ["2027-01-04"])
    assert [Lane.of_asker("7", direct) for direct in (True, False)] == ["casual:dm:7", "casual:7"]


def test_no_feature_reaches_into_the_transaction():
    sources = list(Path(str(files("josagye") / "features")).rglob("*.py"))
    assert sources
    assert [path.name for path in sources if "context.tx" in path.read_text(encoding="utf-8")] == []
