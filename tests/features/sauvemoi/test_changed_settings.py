"""After a restart, what has not happened yet follows the settings, and the rest is said."""

import tomllib

import pytest

from josagye.features.sauvemoi.rescheduling import PLAN
from josagye.referee.records import ONLY
from josagye.wiring import configure
from tests.support.club import dm_text, public_text

SEASON = "map.cells = 1\nschedule.first_day = 2027-01-04\n"
LINEUPS = "clock 2027-01-04 14:00\nharin dm: [배치/1 하린]\ndoyun dm: [배치/1 도윤]"


def restart(community, settings):
    community.sandbox.configuration = configure({"operators": ["gm"], **tomllib.loads(settings)})
    return community.do("restart")


@pytest.mark.parametrize("plan_stored", [True, False])
def test_todays_bracket_moves(club, plan_stored):
    community = club(SEASON)
    community.do(LINEUPS)
    if not plan_stored:
        with community.sandbox.referee.context(community.sandbox.now) as context:
            context.records.put(PLAN, ONLY, None)
    assert "배치 마감 19:00" in public_text(restart(community, SEASON + 'schedule.bracket = "19:00"'))
    assert community.do("clock 2027-01-04 18:59") == []
    assert "마감되었습니다" in public_text(community.do("wait 60"))


def test_a_time_that_is_past_is_said_and_an_extension_stands(club):
    community = club(SEASON)
    community.do(f"{LINEUPS}\ngm dm: [연장/전투/30]")
    posts = restart(community, SEASON + 'schedule.bracket = "13:00"')
    assert "배치 마감(18:00)에는 적용하지 않았습니다" in dm_text(posts, "gm")
    assert public_text(posts) == ""
    assert community.do("restart") == []
    community.do("clock 2027-01-04 21:29")
    assert community.state["battles"] == []


def test_today_becomes_a_rest_day_and_a_map_day_again(club):
    community = club(SEASON)
    community.do(LINEUPS)
    assert "쉽니다" in public_text(restart(community, SEASON + "schedule.rest_days = [2027-01-04]"))
    assert "배치 마감 18:00" in public_text(restart(community, SEASON))
    community.do("clock 2027-01-04 21:00")
    assert len(community.state["battles"]) == 1


@pytest.mark.parametrize(("clock", "opens"), [("14:00", True), ("19:00", False)])
def test_the_season_begins_today(club, clock, opens):
    community = club()
    community.do(f"clock 2027-01-04 {clock}")
    posts = restart(community, SEASON)
    assert bool(community.state["map"]) == opens
    assert ("열지 않았습니다" in dm_text(posts, "gm")) != opens


def test_a_last_day_that_is_past_brings_the_final_tally_once(club):
    community = club(SEASON)
    community.do("clock 2027-01-04 14:00\nharin dm: [배치/1 하린]\nclock 2027-01-05 14:00")
    over = SEASON + "schedule.last_day = 2027-01-04\n"
    assert "최종 집계: 기사단 1칸" in public_text(restart(community, over))
    assert restart(community, over + 'schedule.battles = "22:00"') + community.do("wait 172800") == []


def test_a_night_under_way_is_finished_before_the_final_tally(club):
    community = club(SEASON.replace("01-04", "01-03"))
    community.do(f"{LINEUPS}\nclock 2027-01-04 21:00")
    posts = restart(community, SEASON.replace("01-04", "01-03") + "schedule.last_day = 2027-01-03")
    assert "끝까지 진행합니다" in dm_text(posts, "gm")
    assert public_text(posts) == ""
    assert "최종 집계: 기사단 1칸" in public_text(community.do("gm dm: [몰수/도윤]"))


def test_the_open_homework_follows(club):
    homework = "homework.first_day = 2027-01-04\n"
    community = club(homework)
    community.do("clock 2027-01-04 14:00")
    assert "없앴습니다" in dm_text(restart(community, "homework.first_day = 2027-01-10"), "gm")
    restart(community, homework)
    community.do("harin: 로그 [과제]")
    restart(community, homework + 'schedule.homework = "23:00"')
    community.do("clock 2027-01-04 23:00")
    assert community.state["characters"]["하린"]["homework"] == 1


@pytest.mark.parametrize("before", ["", 'map.rewards = { "물약" = 1 }'], ids=["renamed today", "named today"])
def test_the_consumable_is_found_under_the_name_that_the_settings_give_it(club, before):
    community = club(SEASON + before, ["하린,harin,기사단,5,3,2,소모품탐지"])
    community.do("clock 2027-01-04 14:00")
    restart(community, SEASON + 'map.rewards = { "물약" = 1 }\nmap.consumable = "물약"')
    for _ in range(2):
        assert "1번" in dm_text(community.do("harin dm: [스킬]\nwait 86400"), "harin").splitlines()[0]
