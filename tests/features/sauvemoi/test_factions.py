"""A faction keeps its lineups, cells and loot under a new name."""

import json

from josagye.features.sauvemoi.tallies import TALLIES
from josagye.referee.terminal import roster_post, submit
from josagye.reports.logs import season_log
from tests.support.club import HEADER, ROSTER, dm_text, public_text
from tests.support.sheets import read_roster

SETTINGS = """
schedule.first_day = 2027-01-04
map = { cells = 2, rewards = { "기억구슬" = 2 } }
"""


def import_again(community, *edits, more=()):
    text = "\n".join([HEADER, *ROSTER, *more])
    for old, new in edits:
        text = text.replace(old, new)
    answer = submit(
        community.sandbox.referee, roster_post(read_roster(text.encode()).rows, community.sandbox.now)
    )
    assert not answer.refused, answer.text
    return answer.text


def factions(community):
    return [who["faction"] for who in community.state["characters"].values()]


def second_day(club):
    """기사단 has an orb from the first day, and 하린 in cell 1."""
    community = club(SETTINGS)
    community.do("clock 2027-01-04 13:00\nharin dm: [배치/1 하린]")
    community.do("clock 2027-01-05 13:00\nharin dm: [배치/1 하린]")
    return community


def test_everything_follows_a_rename_in_the_roster(club):
    community = second_day(club)
    assert "기사단 → 새벽" in import_again(community, ("기사단", "새벽"))
    posts = community.do(
        "harin dm: [배치/2 하린]\nharin dm: [상태]\ngm dm: [현황] [전리품/새벽/기억구슬/+1]\n"
        "clock 2027-01-05 18:01\nharin dm: [배치/1 서아]\nclock 2027-01-05 21:01\n"
        "gm dm: [전리품] [우승/새벽] [캐릭터추가/이안/ian/새벽/4/3/3]\n"
        "clock 2027-01-06 18:01\ngm dm: [배치승인/새벽] [수정/이안/진영/마법사단]"
    )
    state = community.state
    assert (state["loot"], state["tally"]) == ({"새벽": {"기억구슬": 3}}, {"새벽": 2, "마법사단": 0})
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        exports = [str(tally.table(context)) for tally in TALLIES.values()]
        assert "차지 새벽" in season_log(context, True)
    for text in (*(post.text for post in posts), json.dumps(state, ensure_ascii=False), *exports):
        assert "기사단" not in text


def test_a_running_duel_hears_of_a_rename(club):
    community = second_day(club)
    community.do("doyun dm: [배치/1 도윤]\nclock 2027-01-05 21:00\ngm dm: [진영이름/기사단/새벽]")
    ending = public_text(community.do("gm dm: [몰수/도윤]"))
    assert "새벽" in ending
    assert "기사단" not in ending


def test_two_factions_trade_names(club):
    community = second_day(club)
    import_again(community, ("기사단", "*"), ("마법사단", "기사단"), ("*", "마법사단"))
    assert factions(community) == ["마법사단", "마법사단", "기사단", "기사단"]
    assert community.state["loot"] == {"마법사단": {"기억구슬": 1}}


def test_a_rename_by_command_outlasts_the_old_roster_and_can_be_taken_back(club):
    community = second_day(club)
    assert "이미 있는" in dm_text(community.do("gm dm: [진영이름/기사단/마법사단]"), "gm")
    community.do("gm dm: [진영이름/기사단/밤]\ngm dm: [실행취소]")
    assert factions(community)[0] == "기사단"
    community.do("gm dm: [진영이름/기사단/새벽]")
    import_again(community, more=["이안,ian,기사단,4,3,3"])
    assert factions(community) == ["새벽", "새벽", "마법사단", "마법사단", "새벽"]


def test_whoever_changes_sides_gives_up_their_cell(club):
    community = second_day(club)
    import_again(community, ("harin,기사단", "harin,마법사단"))
    assert "1번 칸이 비었습니다" in dm_text(community.do("doyun dm: [배치/2 하린]"), "seoa")
    assert [cell["fighters"] for cell in community.state["map"]] == [[], ["하린"]]
    assert community.state["loot"] == {"기사단": {"기억구슬": 1}}
