"""`josagye season new`: a backup, then only what staff chose goes back to its start."""

import json
from pathlib import Path

import pytest

from josagye.community.seasons import new_season_post, season_parts
from josagye.referee.terminal import local_post, submit
from tests.support.club import dm_text, public_text
from tests.support.shell import josagye
from tests.support.workbooks import write_folder

SHEET = """
명단
이름 | 아이디 | 체력 | 힘 | 소지금 | 소지품
하린 | harin | 20 | 3 | 100 | 사과: 1

스탯
스탯 | 범위
레버 | 공용

상점
아이템명 | 가격 | 재고
사과 | 5 |
반지 | 10 | 1

키워드
키워드 | 답변 | 효과 | 선착순
함정 | 다쳤습니다. | 체력: -7, 힘: 2, 레버 = 1 | 1

설정
항목 | 값
툿 보상 기준 | 1
툿 보상 재화 | 1
"""
# 하린 takes cell 1 unopposed, and loses 도윤's badge and HP to an operator's edits.
SEASON = "map.cells = 1\nschedule.first_day = 2027-01-04\nschedule.last_day = 2027-01-04"
PLAYED = """clock 2027-01-04 13:00
harin dm: [배치/1 하린]
gm dm: [수정/도윤/체력/0] [수정/도윤/뱃지/O] [수정/도윤/과제/2] [수정/도윤/힘/7]
clock 2027-01-05 13:00
gm dm: [우승/기사단]"""


def send(community, post):
    answer = submit(community.sandbox.referee, post)
    community.do("wait 1")
    return answer


def begin(community, *keys):
    return send(community, new_season_post(keys, community.sandbox.now))


def every_part(community):
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        return list(season_parts(context))


def sauvemoi_parts(state):
    doyun = state["characters"]["도윤"]
    return {
        "hp": (doyun["hp"], doyun["out"]),
        "badges": doyun["badge_used"],
        "homework": doyun["homework"],
        "cells": state["tally"]["기사단"],
        "loot": sum(state["loot"].get("기사단", {}).values()),
    }


@pytest.mark.parametrize(
    ("key", "fresh"), [("hp", (200, False)), ("badges", False), ("homework", 0), ("cells", 0), ("loot", 0)]
)
def test_each_part_of_sauvemoi_is_reset_alone_and_can_be_taken_back(club, key, fresh):
    community = club(SEASON)
    community.do(PLAYED)
    before = community.state
    played = {"hp": (0, True), "badges": True, "homework": 2, "cells": 1, "loot": 1}
    assert sauvemoi_parts(before) == played

    answer = begin(community, key)
    assert sauvemoi_parts(community.state) == played | {key: fresh}
    assert community.state["winner"] is None
    assert ("도윤" in answer.text) == (key == "homework")  # 7/3/2 is over the 10 points that are left

    assert not send(community, local_post("[실행취소]", at=community.sandbox.now)).refused
    assert community.state == before


def test_the_second_season_counts_its_own_cells(club):
    community = club(SEASON)
    community.do(PLAYED)
    begin(community, *every_part(community))
    later = club(SEASON.replace("01-04", "01-07")).sandbox.configuration
    community.sandbox.configuration = later
    community.do("restart\nclock 2027-01-07 13:00\ndoyun dm: [배치/1 도윤]")
    assert "마법사단 1칸" in public_text(community.do("clock 2027-01-08 13:00"))
    assert community.state["tally"] == {"기사단": 0, "마법사단": 1}


@pytest.mark.parametrize("script", ["clock 2027-01-04 13:00", f"{PLAYED}\nseoa: [쥐잡기]"])
def test_nothing_is_reset_in_the_middle_of_play(club, script):
    community = club(SEASON)
    community.do(script)
    before = community.state
    assert begin(community, *every_part(community)).refused
    assert community.state == before


def test_a_dm_cannot_skip_the_backup(club):
    assert "josagye season new" in dm_text(club().do("gm dm: [새시즌]"), "gm")


def test_holdings_go_back_to_the_sheet_and_posts_stay_paid_for(club):
    community = club(workbook=SHEET)
    start = community.state
    community.do("harin: [구매/반지] [구매/사과] [함정]\nharin: [정산]")
    played = community.state
    assert played["characters"]["하린"]["money"] == 100 - 10 - 5 + 2

    begin(community, "money")
    assert community.state["characters"]["하린"] == played["characters"]["하린"] | {"money": 100}
    begin(community, *every_part(community))
    assert community.state == start

    community.do("harin dm: [구매/반지] [함정] [정산]")  # a DM is no post
    harin = community.state["characters"]["하린"]
    assert (harin["money"], harin["items"], harin["stats"]["체력"]) == (90, {"사과": 1, "반지": 1}, 13)


def money():
    return json.loads(josagye("export", "--json").out)["state"]["characters"]["하린"]["money"]


@pytest.fixture
def with_earnings():
    write_folder(Path("sheet"), SHEET)
    assert josagye("workbook", "import", "sheet").status == 0
    assert josagye("say", "[지급/하린/소지금/50]").status == 0


def test_the_command_asks_and_backs_up_first(with_earnings):
    result = josagye("season", "new", typed="\n\n아니요\n예\n\n")  # stats, items, HP, money, counts
    assert "처음으로 되돌린 것: 소지금\n" in result.out
    assert money() == 100
    (saved,) = Path("backups").iterdir()
    assert josagye("restore", saved, "--replace").status == 0
    assert money() == 150


def test_an_unknown_part_changes_nothing(with_earnings):
    result = josagye("season", "new", "--reset", "소지금, 뱃지")
    assert (result.status, money()) == (2, 150)
    assert "뱃지" in result.err and "소지금(money)" in result.err
    assert josagye("season", "new", "--reset", "전부").status == 0
    assert money() == 100
