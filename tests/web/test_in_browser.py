import csv
import io
import re
from html import escape

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from josagye.web.rehearsal.app import rehearsal_app
from tests.rehearsal.command_line import josagye_fixture  # noqa: F401
from tests.support.club import HEADER
from tests.support.sheets import read_roster
from tests.web.rehearsing import assert_replays
from tests.web.support import Client, confirm, console_beside, fits_screen, log_in, press, served, worker_away


def test_a_day_is_played_and_its_saved_script_replays_it(page, new_recording, josagye):
    recording = new_recording(seed=3)
    with served(rehearsal_app(recording)) as address:
        page.goto(address)
        page.get_by_role("button", name="직접 배치").click()
        expect(page.get_by_role("checkbox", name="DM")).to_be_checked()
        with page.expect_navigation():
            page.get_by_role("textbox").press("Enter")
        expect(page.get_by_role("main")).to_contain_text("배치를 받았습니다")
        for _ in range(30):
            if "결산" in page.get_by_role("main").inner_text():
                break
            if page.locator(".moves .primary").count():
                page.get_by_role("textbox").fill("간다.\n(검을 든다.)")
                press(page, re.compile("^(선공|공격|방어)$"))
            else:
                press(page, "자동 진행")
        expect(page.get_by_role("status")).to_contain_text("하루가 끝났습니다")
        assert fits_screen(page)
        assert_replays(page, recording, josagye)
    assert [battle["ended"] for battle in recording.sandbox.state()["battles"]] == [True] * 4


def test_an_operator_logs_in_imports_a_roster_and_undoes_a_move(page, duel):
    with console_beside(duel.sandbox) as console, worker_away(duel.sandbox):
        log_in(page, console.address)
        page.get_by_role("link", name="명단", exact=True).click()
        sheet = f"{HEADER}\n이안,ian,기사단,4,3,3\n".encode("cp949")
        page.get_by_label("xlsx").set_input_files(
            {"name": "명단.csv", "mimeType": "text/csv", "buffer": sheet}
        )
        press(page, "파일 미리 보기")
        expect(page.get_by_role("table")).to_contain_text("이안")
        assert "이안" not in duel.state["characters"]
        press(page, "이대로 가져오기")
        expect(page.get_by_role("link", name="이안 수정")).to_be_visible()
        page.get_by_role("link", name="현황").click()
        confirm(page, "하린의 공격 되돌리기")
        expect(page.get_by_role("group", name="하린 대신 보내기")).to_be_visible()
        assert fits_screen(page)
    assert duel.state["battles"][0]["waiting_for"] == ["하린"]
    assert "정정" in duel.sandbox.bot_posts()[-1].text


def test_the_overview_follows_the_game_by_itself(page, duel):
    with console_beside(duel.sandbox) as console:
        page.clock.install()
        log_in(page, console.address)
        page.mouse.move(0, 0)
        duel.do("dice 10\ndoyun: [D50] [방어]\nwait 60")
        page.clock.run_for(10_000)
        expect(page.get_by_role("meter", name="도윤의 체력")).to_have_attribute("value", "180")
    page.clock.run_for(10_000)
    expect(page.get_by_role("alert")).to_contain_text("콘솔에 닿지 않습니다")


NAMES = ("<script>", "=1+1", "x\"'><img src=x onerror=alert(1)>")


@pytest.fixture
def awkward(new_recording):
    """The first two are fighting in a cell, and the factions are named like them."""
    roster = io.StringIO()
    rows = [(name, f"user{n}", f"{NAMES[n % 2]}단", 5, 3, 2) for n, name in enumerate(NAMES)]
    csv.writer(roster).writerows([HEADER.split(",")[:6], *rows])
    recording = new_recording(roster=read_roster(roster.getvalue().encode()).rows)
    recording.post("user0", f"[배치/1 {NAMES[0]}/2 {NAMES[2]}]", direct=True)
    recording.post("user1", f"[배치/1 {NAMES[1]}]", direct=True)
    recording.post("gm", f"[수정/{NAMES[2]}/체력/90] {NAMES[0]}", direct=True)
    recording.advance_to(recording.sandbox.now.replace(hour=21, second=0))
    recording.post("user0", f"{NAMES[2]} [선공]")
    return recording, roster.getvalue()


def assert_only_text(page, *names):
    assert page.locator("script").count() == 1  # our own
    assert page.locator("img[src=x]").count() == 0
    text = page.locator("body").inner_text()
    assert all(name in text for name in names), text
    assert fits_screen(page), page.url


def test_awkward_names_stay_text_on_every_page(page, awkward):
    recording, roster = awkward
    with served(rehearsal_app(recording)) as address:
        for viewer in ("user0", "user2", "gm"):
            page.goto(f"{address}/?as={viewer}")
            page.get_by_role("button", name="계정 바꾸기").click()
            assert_only_text(page, *NAMES)
    with console_beside(recording.sandbox) as console, worker_away(recording.sandbox):
        log_in(page, console.address)
        for path in ("/characters", "/commands", "/journal?all=1", "/outbox", "/exports", "/"):
            page.goto(console.address + path)
            assert_only_text(page, *NAMES[:2])
        press(page, "선공")
        expect(page.get_by_role("status")).to_contain_text(f"{NAMES[1]} 대신 보냈습니다")
        page.goto(f"{console.address}/roster")
        page.get_by_label("복사한 칸").fill(roster)
        press(page, "붙여 넣은 칸 미리 보기")
        assert_only_text(page, *NAMES)


def test_awkward_names_stay_text_in_downloads(awkward):
    with console_beside(awkward[0].sandbox) as console, Client(console.address) as operator:
        operator.log_in()
        book = load_workbook(io.BytesIO(operator.get("/exports/tally").content))
        table = operator.get("/exports/tally?of=characters").content.decode("utf-8-sig")
        log = operator.get("/exports/log")
        draft = operator.get("/commands", params={"draft": NAMES[2]}).text
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert NAMES[1] in [cell.value for cell in cells] and "f" not in {cell.data_type for cell in cells}
    assert NAMES[1] in table and not any(
        cell.startswith("=") for row in csv.reader(io.StringIO(table)) for cell in row
    )
    assert NAMES[0] in log.text and log.headers["content-type"].startswith("text/plain")
    assert log.headers["content-disposition"].startswith("attachment")
    assert escape("<img src=x") in draft and "<img" not in draft
