import io
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.rehearsal.command_line import Keyboard, josagye_fixture  # noqa: F401
from tests.support.process import FOUR_CHARACTERS, JOSAGYE, PATIENCE, PROJECT

# Both have strength 5, so a total is 25 and the die.
DUEL = """\
# a comment, which counts as a line
clock 2027-01-04 21:00
gm dm: [전투/하린/도윤]
dice 40 12
harin: [선공]
doyun: [선공]
"""
FIRST_TURN = DUEL + "dice 30 10\nharin: 간다.\\n[D50] [공격]\ndoyun: [D50] [방어]\n"


@pytest.fixture
def rehearse(josagye):
    def run(script, *options, encoding="utf-8"):
        Path("script.txt").write_bytes(script.encode(encoding))
        Path("roster.csv").write_text(FOUR_CHARACTERS, "utf-8")
        return josagye("rehearse", "script.txt", "--roster", "roster.csv", "--json", *options)

    return run


@pytest.fixture
def configure(monkeypatch):
    def write(settings):
        Path("mine.toml").write_text(settings, "utf-8")
        monkeypatch.setenv("JOSAGYE_CONFIG", "mine.toml")

    return write


def test_json_gives_each_post_of_the_bot_with_its_line_and_then_the_state(rehearse):
    result = rehearse(DUEL)
    assert (result.code, result.err) == (0, "")
    assert all(list(post) == ["line", "at", "direct", "to", "text"] for post in result.posts)
    public = [(post["line"], post["at"], post["to"]) for post in result.posts if not post["direct"]]
    assert public == [
        (3, "2027-01-04T21:00:01+09:00", ["harin", "doyun"]),
        (5, "2027-01-04T21:00:02+09:00", ["harin", "doyun"]),
        (6, "2027-01-04T21:00:03+09:00", ["harin", "doyun"]),
    ]
    assert ["gm"] in [post["to"] for post in result.posts if post["direct"]]
    assert len(result.objects) == len(result.posts) + 1


def test_the_state_follows_a_duel(rehearse):
    script = FIRST_TURN.replace("dice 40", "state\ndice 40") + "state\nwait 61\n"
    initiative, window, judged = (item["state"] for item in rehearse(script).objects if "state" in item)
    battle = {"fighters": ["하린", "도윤"], "cell": None, "ended": False, "winner": None}
    assert initiative["battles"][0].items() >= (battle | {"turn": 0, "waiting_for": ["하린", "도윤"]}).items()
    assert window["battles"][0].items() >= (battle | {"turn": 1, "waiting_for": []}).items()
    assert judged["battles"][0].items() >= (battle | {"turn": 2, "waiting_for": ["도윤"]}).items()
    sheet = {"account": "doyun", "faction": "마법사단", "strength": 5, "judgement": 3, "accuracy": 2}
    vitals = {
        "skill": None,
        "homework": 0,
        "hp": 200 - (55 - 35),
        "shield": 0,
        "badge_used": False,
        "out": False,
    }
    assert judged["characters"]["도윤"].items() >= (sheet | vitals).items()
    assert (judged["map"], judged["loot"], judged["hunts"]) == ([], {}, [])


def test_a_walkover_is_on_the_map_and_is_no_battle(rehearse, configure):
    configure('[schedule]\nfirst_day = 2027-01-04\n[map]\ncells = 1\nrewards = { "기억구슬" = 1 }')
    state = rehearse("clock 2027-01-04 12:00\nharin dm: [배치/1 하린]\nclock 2027-01-04 21:00").state
    assert state["map"] == [{"cell": 1, "reward": "기억구슬", "fighters": ["하린"], "winner": "기사단"}]
    assert (state["battles"], state["loot"]) == ([], {"기사단": {"기억구슬": 1}})


def test_the_state_shows_a_hunt(rehearse):
    # 2D6 each: the player's might 2, agility 12, craft 2 and HP 7; the rat's 2, 2, defence 7 and HP 4 + 8.
    script = "kim: [쥐잡기]\nkim: [참가/심안]\ndice 1 1 6 6 1 1 3 4 1 1 1 1 3 4 4 4\nkim: [시작]"
    [hunt] = rehearse(script).state["hunts"]
    assert hunt.items() >= {"round": 1, "result": None, "waiting_for": ["kim"]}.items()
    assert hunt["boss"].items() >= {"hp": 12, "defence": 7}.items()
    assert hunt["players"]["kim"].items() >= {"hp": 7, "armour": 0, "weapon": 0}.items()


@pytest.mark.parametrize("step", ["wait 61", "clock 2027-01-04 21:01:05", "restart\nclock 2027-01-04 21:05"])
def test_what_falls_due_runs_at_its_own_time(rehearse, step):
    judgement = rehearse(FIRST_TURN + step).posts[-1]
    assert (judgement["at"], judgement["line"]) == ("2027-01-04T21:01:05+09:00", 10 + step.count("\n"))
    assert "피해 20" in judgement["text"]


@pytest.mark.parametrize("before", ["", "state\n", "dice 7\nrestart\n"])
def test_the_first_clock_may_name_any_time(rehearse, before):
    result = rehearse(before + "clock 2020-02-29 03:04:05\nkim: [D50]")
    assert (result.code, result.posts[0]["at"]) == (0, "2020-02-29T03:04:06+09:00")


def test_waiting_counts_real_seconds_on_the_night_when_the_clocks_change(rehearse, configure):
    configure('timezone = "America/New_York"')
    assert (
        rehearse("clock 2027-11-07 00:30\nwait 7199\nkim: [D6]").posts[0]["at"] == "2027-11-07T01:30:00-05:00"
    )


def test_queued_faces_go_to_casual_rolls_too(rehearse):
    assert rehearse("dice 6 5\nkim: [2D6+4]").posts[0]["text"].endswith("15")


def test_leftover_faces_are_an_error_after_the_output(rehearse):
    result = rehearse("dice 3 44\nkim: [D6]")
    assert (result.code, len(result.posts), "state" in result.objects[-1]) == (2, 1, True)
    assert "44" in result.err and "남았습니다" in result.err


@pytest.mark.parametrize("script", ["dice 51\nkim: [D50]", DUEL.replace("40", "51"), "dice 0\nkim: [D50]"])
def test_a_face_that_its_die_lacks_is_an_error(rehearse, script):
    result = rehearse(script)
    assert result.code == 2
    assert f"{len(script.splitlines())}번째 줄" in result.err and "D50" in result.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("공격", "읽을 수 없는 줄"),
        ("wait -5", "읽을 수 없는 줄"),
        ("wait soon", "읽을 수 없는 줄"),
        ("dice", "읽을 수 없는 줄"),
        ("dice 1 둘", "읽을 수 없는 줄"),
        ("clock 21:00", "읽을 수 없는 줄"),
        ("clock 2027-02-30 21:00", "없는 날짜"),
        ("clock 2027-01-04 24:00", "없는 날짜"),
        ("clock 2027-01-04 20:00", "뒤로 갈 수 없습니다"),
        ("도윤: [D50]", "예: doyun"),
        ("josagye: [D50]", "봇의 계정"),
    ],
)
def test_a_bad_line_is_named_after_what_came_before_it(rehearse, line, cause):
    result = rehearse(f"clock 2027-01-04 21:00\nkim: [D6]\n\n{line}\nkim: [D6]")
    assert (result.code, [post["line"] for post in result.objects]) == (2, [2])
    assert f"4번째 줄: {line}" in result.err and cause in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_script_reads_the_same_however_it_was_saved(rehearse, encoding):
    assert rehearse(FIRST_TURN.replace("\n", "\r\n"), encoding=encoding) == rehearse(FIRST_TURN)


def test_the_seed_decides_dice_and_shuffles(rehearse, configure):
    configure("[schedule]\nfirst_day = 2027-01-04")
    script = "clock 2027-01-04 12:00\nkim: [10D100]"
    first, again, other = (rehearse(script, "--seed", seed) for seed in "112")
    assert first == again
    assert first.posts[-1] != other.posts[-1] and first.state["map"] != other.state["map"]


def test_two_processes_give_the_same_output_and_leave_nothing_behind():
    script = (
        "clock 2027-01-04 12:00\nharin dm: [배치/1 하린]\ndoyun dm: [배치/1 도윤]\nclock 2027-01-04 21:00\n"
    )
    script += "harin: [선공]\ndoyun: [선공]\ngm dm: [현황]"
    outputs = [
        subprocess.run(
            [*JOSAGYE, "rehearse", "--sample", "--json", "--seed", "5"],
            input=script.encode(),
            env=os.environ | {"PYTHONHASHSEED": hashing, "DATABASE_URL": "sqlite:///live.db", "LC_ALL": "C"},
            capture_output=True,
            timeout=PATIENCE,
            check=True,
        ).stdout.decode()
        for hashing in "12"
    ]
    assert outputs[0] == outputs[1] and "먼저 공격" in outputs[0]
    assert list(Path().iterdir()) == []


def test_the_manuals_script_runs(josagye):
    section = (PROJECT / "docs/rehearsal.md").read_text("utf-8").partition("## Scripts")[2]
    script = section.split("```\n")[1]
    result = josagye("rehearse", "--json", stdin=io.StringIO(script))
    assert (result.code, result.state["battles"][0]["waiting_for"]) == (0, ["하린"])


def test_at_the_keyboard_a_mistake_costs_only_its_line(josagye):
    result = josagye("rehearse", stdin=Keyboard("공격\ndice 37\nharin: [D50]\nquit\nharin: [D20]\n"))
    assert result.code == 0
    assert "읽을 수 없는 줄" in result.out and "D50 → 37" in result.out and "D20" not in result.out


@pytest.mark.parametrize("stdin", [Keyboard, io.StringIO])
def test_json_is_all_that_is_printed_wherever_the_lines_come_from(josagye, stdin):
    assert len(josagye("rehearse", "--json", stdin=stdin("harin: [D50]\n")).objects) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["none.txt"], "none.txt"),
        (["--roster", "none.csv"], "none.csv"),
        (["--web", "--json"], "함께 쓸 수 없습니다"),
        (["--port", "1"], "--web"),
        (["--web", "--port", "70000"], "65535"),
    ],
)
def test_bad_arguments_exit_2_in_korean(josagye, arguments, cause):
    result = josagye("rehearse", *arguments)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err and re.search("[가-힣]", result.err)
