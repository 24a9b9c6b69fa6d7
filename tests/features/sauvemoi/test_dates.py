"""A post counts by the platform's date, however late it is read and whatever the machine's zone."""

import time

import pytest

from tests.features.sauvemoi.chatting import OPENING, SEASON, send
from tests.support.club import dm_text, public_text

HOMEWORK = "homework.first_day = 2026-12-20\nhomework.last_day = 2026-12-21\n"


@pytest.fixture(autouse=True)
def machine_in_utc():
    if not hasattr(time, "tzset"):  # Windows: its own zone has to do
        yield
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


def fighters(community):
    return {cell["cell"]: cell["fighters"] for cell in community.state["map"] if cell["fighters"]}


@pytest.mark.parametrize(("dated", "placed"), [("17:59:59.999", {1: ["하린"]}), ("18:00:00", {})])
def test_a_lineup_that_arrives_after_the_bracket_has_closed(club, dated, placed):
    community = club(SEASON, ["도윤,doyun,마법사단,5,3,2,상대감지"])
    assert "마감되었습니다" in public_text(community.do("clock 2027-01-04 12:00\nclock 2027-01-04 18:00:19"))
    assert not public_text(
        send(community, "harin", "[배치/1 하린]", direct=True, dated=f"2027-01-04 {dated}")
    )
    assert fighters(community) == placed
    community.do("clock 2027-01-04 21:00")
    assert community.state["tally"]["기사단"] == len(placed)


def test_one_that_arrives_after_the_battles_began_fills_the_cells_that_have_not_opened(club):
    community = club(SEASON)
    community.do(
        "clock 2027-01-04 12:00\nharin dm: [배치/1 하린]\ndoyun dm: [배치/1 도윤]\nclock 2027-01-04 21:00"
    )
    send(community, "doyun", "[배치/1 도윤/3 나래]", direct=True, dated="2027-01-04 17:59:59")
    assert fighters(community) == {1: ["하린", "도윤"], 3: ["나래"]}


@pytest.mark.parametrize("dated", ["2027-01-05 12:30", "2027-01-04 17:00"])
def test_one_that_arrives_behind_a_newer_one_or_a_newer_map_changes_nothing(club, dated):
    community = club(SEASON)
    community.do("clock 2027-01-04 12:00\nclock 2027-01-05 13:00\nharin dm: [배치/2 하린]")
    assert dm_text(send(community, "seoa", "[배치/1 서아]", direct=True, dated=dated), "seoa")
    send(community, "doyun", "[배치/1 도윤]", direct=True, dated="2027-01-04 17:00")
    assert fighters(community) == {2: ["하린"]}


@pytest.mark.parametrize(("dated", "answer"), [("17:59:59", "4번 칸에"), ("18:00:00", "마감 전에만")])
def test_a_scouts_question_that_arrives_after_the_close(club, dated, answer):
    community = club(SEASON, ["하린,harin,기사단,5,3,2,정찰"])
    community.do("clock 2027-01-04 12:00\ndoyun dm: [배치/4 도윤]\nclock 2027-01-04 18:00:19")
    posts = send(community, "harin", "[스킬/도윤]", direct=True, dated=f"2027-01-04 {dated}")
    assert answer in dm_text(posts, "harin")


@pytest.mark.parametrize(
    ("day", "clock", "credit"),
    [("21", "00:59:59", 1), ("21", "01:00:00", 0), ("22", "00:59:59", 1), ("22", "01:00:00", 0)],
)
def test_homework_that_arrives_after_its_deadline_has_run(club, day, clock, credit):
    community = club(HOMEWORK)
    community.do(f"clock 2026-12-20 12:00\nclock 2026-12-{day} 01:00:19")
    send(community, "harin", "[과제]", dated=f"2026-12-{day} {clock}", has_media=True)
    assert community.state["characters"]["하린"]["homework"] == credit


@pytest.mark.parametrize(("dated", "hp"), [("21:00:04.5", 180), ("21:00:05.5", 200)])
def test_a_skill_is_ordered_against_a_declaration_by_date_whichever_was_read_first(club, dated, hp):
    community = club(roster=["하린,harin,기사단,5,3,2,고정피해"])
    community.do(f"clock 2027-01-04 21:00\n{OPENING}\nwait 1\ndown\nharin: [공격포기]\nwait 5")
    send(community, "harin", "[스킬]", direct=True, dated=f"2027-01-04 {dated}")
    community.do("up")
    assert community.state["characters"]["도윤"]["hp"] == hp


def test_a_swap_written_before_the_second_die_does_not_count_though_read_after_it(club):
    community = club(roster=["하린,harin,기사단,5,3,2,주사위교환"])
    community.do(f"clock 2027-01-04 21:00\n{OPENING}\nharin: [D50] [공격]\nwait 10\ndoyun: [D50]")
    posts = send(community, "harin", "[스킬]", direct=True, dated="2027-01-04 21:00:10")
    assert "모두 나온 뒤부터" in dm_text(posts, "harin")


def test_a_swap_written_while_the_bot_was_down_counts_in_the_reopened_window(club):
    community = club(roster=["하린,harin,기사단,5,3,2,주사위교환"])
    community.do(f"{OPENING}\ndice 10 40\nharin: [D50] [공격]\ndoyun: [D50] [방어]")
    community.do("down\nwait 300\nharin dm: [스킬]\nwait 300\nup\nwait 60")
    assert community.state["characters"]["도윤"]["hp"] == 170


def test_a_map_duel_at_half_past_midnight_keeps_its_shield(club):
    community = club(SEASON, ["도윤,doyun,마법사단,5,3,2,보호막"])
    community.do("clock 2027-01-04 12:00\nharin dm: [배치/1 하린]\ndoyun dm: [배치/1 도윤] [스킬]")
    community.do("clock 2027-01-05 00:30\ndice 30 10 25\nharin: [선공]\ndoyun: [선공]")
    community.do("harin: [D50] [공격]\ndoyun: [방어포기]")
    assert community.state["characters"]["도윤"]["hp"] == 190


@pytest.mark.parametrize(
    ("down", "up"),
    [
        ("04 11:00", "04 12:30"),
        ("04 16:30", "04 17:30"),
        ("04 17:30", "04 18:30"),
        ("04 20:30", "04 21:30"),
        ("05 00:30", "05 01:30"),
        ("05 11:30", "05 12:30"),
        ("04 14:00", "05 14:00"),
    ],
)
def test_an_outage_over_any_deadline_ends_as_if_there_had_been_none(club, down, up):
    def play(outage):
        community = club(f"{SEASON}homework.first_day = 2027-01-04", ["서아,seoa,기사단,5,3,2,보호막"])
        posts = "harin dm: [배치/1 하린]\ndoyun dm: [배치/2 도윤]\nseoa dm: [스킬]\nseoa: 로그 [과제]"
        steps = {"04 10:00": "", "04 13:00": posts, "05 15:00": "", **outage}
        told = community.do("\n".join(f"clock 2027-01-{at}\n{steps[at]}" for at in sorted(steps)))
        return community.state, [post.text[:10] for post in told if not post.direct]

    state, headlines = play({down: "down", up: "up"})
    assert (state, headlines) == play({})
    assert state["tally"] == {"기사단": 1, "마법사단": 1}
    assert (state["characters"]["서아"]["homework"], state["characters"]["서아"]["shield"]) == (1, 0)
