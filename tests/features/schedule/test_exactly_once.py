"""A row fires once for each of its times."""

from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from josagye.features.schedule.timetable import Timetable
from tests.support.club import dm_text, public_text
from tests.support.workbooks import workbook

PEOPLE = "명단\n이름 | 아이디 | 소지금\n하린 | harin | 0\n\n"


def sheet(*rows):
    return f"{PEOPLE}예약\n날짜 | 시간 | 문구 | 대상 | 효과\n" + "\n".join(rows)


def timeline(community):
    return [(f"{post.at.astimezone(UTC):%m-%d %H:%M}", post.text) for post in community.sandbox.bot_posts()]


@pytest.mark.parametrize("seed", range(3))
def test_through_restarts_outages_and_a_sheet_that_is_sorted_and_reworded(club, seed):
    random = Random(seed)
    times = {"가": "21:10", "나": "21:10", "다": "21:30", "라": "22:00"}

    def shuffled(edition):
        rows = [f"매일 | {at} | {name * 8} {edition}판 | 하린 | 소지금: 1" for name, at in times.items()]
        return sheet(*random.sample(rows, len(rows)))

    community = club(workbook=shuffled(0))
    for day in (4, 5):
        community.do(f"clock 2027-01-0{day} 21:00")
        for edition in range(1, 8):
            is_down = random.random() < 0.5
            community.do("down\nwait 600" if is_down else "wait 600\nrestart")
            community.load(shuffled(edition))
            community.do("up" if is_down else "#")
    posted = [post.text[0] for post in community.sandbox.bot_posts() if not post.direct]
    assert sorted(posted[:4]) == sorted(posted[4:]) == list(times)
    assert community.state["characters"]["하린"]["money"] == 8


def test_a_row_imported_while_the_bot_is_down_counts_from_its_import(club):
    community = club(workbook=sheet())
    community.do("clock 2027-01-04 21:00\ndown\nwait 600")
    community.load(sheet("매일 | 21:05 | 이른 글", "매일 | 21:15 | 늦은 글"))
    assert public_text(community.do("wait 600\nup")) == "늦은 글"


def test_taking_an_import_back_repeats_nothing_and_brings_its_rows_back(club):
    community = club(workbook=sheet("매일 | 21:10 | 첫째", "매일 | 21:20 | 둘째", "매일 | 21:30 | 셋째"))
    community.do("clock 2027-01-04 21:00\nclock 2027-01-04 21:15")
    community.load(sheet("매일 | 21:40 | 다른 글"))
    posts = community.do("clock 2027-01-04 21:25\ngm dm: [실행취소]\nclock 2027-01-04 22:00")
    assert public_text(posts) == "셋째"


def test_each_day_of_a_long_outage_is_held_and_asked_about_once(club):
    community = club(workbook=sheet("매일 | 22:00 | 용돈 | 하린 | 소지금: 1"))
    posts = community.do("clock 2027-01-04 21:00\ndown\nclock 2027-01-17 12:00\nup")
    assert len(posts) == 1
    assert "예약 13건" in dm_text(posts, "gm")
    community.do("gm dm: [예약실행/전부]\nrestart\ngm dm: [예약실행/전부]")
    assert community.state["characters"]["하린"]["money"] == 13


@pytest.mark.parametrize(
    ("start", "clock", "expected"),
    [
        # New York is five hours behind in winter and four in summer. On 14 March it has no 02:30.
        ("2027-03-13", "02:30", ["03-13 07:30", "03-14 07:30", "03-15 06:30"]),
        # On 7 November it has 01:30 twice.
        ("2027-11-06", "01:30", ["11-06 05:30", "11-07 05:30", "11-08 06:30"]),
    ],
)
def test_on_the_nights_when_the_clocks_change(club, start, clock, expected):
    community = club('timezone = "America/New_York"', workbook=sheet(f"매일 | {clock} | 종"))
    community.do(f"clock {start} 00:00\nwait 86400")
    community.do("wait 2400\nrestart\n" * 6 + "wait 90000")
    assert timeline(community) == [(at, "종") for at in expected]


def test_a_skipped_time_does_not_hide_the_rows_just_after_the_gap():
    rows = workbook(sheet("매일 | 02:30 | 가", "매일 | 03:00 | 나")).schedule
    midnight = datetime(2027, 3, 14, 5, tzinfo=UTC)
    found = Timetable(rows, ZoneInfo("America/New_York")).between(midnight, midnight + timedelta(hours=12))
    assert [(f"{at:%H:%M}", row) for at, row in found] == [("07:00", 1), ("07:30", 0)]


def test_a_command_looks_at_no_row(club, monkeypatch):
    community = club(workbook=sheet(*(f"매일 | 09:{minute:02} | 글" for minute in range(60))))
    community.do("clock 2027-01-04 21:00")
    searches = []
    monkeypatch.setattr(Timetable, "after", lambda *arguments: searches.append(arguments) or iter(()))
    assert len(community.do("harin: [D6]\nwait 600\nharin: [D6]")) == 2
    assert searches == []


def test_a_fault_costs_one_characters_part(club):
    people = "명단\n이름 | 아이디 | 소지금 | 힘\n하린 | harin | 0 | 2\n도윤 | doyun | 0 | 0"
    row = '매일 | 21:10 | 품삯 | 디엠 | 도윤, 하린 | 소지금: 1, 소지금: 10 / 힘, 귓속말("쉿")'
    community = club(workbook=f"{people}\n\n예약\n날짜 | 시간 | 문구 | 범위 | 대상 | 효과\n{row}")
    posts = community.do("clock 2027-01-04 21:00\nwait 3600")
    text, *_, whisper = dm_text(posts, "harin").splitlines()
    assert (text, whisper, dm_text(posts, "doyun")) == ("품삯", "쉿", "")
    assert "예약 탭 F2" in dm_text(posts, "gm")
    assert [who["money"] for who in community.state["characters"].values()] == [6, 0]
