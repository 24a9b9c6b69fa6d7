"""The sheets that communities already have load as they are."""

import json
from datetime import date, time

import pytest

from josagye.workbook.model import PostReach
from josagye.workbook.reading import character_headers, read_workbook
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.sources import read_sources
from tests.support.workbooks import IMPORTED_ON, snapshot, workbook, write_folder, write_xlsx
from tests.workbook.samples import FULL, USUAL


@pytest.fixture(scope="module")
def book():
    return workbook(USUAL)


def sources(row):
    return [effects.tree.source for effects in row.effects]


def test_characters_are_joined_by_handle(book):
    harin, doyun, seoa = book.characters.values()
    assert list(book.characters) == ["harin", "doyun", "seoa"]
    assert (harin.name, harin.money, harin.items) == ("하린", 1200, {"사과": 2, "반지": 1})
    assert (harin.stats, harin.texts) == ({"체력": 90, "정신력": 70}, {"비고": "범인"})
    assert (doyun.money, doyun.items, doyun.stats["체력"]) == (10, {}, 0)
    assert (seoa.money, seoa.stats, book.factions) == (None, {}, ())
    assert (harin.cells["소지금"], str(harin.wheres["소지금"])) == ("1,200", "관리 탭 C3")
    assert character_headers(snapshot(USUAL)) == (
        "이름",
        "아이디",
        "소지금",
        "소지품",
        "체력",
        "정신력",
        "비고",
    )


def test_an_items_stat_and_amount_are_an_effect(book):
    apple, mushroom, key, charm = list(book.items.values())[:4]
    assert (apple.price.tree.source, sources(apple)) == ("소지금: 5", ["대상.체력: 1d10"])
    assert (sources(mushroom), str(mushroom.effects[0].where)) == (["대상.체력: -(1d6+3)"], "상점 탭 F4")
    assert (key.price, key.is_usable) == (None, False)
    assert (charm.price.tree.source, charm.effects, charm.is_usable) == ("소지금: 0", (), False)


def test_items_that_are_only_mentioned_exist(book):
    assert [item.name for item in book.items.values() if item.is_plain] == [
        "반지",
        "쪽지",
        "왕관",
        "보물 상자",
    ]


def test_a_box_is_a_command_with_whole_weights(book):
    box = book.boxes["보물상자"]
    assert (box.item, box.command.cost.tree.source) == ("보물 상자", "소지금: 10")
    rows = [(row.weight, sources(row)) for row in box.command.rows]
    assert rows == [(695, ["사과: 2"]), (5, ["왕관: 1"]), (300, [])]


def test_points_belong_to_the_place_that_names_their_tab(book):
    points = book.places["빈교실"].points
    assert sources(points["책상"].rows[0]) == ["쪽지: 2", "정신력: -1d4"]
    assert sources(points["칠판"].rows[0]) == ["사과: 3", "체력: -1"]
    assert [place.entry.rows[0].weight for place in book.places.values()] == [1, 0]


def test_keywords_fortunes_help_and_settings(book):
    (fishing,) = book.keywords
    assert (len(fishing.command.rows), fishing.needs_character) == (2, False)
    assert fishing.command.rows[0].picture.address == "https://example.org/a.png"
    assert (len(book.fortune.rows), book.help[0].command) == (2, "[낚시]")
    assert (book.options.attendance_reward, book.options.daily_searches) == (10, None)


def test_schedule_and_story(book):
    night, wake, daily = book.schedule
    assert (night.day, night.at, night.post.narrator) == (date(2027, 1, 5), time(21), "notice")
    assert (wake.day, wake.at, wake.reach, wake.post.mentions) == (
        date(2026, 12, 31),
        time(21),
        PostReach.DM,
        ("harin",),
    )
    assert (daily.day, len(daily.weekdays), daily.story) == (None, 7, "1부")
    assert [line.pause for line in book.stories["1부"].lines] == [0, 30]


def test_what_was_skipped_or_left_alone_is_told(book):
    skipped = [str(each.where) for each in book.warnings if "건너뛰었습니다" in each.advice]
    assert skipped == ["명단 탭 A2", "관리 탭 A1", "상점 탭 A2", "커스텀 탭 A2", "커스텀 탭 A5"]
    assert [str(each.where) for each in book.left_alone] == ["설정 탭 C1", "기록 탭", "예외 탭", "#2부 탭"]


@pytest.mark.parametrize("text", [USUAL, FULL], ids=["usual", "full"])
def test_every_form_of_source_reads_alike(text, tmp_path):
    expected = workbook(text, IMPORTED_ON)
    from_xlsx = read_sources([write_xlsx(tmp_path / "운영.xlsx", text)])
    assert from_xlsx.digest == expected.digest
    folder = read_workbook(read_sources([write_folder(tmp_path / "csv", text, "cp949")]), IMPORTED_ON)
    assert (folder.boxes, folder.schedule, folder.actions) == (
        expected.boxes,
        expected.schedule,
        expected.actions,
    )
    assert {handle: who.stats for handle, who in folder.characters.items()} == {
        handle: who.stats for handle, who in expected.characters.items()
    }
    stored = json.loads(json.dumps(snapshot(text).to_json(), sort_keys=True))
    assert read_workbook(Snapshot.from_json(stored), IMPORTED_ON) == expected


def test_a_tab_of_instructions_is_left_alone():
    book = workbook(f"{USUAL}\n사용법\n열|뜻\n아이템명|물건의 이름\n스탯|바뀌는 것\n수치|얼마나")
    assert (list(book.stats), str(book.left_alone[-1].where)) == (["체력", "정신력"], "사용법 탭")
