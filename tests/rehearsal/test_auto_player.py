import random

import pytest

from josagye.platforms.embedded import BOT
from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.rehearsal.buttons import buttons_for
from josagye.wiring import configure


def awaited(recording, handle):
    with recording.context() as context:
        return [move for move in buttons_for(context, handle) if move.awaited]


def refusals(recording):
    with recording.context() as context:
        return [row.text for row in context.tx.outbox.latest(1000) if row.refused]


def play_as(recording, you, until):
    """Presses awaited buttons at random and leaves the rest to the auto-player. Returns where it stopped."""
    chooser, stops = random.Random(recording.setup.seed), []
    while until not in stops:
        assert len(stops) < 100 and Stop.NOTHING_LEFT not in stops
        stops.append(AutoPlayer(recording, you).play_on())
        if stops[-1] is Stop.YOUR_MOVE:
            move = chooser.choice(
                [move for move in awaited(recording, you) if move.label not in ("도주", "공격포기")]
            )
            recording.post(you, move.text, move.direct)
    return stops


@pytest.mark.parametrize(("you", "seed"), [("harin", 1), ("yuna", 2)])
def test_a_day_is_played_around_you_and_nothing_is_refused(new_recording, you, seed):
    recording = new_recording(seed)
    stops = play_as(recording, you, until=Stop.DAY_OVER)
    assert [battle["ended"] for battle in recording.sandbox.state()["battles"]] == [True] * 4
    assert refusals(recording) == []
    assert sum(post.author == you for post in recording.sandbox.platform.history) == stops.count(
        Stop.YOUR_MOVE
    )
    assert 1 <= stops.count(Stop.YOUR_WINDOW) <= 4  # one for each of three turns, and one before the result


def test_an_operator_watches_one_day_at_a_time(new_recording):
    recording = new_recording()
    assert AutoPlayer(recording, "gm").play_on() is Stop.DAY_OVER
    assert (recording.sandbox.now.day, sum(recording.sandbox.state()["tally"].values())) == (4, 4)


def test_it_waits_for_your_lineup(new_recording):
    recording = new_recording()
    start = recording.sandbox.now
    assert AutoPlayer(recording, "harin").play_on() is Stop.YOUR_MOVE
    assert recording.sandbox.now == start


def test_others_join_your_hunt_and_play_it_out(new_recording):
    recording = new_recording(4, configure())
    recording.post("harin", "[쥐잡기]")
    play_as(recording, "harin", until=Stop.GAME_OVER)
    [hunt] = recording.sandbox.state()["hunts"]
    assert hunt["result"] in ("won", "lost") and len(hunt["players"]) >= 2
    assert refusals(recording) == []


@pytest.mark.parametrize("pastime", ["[쥐잡기]", "[대련/도윤]"])
def test_a_lineup_that_you_owe_does_not_hold_up_your_game(new_recording, pastime):
    recording = new_recording(4)
    recording.post("harin", pastime)
    for _ in range(3):  # join, start and attack; or be ready, then roll and declare
        assert AutoPlayer(recording, "harin").play_on() is Stop.YOUR_MOVE
        assert not any(move.direct for move in awaited(recording, "harin"))
        recording.post("harin", awaited(recording, "harin")[0].text)
    assert any(post.author not in ("harin", BOT) for post in recording.sandbox.platform.history)


def test_a_challenge_is_accepted(new_recording):
    recording = new_recording(settings=configure())
    recording.post("harin", "[대련/도윤]")
    assert AutoPlayer(recording, "harin").play_on() is Stop.YOUR_MOVE
    assert [move.text for move in awaited(recording, "harin")] == ["[선공]"]


def test_nothing_moves_during_a_pause(new_recording):
    recording = new_recording(settings=configure({"operators": ["gm"]}))
    recording.post("gm", "[전투/하린/도윤] [일시정지]", direct=True)
    assert AutoPlayer(recording, "gm").play_on() is Stop.NOTHING_LEFT
    assert len(recording.lines) == 2


def test_a_declarations_button_brings_a_die_only_until_one_is_rolled(new_recording):
    recording = new_recording(settings=configure({"operators": ["gm"]}))
    recording.post("gm", "[전투/하린/도윤]", direct=True)
    recording.sandbox.chance.queue.extend([40, 12])
    recording.post("harin", "[선공]")
    recording.post("doyun", "[선공]")
    assert [move.text for move in awaited(recording, "harin")] == ["[D50]", "[D50] [공격]", "[공격포기]"]
    recording.post("harin", "[D50]")
    assert [move.text for move in awaited(recording, "harin")] == ["[공격]", "[공격포기]"]
    assert awaited(recording, "doyun") == []
