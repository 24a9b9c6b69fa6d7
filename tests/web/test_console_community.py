"""The console of a community with a workbook: its battles, its parties and its ledger."""

import pytest
from playwright.sync_api import expect

from tests.web.support import confirm, fits_screen, press, unfold

BOOK = """
명단
이름 | 아이디 | 진영 | 소지금 | 소지품
하린 | harin  | 달   | 10     | 물약: 2
도윤 | doyun  | 달   | 20     |
서아 | seoa   | 별   | 30     |

스탯
스탯 | 기본 | 최대 | 범위
체력 | 30   | 30   |
기력 | 5    |      | 전투

상점
아이템명 | 가격 | 효과
물약     | 5    | 체력: 1

진입
장소명 | 진입 시 문구
도서관 | 조용하다

전투
전투 | 진행 | 적 조종
토벌 | 동시 | 운영진

행동
행동   | 대상 | 효과          | 사용자
베기   | 적   | 피해(대상, 4) |
할퀴기 | 적   | 피해(대상, 7) | 적

적
적   | 체력
늑대 | 40

패턴
적   | 행동
늑대 | 할퀴기
"""


@pytest.fixture
def community(club):
    return club(workbook=BOOK)


@pytest.fixture
def battle(community):
    community.do("gm dm: [전투시작/토벌/하린/늑대]")
    return community


def health(community):
    return [fighter["stats"]["체력"] for fighter in community.state["fights"][0]["fighters"].values()]


def money(community):
    return [who["money"] for who in community.state["characters"].values()]


def test_a_folded_form_stays_open_through_a_refresh_and_once_sent(page, enter, battle):
    enter(battle)
    expect(page.locator("details[open]")).to_have_count(0)
    form = unfold(page, "값 고치기")
    page.evaluate("() => refresh(true)")
    for typed, role in (("많이", "alert"), ("12", "status")):
        form.get_by_label("누구").select_option("하린")
        form.get_by_label("무엇").select_option("체력")
        form.get_by_role("textbox").fill(typed)
        press(page, "값 고치기")
        expect(page.get_by_role(role)).to_contain_text(f"하린/체력/{typed}")
        expect(page.locator("details[open] summary")).to_have_text(["값 고치기"])
        expect(form.get_by_role("textbox")).to_have_value(typed if role == "alert" else "")
    assert health(battle) == [12, 40] and fits_screen(page)


def test_a_round_is_played_for_both_sides_and_shows_on_the_characters_card(page, enter, battle):
    address = enter(battle)
    form = unfold(page, "행동 직접 적기")
    form.get_by_label("누구").select_option("하린")
    form.get_by_role("textbox").fill("사용/물약")
    press(page, "행동 직접 적기")
    press(page, "할퀴기")
    left, _ = health(battle)
    assert left in (30 - 7, 30 - 7 + 1)  # the potion does nothing if it comes first
    page.goto(f"{address}/characters")
    harin, doyun = (page.get_by_role("listitem").filter(has_text=name) for name in ("@harin", "@doyun"))
    expect(harin.get_by_role("meter")).to_have_attribute("value", str(left))
    expect(harin).to_contain_text("전투 중 체력")
    expect(harin.get_by_text("기력")).to_have_text(["기력 5 · 물약 1개 씀"])
    expect(doyun).not_to_contain_text("전투 중")


def test_each_enemy_that_operators_play_is_awaited_with_its_own_targets(page, enter, community):
    community.do("gm dm: [전투시작/토벌/하린, 도윤/늑대, 늑대]\nharin: [넘기기]\ndoyun: [넘기기]")
    enter(community)
    for enemy, move in (("늑대2", "할퀴기/도윤"), ("늑대1", "베기/하린")):
        expect(page.locator(".gauges li", has_text=enemy)).to_contain_text("차례")
        group = page.get_by_role("group", name=f"{enemy} 대신 보내기")
        if enemy == "늑대2":  # the two have ten moves, and the one that is left has five
            group.get_by_role("combobox").select_option(label=move)
        with page.expect_navigation():
            group.get_by_role("button", name="보내기" if enemy == "늑대2" else move).click()
    assert health(community) == [30 - 4, 30 - 7, 40, 40]


def test_a_faction_is_granted_money_which_is_taken_back_and_applied_again(page, enter, community):
    enter(community, "/ledger")
    page.get_by_label("누구에게").select_option("달")
    page.get_by_label("얼마나").fill("1,000")
    with page.expect_navigation():
        page.get_by_role("button", name="지급").dblclick()
    expect(page.get_by_role("listitem").filter(has_text="[지급/달")).to_have_count(1)
    assert money(community) == [1010, 1020, 30]
    stale = page.context.new_page()
    stale.goto(page.url)
    confirm(page, "거래취소")
    confirm(stale, "거래취소")
    expect(stale.get_by_role("alert")).to_be_visible()
    assert money(community) == [10, 20, 30]
    assert confirm(page, "다시 적용") == "취소했던 거래 2번을 다시 적용할까요?"
    assert money(community) == [1010, 1020, 30]


def test_narration_goes_out_as_typed_and_runs_nothing(page, enter, community):
    community.do("harin: [진입/도서관]")
    address = enter(community)
    form, told = unfold(page, "진행 글 보내기"), "[게시판]의 1/2이 젖었고 [일시정지]라고 적혀 있다."
    for text, role in (("끝] [일시정지", "alert"), ("끝］［일시정지", "alert"), (told, "status")):
        form.get_by_label("캐릭터").select_option("하린")
        form.get_by_role("textbox").fill(text)
        press(page, "진행 글 보내기")
        expect(page.get_by_role(role)).to_be_visible()
        expect(page.get_by_role("button", name="일시정지")).to_be_visible()
    page.goto(f"{address}/outbox")
    expect(page.get_by_role("listitem").filter(has_text="대기")).to_contain_text([told])


def test_a_command_is_found_by_a_word_and_filled_in(page, enter, community):
    enter(community, "/commands")
    page.get_by_role("searchbox").fill("없는 말")
    expect(page.get_by_text("그 말이 든 명령이 없습니다")).to_be_visible()
    page.get_by_role("searchbox").fill("횟수초기화")
    expect(page.get_by_role("listitem")).to_be_in_viewport(ratio=1)
    page.get_by_role("listitem").get_by_role("button").first.click()
    expect(page.get_by_label("명령", exact=True)).to_have_value("[횟수초기화/하린/출석]")
    expect(page.get_by_label("명령", exact=True)).to_be_in_viewport()
