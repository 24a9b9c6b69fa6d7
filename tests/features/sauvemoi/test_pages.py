"""Sauvemoi in a rehearsal and in the console."""

import pytest

from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.wiring import configure
from tests.rehearsal.playing import awaited, play_as, refusals
from tests.web.support import Client, console_beside, send, worker_away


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


def test_a_challenge_is_accepted(new_recording):
    recording = new_recording(settings=configure())
    recording.post("harin", "[대련/도윤]")
    assert AutoPlayer(recording, "harin").play_on() is Stop.YOUR_MOVE
    assert [move.text for move in awaited(recording, "harin")] == ["[선공]"]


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


def test_a_duel_that_cannot_be_judged_without_the_platform_says_so(operator):
    assert "여기서 기다립니다" not in operator.get("/").text
    assert "여기서 기다립니다" in send(operator, **{"for": "도윤", "command": "방어"})


def test_without_skill_windows_a_whole_duel_is_entered_while_nothing_can_be_posted(club):
    community = club("duel.reaction_seconds = 0")
    community.do("gm dm: [전투/하린/도윤]\ndice 40 12" + " 10" * 5)
    turns = ["하린/공격", "도윤/방어", "도윤/공격", "하린/방어", "하린/공격", "도윤/방어포기"]
    with (
        console_beside(community.sandbox) as console,
        worker_away(community.sandbox),
        Client(console.address) as operator,
    ):
        operator.log_in()
        for move in ["하린/선공", "도윤/선공", *turns]:
            assert "answer good" in send(operator, command=f"[대리/{move}]")
        assert community.state["battles"][0]["winner"] == "하린"
