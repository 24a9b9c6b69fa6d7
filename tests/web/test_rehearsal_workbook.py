import io
import re
from dataclasses import replace

from openpyxl import load_workbook
from PIL import Image
from playwright.sync_api import expect

from josagye.community.workbook_checking import read_snapshot
from josagye.messages import Outgoing
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.pages.display import Button
from josagye.referee.pages.parts import RehearsalParts
from josagye.wiring import FEATURES, configure
from tests.rehearsal.command_line import josagye_fixture  # noqa: F401
from tests.standins.google import LINK, SHEET_ID, GoogleStandIn
from tests.support.workbooks import snapshot, write_xlsx, xlsx
from tests.web.rehearsing import assert_replays, say, show_fixture, tap, written  # noqa: F401
from tests.web.support import fits_screen, press

BOOK = """
명단
이름 | 아이디 | 담력 | 소지금 | 소지품
미르 | mir    | 4    | 30     | 양초: 2

상점
아이템명 | 가격 | 사용문구     | 효과
양초     | 5    | 불을 켭니다. | 담력: 1
"""
EDITED = BOOK.replace("불을 켭니다.", "심지가 탑니다.").replace("담력: 1", "담력: 3")
MISTAKEN = BOOK.replace("담력: 1", "담럭: 1")
MARKUP = "<img src=x onerror=alert(1)>"


def mir(recording):
    return recording.sandbox.state()["characters"]["미르"]


def upload(page, label, content, name="운영.xlsx"):
    with page.expect_navigation():
        page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_a_cell_is_edited_reloaded_and_tried_again(page, show, new_recording, josagye, tmp_path):
    file = write_xlsx(tmp_path / "운영.xlsx", BOOK)
    recording = new_recording(workbook=read_snapshot([str(file)]), workbook_sources=[str(file)])
    show(recording)
    say(page, "[D6]")
    say(page, "[사용/양초]")
    press(page, "다시 읽기")
    expect(page.get_by_role("status")).to_contain_text("바뀐 칸이 없습니다")

    write_xlsx(file, MISTAKEN)
    press(page, "다시 읽기")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("상점 탭 D2.*담럭", re.DOTALL))
    assert mir(recording)["stats"]["담력"] == 4 + 1

    write_xlsx(file, EDITED)
    press(page, "다시 읽기")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("status")).to_contain_text("상점 탭 C2, 상점 탭 D2")
    expect(page.get_by_role("main")).to_contain_text("불을 켭니다.")

    tap(page, "메뉴")
    press(page, "한 단계 뒤로")
    say(page, "[사용/양초]")
    expect(page.get_by_role("article").last).to_contain_text("심지가 탑니다.")
    assert mir(recording)["stats"]["담력"] == 4 + 3
    write_xlsx(file, BOOK.replace("30", "90"))
    assert_replays(page, recording, josagye)

    page.on("dialog", lambda dialog: dialog.accept())
    tap(page, "운영 시트 열기")
    press(page, "물안개 학원")
    tap(page, "예시 시트")
    press(page, "운영.xlsx")
    assert mir(recording)["money"] == 90


def test_an_upload_is_mended_and_its_text_stays_text(page, show, new_recording):
    recording = new_recording()
    show(recording)
    tap(page, "내 운영 시트로 해 보기")
    upload(page, "xlsx 파일 고르기", xlsx(BOOK.replace("담력: 1", MARKUP)), f"{MARKUP}.xlsx")
    expect(page.get_by_role("alert")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0 and "하린" in recording.sandbox.state()["characters"]
    upload(page, "고친 파일 올리기", xlsx(BOOK.replace("불을 켭니다.", MARKUP).replace("미르", "<b>미르")))
    assert list(recording.sandbox.state()["characters"]) == ["<b>미르"]
    say(page, "[사용/양초]")
    expect(page.get_by_role("article").last).to_contain_text(MARKUP)
    tap(page, "내 캐릭터")
    card = page.get_by_role("region", name="내 캐릭터")
    expect(card).to_contain_text(re.compile(r"<b>미르.*담력\s*5.*소지금\s*30.*양초 ×1", re.DOTALL))
    assert page.locator("img[src=x]").count() == 0 and fits_screen(page)


def test_a_google_sheet_is_read_again_and_its_address_is_not_saved(page, show, new_recording, monkeypatch):
    recording = new_recording()
    with GoogleStandIn() as server:
        monkeypatch.setenv("GOOGLE_BASE_URL", server.url)
        server.sheet.add("명단", [["이름", "아이디", "소지금"], ["미르", "mir", 30]])
        show(recording)
        tap(page, "내 운영 시트로 해 보기")
        page.get_by_label("구글 시트의 주소").fill(LINK)
        press(page, re.compile("^열기$"))
        assert mir(recording)["money"] == 30
        server.sheet.add("상점", [["아이템명", "가격"], ["양초", 5]])
        press(page, "다시 읽기")
    say(page, "[구매/양초]")
    assert mir(recording)["money"] == 30 - 5
    assert SHEET_ID not in recording.script + str(recording.workbook) + page.content()


def test_a_template_is_played_downloaded_and_edited(page, show, new_recording):
    recording = new_recording()
    show(recording)
    tap(page, "내 운영 시트로 해 보기")
    with page.expect_download() as saving:
        page.get_by_role("link", name="basic.xlsx").click()
    press(page, "물안개 학원")
    tap(page, "상점")
    with page.expect_navigation():
        page.get_by_role("group", name="구매").get_by_role("button", name="사과").click()
    book, edited = load_workbook(io.BytesIO(saving.value.path().read_bytes())), io.BytesIO()
    next(row for row in book["상점"] if row[0].value == "사과")[1].value = "11"
    book.save(edited)
    upload(page, "고친 파일 올리기", edited.getvalue())
    say(page, "[구매/사과]")
    assert recording.sandbox.state()["characters"]["서하린"]["money"] == 30 - 3 - 11


def test_hundreds_of_buttons_leave_a_phone_its_posts(page, show, new_recording):
    buttons = [
        *(Button(v, f"[{v}/물건{n}]", group="창고", target=f"물건{n}") for v in "넣빼" for n in range(100)),
        *(Button(f"암호{n}", f"[암호{n}]") for n in range(40)),
    ]
    parts = RehearsalParts(player_buttons=lambda context, who: buttons)
    many = FeatureDefinition("many", lambda settings, workbook: Feature(rehearsal=parts))
    recording = new_recording(settings=configure({"operators": ["gm"]}, [*FEATURES, many]))
    show(recording)
    assert page.get_by_role("main").bounding_box()["height"] > 800 * 0.6
    page.get_by_role("button", name="창고").dblclick(delay=50)  # the second tap must not land in the drawer
    page.get_by_role("searchbox").fill("물건87")
    page.get_by_role("searchbox").press("Enter")
    expect(page.get_by_role("dialog").get_by_role("button", name="물건")).to_have_count(2)
    with page.expect_navigation():
        page.get_by_role("group", name="빼").get_by_role("button").click()
    tap(page, "더 보기")
    press(page, "암호39")
    assert written(recording) == [("[빼/물건87]", False), ("[암호39]", False)]
    assert fits_screen(page)


def test_a_post_shows_its_narrator_warning_and_picture(page, show, new_recording):
    recording, picture = new_recording(workbook=snapshot(BOOK)), io.BytesIO()
    Image.new("RGB", (60, 40)).save(picture, "PNG")
    plain = Outgoing(key="scene", text="문이 열립니다.", visibility="public")
    recording.sandbox.platform.send(
        replace(plain, narrator="해설", warning=MARKUP, image=picture.getvalue(), alt_text="복도")
    )
    show(recording)
    post = page.get_by_role("article").last
    expect(post.locator("header b")).to_have_text("해설")
    expect(post.get_by_role("img", name="복도")).to_have_js_property("naturalWidth", 60)
    post.get_by_text(MARKUP).click()
    expect(post.get_by_text("문이 열립니다.")).to_be_hidden()
