"""The console as an operator meets it on a bad night, on a phone."""

from playwright.sync_api import expect

from josagye.features.sauvemoi.game_type import DuelType
from josagye.features.sauvemoi.pages.duel_view import DuelView
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.pages import display
from josagye.referee.pages.parts import ConsoleParts
from josagye.store.outbox import Status
from josagye.web.console import sending
from josagye.wiring import FEATURES
from tests.support import workbooks
from tests.support.club import HEADER
from tests.web.support import confirm, fits_screen, log_in, press, unfold, worker_away

SEASON = "[schedule]\nfirst_day = 2027-01-04"


def with_console(**parts):
    return (*FEATURES, FeatureDefinition("extra", lambda *_: Feature(console=ConsoleParts(**parts))))


def send(page, command, reason=""):
    page.get_by_role("link", name="명령", exact=True).click()
    page.get_by_label("명령", exact=True).fill(command)
    page.get_by_label("사유").fill(reason)
    press(page, "보내기")


def question_of(page, name):
    """What a button asks. The answer is no."""
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name=name).click()
    return "".join(asked)


def refresh(page):
    page.evaluate("() => refresh()")


def waiting_for(community):
    return community.state["battles"][0]["waiting_for"]


def test_a_reason_is_only_ever_text(page, enter, duel):
    enter(duel)
    reasons = {"[수정/서아/체력/120]": "[몰수/도윤] 는 하지 않기로 함", "일시정지": "【몰수/도윤】도 안 함"}
    for command, reason in reasons.items():
        send(page, command, reason)
    page.get_by_role("link", name="기록", exact=True).first.click()
    for reason in reasons.values():
        expect(page.get_by_role("main")).to_contain_text(reason)
    expect(page.get_by_role("button", name="재개", exact=True)).to_be_visible()
    assert (duel.state["characters"]["서아"]["hp"], waiting_for(duel)) == (120, ["도윤"])


def test_a_pause_says_what_resuming_will_set_off(page, enter, club):
    community = club(SEASON)
    community.do("clock 2027-01-04 12:00\ngm dm: [전투/하린/도윤]")
    community.do("clock 2027-01-04 17:39:30\ngm dm: [일시정지]\nclock 2027-01-04 19:00")
    enter(community)
    # The lineups had 20 and a half minutes left when the pause began.
    expect(page.locator("#alerts")).to_contain_text("19:20까지 미룹니다")
    expect(page.locator("#alerts")).to_contain_text("멈춘 1판이 이어집니다")
    expect(page.get_by_text("다음 일정").locator("..")).to_contain_text("재개할 때까지 멈춤")


def test_a_late_lineup_is_shown_taken_as_seen_and_then_gone(page, enter, club):
    community = club(SEASON)
    community.do("clock 2027-01-04 12:00\nclock 2027-01-04 18:05\nharin dm: [배치/1 하린]")
    address = enter(community, worker=True)
    expect(page.get_by_text("1번 하린")).to_be_in_viewport()
    community.do("harin dm: [배치/2 하린]")
    with worker_away(community.sandbox):
        press(page, "늦은 배치 받기")
        expect(page.get_by_role("alert")).to_contain_text("보내지 않았습니다")
        expect(page.get_by_text("2번 하린")).to_be_in_viewport()
        press(page, "늦은 배치 받기")
        send(page, "[대타/하린/서아]")
        send(page, "[배치승인/기사단]")
        page.goto(address)
    expect(page.locator(".map li").nth(1)).to_contain_text("서아")
    expect(page.get_by_role("button", name="늦은 배치 받기")).to_have_count(0)


def test_a_command_that_waits_for_a_slow_worker_cannot_be_doubled(page, enter, duel, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE_SECONDS", 0)
    address = enter(duel, worker=True)
    send(page, "[전리품/기사단/소모품/+2]")
    expect(page.get_by_role("status")).to_contain_text("기다리는 중")
    expect(page.get_by_label("명령", exact=True)).to_have_value("")
    send(page, "[전리품/기사단/소모품/+2]")
    expect(page.get_by_role("alert")).to_contain_text("아직 봇을 기다리고 있어")
    expect(page.get_by_label("명령", exact=True)).to_have_value("")
    page.goto(address)
    press(page, "방어")  # what waits might change the game that this was drawn for
    expect(page.get_by_role("alert")).to_contain_text("아직 봇을 기다리고 있어")
    duel.sandbox.settle()
    expect(page.locator(".answer.good")).to_contain_text("소모품")
    expect(page.get_by_text("기다리는 중")).to_have_count(0)
    assert (duel.state["loot"], waiting_for(duel)) == ({"기사단": {"소모품": 2}}, ["도윤"])


def test_a_button_that_takes_something_away_names_it_and_asks_first(page, enter, duel):
    with duel.sandbox.referee.context(duel.sandbox.now) as context:
        [row] = context.tx.outbox.latest(1)
        context.tx.outbox.update(row, status=Status.FAILED, problem="서버가 거절했습니다")
    address, before = enter(duel), duel.state
    assert "정정 글이 올라갑니다" in question_of(page, "하린의 공격 되돌리기")
    page.goto(f"{address}/journal")
    assert "캐릭터 4명이 명단에서 빠집니다" in question_of(page, "명단가져오기 취소")
    page.goto(f"{address}/outbox")
    assert "되돌릴 수 없습니다" in question_of(page, "이 글 전송포기")
    page.reload()
    assert duel.state == before
    confirm(page, "이 글 전송포기")
    expect(page.get_by_text("포기함")).to_be_visible()


def test_a_move_that_was_entered_and_taken_back_is_struck_out(page, enter, duel):
    address = enter(duel)
    press(page, "방어")
    page.goto(f"{address}/journal")
    expect(page.locator("s")).to_have_count(0)
    page.goto(address)
    confirm(page, "도윤의 방어 되돌리기")
    page.goto(f"{address}/journal")
    expect(page.locator("s")).to_have_text("[대리/도윤/방어]")


def test_what_was_typed_stays_where_it_was_typed(page, enter, club):
    form = display.Form("고치기", "수정", [display.Field("누구", ["하린", "도윤"]), display.Field("무엇")])
    address = enter(club(features=with_console(sections=lambda _: [display.Section("", [form])])))
    unfold(page, "고치기")
    page.get_by_label("누구").select_option("도윤")
    page.get_by_label("무엇").fill("체력/1")
    press(page, "고치기")
    expect(page.get_by_label("누구")).to_have_value("도윤")
    expect(page.get_by_label("무엇")).to_have_value("체력/1")

    send(page, "수정/없는사람/체력/1", "벌칙")
    expect(page.get_by_label("명령", exact=True)).to_have_value("수정/없는사람/체력/1")
    expect(page.get_by_label("사유")).to_have_value("벌칙")
    page.get_by_role("combobox").select_option("도윤")
    page.get_by_label("그 플레이어의 명령").fill("(막는다.) [방어] [반격]")
    press(page, "대신 보내기")
    expect(page.get_by_role("combobox")).to_have_value("도윤")
    expect(page.get_by_label("그 플레이어의 명령")).to_have_value("(막는다.) [방어] [반격]")
    expect(page.get_by_label("명령", exact=True)).to_have_value("")

    page.goto(f"{address}/roster")
    page.get_by_label("복사한 칸").fill(pasted := f"{HEADER}\n이안,ian,기사단,4,3,3")
    press(page, "붙여 넣은 칸 미리 보기")
    page.get_by_role("link", name="돌아가서 고치기").click()
    expect(page.get_by_label("복사한 칸")).to_have_value(pasted)


def test_logging_out_from_an_old_tab_works_and_empties_the_others(page, enter, duel):
    address = enter(duel, "/roster")
    page.evaluate("() => document.querySelector('[name=token]').value = 'of an earlier login'")
    other = page.context.new_page()
    other.goto(f"{address}/exports")
    press(page, "로그아웃")
    for tab in (page, other):
        expect(tab).to_have_url(f"{address}/login", timeout=8000)  # before any refresh is due


def test_a_tab_that_outlives_a_login_can_still_send(page, enter, duel):
    address = enter(duel, "/commands")
    page.context.clear_cookies()
    page.evaluate("() => otherTabs.close()")  # as if it slept meanwhile
    log_in(page.context.new_page(), address)
    refresh(page)
    page.get_by_label("명령", exact=True).fill("[일시정지]")
    press(page, "보내기")
    expect(page.get_by_role("button", name="재개", exact=True)).to_be_visible()


def test_a_page_never_falls_behind_unseen(page, enter, duel):
    page.clock.install()
    enter(duel, worker=True)
    page.get_by_role("button", name="방어", exact=True).hover()
    duel.do("dice 10\ndoyun: [D50] [방어]\nwait 60")
    page.clock.run_for(11_000)
    expect(page.get_by_role("meter", name="도윤의 체력")).to_have_attribute("value", "180")

    page.get_by_role("heading", name="현황").select_text()
    duel.do("gm dm: [전투취소/하린]")
    refresh(page)
    page.get_by_role("button", name="새로 보기").click()
    expect(page.get_by_role("heading", name="진행 중")).to_contain_text("0판")


def test_a_move_keeps_the_page_in_its_place_and_its_answer_in_sight(page, enter, duel):
    page.set_viewport_size({"width": 390, "height": 500})
    enter(duel)
    page.get_by_role("button", name="방어", exact=True).evaluate(
        "button => button.scrollIntoView({block: 'center'})"
    )
    place = page.evaluate("() => scrollY")
    press(page, "방어")
    assert page.evaluate("() => scrollY") == place > 200
    expect(page.get_by_role("status")).to_be_in_viewport()
    page.get_by_role("button", name="닫기").click()
    expect(page.get_by_role("status")).to_have_count(0)


def test_many_moves_are_chosen_from_a_list(page, enter, duel, monkeypatch):
    monkeypatch.setattr(DuelType, "choices", lambda *_: [*(f"베기/적 {n}" for n in range(30)), "방어"])
    enter(duel)
    page.get_by_label("도윤의 행동").select_option(label="방어")
    assert fits_screen(page)
    press(page, "보내기")
    assert waiting_for(duel) == []


def test_a_fault_in_one_card_leaves_the_others(page, enter, club, monkeypatch):
    def card(context, who):
        return display.CharacterCard(facts=[display.Fact("운", 7 // (who.name != "서아"))])

    community = club(features=with_console(character=card))
    community.do("gm dm: [전투/하린/도윤]\ngm dm: [전투/서아/나래]")
    monkeypatch.setattr(DuelView, "blocks", lambda _, runner: [] * (1 // (runner.id != "duel-1")))
    address = enter(community)
    expect(page.get_by_text("그리지 못했습니다")).to_contain_text("duel-1")
    expect(page.get_by_role("article")).to_contain_text("나래")
    page.goto(f"{address}/characters")
    expect(page.get_by_role("listitem").filter(has_text="그리지 못했습니다")).to_contain_text("@seoa")
    expect(page.get_by_text("운 7")).to_have_count(3)
    expect(page.get_by_role("meter")).to_have_count(4)


BOOK = """
명단
이름 | 아이디 | 소지금 | 소지품
하린 | harin  | 100    | 사과: 2
서아 | seoa   | 30     |

상점
아이템명 | 가격 | 설명
사과     | {}   | 빨갛다
"""


def upload(page, text):
    file = {"name": "운영.xlsx", "mimeType": "application/octet-stream", "buffer": workbooks.xlsx(text)}
    page.get_by_label("xlsx").set_input_files(file)
    press(page, "파일 미리 보기")
    assert fits_screen(page)


def money(community):
    return [community.state["characters"][name]["money"] for name in ("하린", "서아")]


def test_a_workbook_is_mended_and_applied_and_money_is_granted_and_taken_back(page, enter, club):
    community = club(workbook=BOOK.format(5))
    enter(community, "/workbook")
    upload(page, BOOK.format("일곱"))
    expect(page.get_by_role("region", name="고칠 곳")).to_contain_text("상점 탭 B2")
    upload(page, BOOK.format(7).replace("30 ", "40 "))
    expect(page.get_by_role("region", name="바뀌는 칸").get_by_role("listitem")).to_have_text(
        ["명단 탭 C3서아 · 소지금 30 → 40", "상점 탭 B2사과 · 가격 5 → 7"]
    )
    assert money(community) == [100, 30]
    press(page, "이대로 적용하기")
    expect(page.get_by_text("지금 쓰는 판").locator("..")).to_contain_text("2판")

    page.get_by_role("link", name="캐릭터", exact=True).click()
    expect(page.get_by_role("listitem").filter(has_text="@harin")).to_contain_text("가방 사과 2개")
    page.get_by_role("link", name="서아 장부").click()
    page.get_by_label("얼마나").fill("25")
    press(page, "지급")
    expect(page.get_by_text("소지금 65코인")).to_be_visible()
    assert money(community) == [100, 65] and fits_screen(page)
    assert "[지급/서아/소지금/25]" in confirm(page, "거래취소")
    expect(page.locator("s")).to_have_text("[지급/서아/소지금/25]")
    assert money(community) == [100, 40]
    page.get_by_role("link", name="기록", exact=True).click()
    expect(page.locator("s")).to_have_text("[지급/서아/소지금/25]")


def test_a_workbooks_text_stays_text_on_every_page(page, enter, club):
    markup = "<img src=x onerror=alert(1)>"
    book = f"""
        명단
        이름 | 아이디 | 소지품 | {markup}열
        {markup} | harin | "{markup}" | 가

        상점
        아이템명 | 가격
        {markup} | 5

        {markup}탭
        {markup}
    """.replace('"', "")
    address = enter(club(workbook=book), "/workbook")

    def assert_only_text():
        assert page.locator("img[src=x]").count() == 0, page.url
        assert markup in page.get_by_role("main").text_content() and fits_screen(page), page.url

    for edited in (book.replace("| 5", f"| {markup}"), book.replace("| 가\n", f"| {markup}\n")):
        upload(page, edited)
        assert_only_text()
    for path in ("/workbook", "/characters", "/ledger", "/commands"):
        page.goto(address + path)
        assert_only_text()
