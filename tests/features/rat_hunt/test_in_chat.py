"""What a rehearsal script cannot say: replies in chosen places, the offered choices, and the logs."""

from random import Random

import pytest

from josagye.cli.samples import sample_roster, sample_script, sample_settings
from josagye.features.rat_hunt.game_type import HUNT
from josagye.referee.game_runner import running
from josagye.rehearsal.script import Rehearsal
from josagye.reports.logs import battle_log
from josagye.reports.verify import verify_log
from josagye.wiring import configure
from tests.support.club import dm_text, public_text

SOLO = """
dice 5 5 5 5 5 5 6 6  2 2 2 2 2 2 4 4
harin: [쥐잡기] [참가/심안]
harin: [시작]
"""


def write(community, handle, text, under=None):
    """A mention in a chosen place. Returns the bot's answers."""
    seen = len(community.sandbox.bot_posts())
    community.sandbox.post(handle, text, parent=under and under.id)
    community.do("#")  # so that the next script does not count these as its own
    return community.sandbox.bot_posts()[seen:]


def test_an_attack_goes_to_the_game_whose_thread_it_is_in(club):
    community = club("duel.reaction_seconds = 0")
    in_hunt = community.do(SOLO)[-1]
    in_duel = community.do("gm dm: [전투/하린/도윤]\ndice 30 10\nharin: [선공]\ndoyun: [선공]")[-1]
    community.do("dice 4 1 3  1 8 1  40")
    write(community, "harin", "[공격]", in_hunt)
    assert community.state["hunts"][0]["boss"]["defence"] == 1
    assert community.state["battles"][0]["waiting_for"] == ["하린"]
    write(community, "harin", "[D50] [공격]", in_duel)
    assert community.state["hunts"][0]["round"] == 2
    assert community.state["battles"][0]["waiting_for"] == ["도윤"]


def test_outside_the_thread_a_hunter_is_answered_as_anyone_is(club):
    community = club()
    community.do(SOLO)
    answers = {public_text(write(community, handle, "[스킬]")) for handle in ("harin", "doyun", "mina")}
    assert len(answers) == 1 and "DM으로" in answers.pop()
    assert "체력" in dm_text(write(community, "harin", "[상태]"), "harin")
    assert "사냥 타래에 답글로" in public_text(write(community, "harin", "[심안]"))
    assert community.state["hunts"][0]["players"]["harin"]["uses"] == 3


def test_a_join_takes_its_threads_lobby_or_else_the_newest(club):
    community = club()
    older = community.do("mina: [쥐잡기]")[-1]
    newer = community.do("sora: [쥐잡기]")[-1]
    write(community, "harin", "[참가/심안]", older)
    assert write(community, "doyun", "[참가/심안]")[0].parent == newer.id
    assert "다른 사냥에 참가 중" in public_text(write(community, "harin", "[참가/도발]", newer))
    assert [list(hunt["players"]) for hunt in community.state["hunts"]] == [["harin"], ["doyun"]]


def test_an_operator_is_master_in_any_hunts_thread(club):
    community = club()
    in_hunt = community.do(SOLO)[-1]
    assert write(community, "mina", "[해산]", in_hunt) == []
    write(community, "gm", "[해산]", in_hunt)
    assert community.state["hunts"][0]["ended"]


def test_whoever_leaves_is_removed_or_falls_is_told_once(club):
    community = club()

    def mentioned(script):
        (post,) = (post for post in community.do(script) if not post.direct)
        return set(post.to)

    community.do("mina: [쥐잡기]\na: [참가/심안]\nb: [참가/도발]\nc: [참가/손장난]\nd: [참가/더블어택]")
    community.do("e: [참가/부위파괴]")
    assert "e" in mentioned("e: [나가기]")
    # The order is a, the rat, b, c, d, and each hunter has 2 HP.
    stats = f"3 3 6 6 3 3 1 1 {'3 3 1 1 3 3 1 1 ' * 3} 2 2 2 2 2 2 4 4"
    assert mentioned(f"dice {stats}\nmina: [시작]") == {"mina", "a", "b", "c", "d"}
    assert mentioned("dice 4 4 1 1\na: [넘기기]") == {"a", "b", "d"}
    assert mentioned("gm dm: [내보내기/c]") == {"a", "b", "c"}
    assert mentioned("b: [넘기기]") == {"a", "b"}


def test_an_overlong_description_is_refused(club):
    community = club()
    assert "300자까지" in public_text(community.do(f"mina: [쥐잡기/{'쥐' * 301}]"))
    assert "쥐" * 300 in public_text(community.do(f"mina: [쥐잡기/{'쥐' * 300}]"))


def test_each_hunt_meets_another_rat(club):
    community = club()
    rats = {community.do(f"m{n}: [쥐잡기]")[0].text.splitlines()[0] for n in range(8)}
    assert len(rats) >= 7


@pytest.mark.parametrize(
    ("seed", "party"), [(1, "harin"), (2, "harin mina doyun"), (3, "a b c d e f@far.example")]
)
def test_every_choice_is_taken_and_the_log_verifies(club, seed, party):
    community, random = club("hunt.craft_and_give = true", seed=seed), Random(seed)
    sandbox = community.sandbox

    def offered(handle):
        with sandbox.referee.context(sandbox.now, write=False) as context:
            (runner,) = running(context, HUNT)
            player = next((c.id for c in context.people.roster if c.handle == handle), f"account:{handle}")
            return HUNT.choices(runner.state, player), len(runner.game.moves)

    community.do("gm: [쥐잡기]")
    to_move = [*party.split(), "gm"]
    while to_move:
        handle = to_move.pop(0)
        choices, moves = offered(handle)
        (post,) = community.do(f"{handle}: [{random.choice(choices)}]")
        hunt = community.state["hunts"][0]
        assert hunt["ended"] or offered(handle)[1] == moves + 1, post.text
        assert set(hunt["waiting_for"]) <= set(post.to)
        to_move = to_move or hunt["waiting_for"]
    assert hunt["result"]
    with sandbox.referee.context(sandbox.now, write=False) as context:
        findings = verify_log(battle_log(context, "hunt-1"))
        assert (findings.faults, findings.checked) == ([], len(context.tx.dice_log.of_game("hunt-1")))


def test_the_demo_is_a_hunt_that_is_won():
    with Rehearsal(configure(sample_settings("hunt")), sample_roster("hunt"), seed=0) as rehearsal:
        list(rehearsal.run(sample_script("hunt")))
        rehearsal.check_dice_used()
        assert [hunt["result"] for hunt in rehearsal.sandbox.state()["hunts"]] == ["won"]
