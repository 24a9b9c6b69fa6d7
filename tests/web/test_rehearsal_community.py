"""A community of one's own, played on a phone by its buttons alone."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from josagye.wiring import configure
from tests.rehearsal.command_line import josagye_fixture  # noqa: F401
from tests.support.workbooks import snapshot
from tests.web.rehearsing import assert_replays, show_fixture, tap  # noqa: F401
from tests.web.support import fits_screen, press

RAID = """
명단
이름 | 아이디 | 체력 | 힘
미르 | mir    | 50   | 6
가온 | gaon   | 50   | 5
누리 | nuri   | 50   | 4

전투
전투 | 진행
토벌 | 동시

행동
행동   | 대상 | 효과           | 사용자
베기   | 적   | 피해(대상, 힘) |
할퀴기 | 적   | 피해(대상, 2)  | 적

적
적   | 체력 | 힘
늑대 | 40   | 1

패턴
적   | 행동
늑대 | 할퀴기
"""


def pick(page, drawer, command, target):
    tap(page, re.compile(f"^{drawer}$"))
    buttons = page.get_by_role("dialog").get_by_role("group", name=command, exact=True)
    alone = page.get_by_role("dialog").get_by_role("button", name=f"{command}/{target}")
    with page.expect_navigation():
        buttons.get_by_role("button", name=target).or_(alone).first.click()


def test_the_templates_mystery_is_solved_with_a_stand_in(page, show, new_recording):
    recording = new_recording()
    show(recording)
    tap(page, "내 운영 시트로 해 보기")
    press(page, "물안개 학원")
    recording.queue_dice([20, 20])
    pick(page, "조사", "동행", "강도윤")
    press(page, "한 수만")
    tap(page, re.compile("^조사$"))
    press(page, "장소 목록")
    for place, points in (
        ("도서관", ["대출 장부", "호수 지도책"]),
        ("호숫가", ["철문"]),
        ("종탑", ["도르래", "사다리", "종"]),
    ):
        pick(page, "조사", "진입", place)
        for point in points:
            pick(page, "조사", "조사", point)
    expect(page.get_by_role("main")).to_contain_text("고양이 두부가")
    tap(page, "내 캐릭터")
    card = page.get_by_role("region", name="내 캐릭터")
    expect(card).to_contain_text(re.compile(r"위치\s*종루\s*소지금\s*50코인"))
    assert recording.sandbox.state()["characters"]["강도윤"]["money"] == 30 + 20


def test_a_deadline_on_another_day_says_so_on_a_phone(page, show, new_recording):
    book = RAID + "\n예약\n날짜 | 시간 | 문구\n매일 | 20:00 | 저녁입니다"
    recording = new_recording(settings=configure({"games": []}), workbook=snapshot(book))
    show(recording)
    due = recording.sandbox.now + timedelta(hours=23)  # it starts at 21:00
    press(page, f"{due.day}일 20:00까지 넘기기")
    assert recording.sandbox.now == due


def test_an_open_card_takes_its_place_when_the_screen_widens(page, show, new_recording):
    show(new_recording(workbook=snapshot(RAID)))
    tap(page, "내 캐릭터")
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator(":popover-open")).to_have_count(0)
    assert page.locator("#card").bounding_box()["x"] > 1280 - 300


def test_a_raid_is_won_beside_stand_ins(page, show, new_recording, josagye):
    recording = new_recording(workbook=snapshot(RAID))
    address = show(recording, "as=gm")
    pick(page, "전투", "전투시작", "토벌 · 미르, 가온, 누리 대 늑대")
    page.goto(f"{address}/?as=mir")
    expect(page.locator("#card")).to_contain_text("전투 중 체력")
    for _ in range(3):  # the wolf's 40 against the party's 15 a round
        press(page, "베기/늑대")
        press(page, "자동 진행")
    expect(page.get_by_role("status")).to_contain_text("한 판이 끝났습니다")
    (fight,) = recording.sandbox.state()["fights"]
    assert sorted(fight["winner"]) == ["가온", "누리", "미르"]
    assert fits_screen(page)
    assert_replays(page, recording, josagye)
