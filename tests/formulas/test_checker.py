from dataclasses import replace

import pytest

from josagye.formulas import (
    InBattle,
    Kind,
    Scope,
    Slot,
    Type,
    Whom,
    check_cost,
    check_effects,
    check_formula,
    check_macro,
    check_modifiers,
    check_text,
    counted_names,
    facts,
    parse_amounts,
    parse_effects,
    parse_formula,
    parse_text,
    scope_after,
)
from tests.support.formulas import NAMES, names

ROW = Scope(NAMES)
BATTLE = Scope(NAMES, target=True, battle=InBattle.ALWAYS)


def effects(source, scope=ROW, **options):
    return check_effects(parse_effects(source), scope, **options)


def assert_one(problems, said, warning=False):
    assert [(said in str(each), each.warning) for each in problems] == [(True, warning)], problems


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("체럭 > 0", "혹시 ‘체력’"),
        ("진영 = 기사단", '"기사단"'),
        ("직업 + 1", "숫자 자리"),
        ("진영", "숫자 자리"),
        ("1D6 > 3", "주사위를 굴릴 수 없"),
        ("힘D6", "(힘)D6"),
        ("소지금 > 10코인", "단위"),
        ("힘 3 이상", ">="),
        ("대상.힘 > 1", "‘대상’이 없"),
        ("부여자.힘", "상태이상 탭"),
        ("라운드 > 1", "전투 중에만"),
        ("인원(적)", "전투 중에만"),
        ("일행.힘 > 1", "합계(일행.힘)"),
        ("최대 힘", "없는 이름"),
        ("힘 / 0", "0으로"),
        ('오늘 > "1월 5일"', "2027-01-05"),
        ("오늘 > 2027-01-05", "따옴표"),
        ("8 > 시각", "8:00"),
        ('요일 = "주말"', '"토"'),
        ('진영 > "가"', "크기"),
        ('힘 = "5"', "비교할 수 없"),
    ],
)
def test_a_mistake_in_a_condition_gets_one_message(source, said):
    assert_one(check_formula(parse_formula(source), replace(ROW, dice=False)), said)


@pytest.mark.parametrize(
    ("source", "scope", "said"),
    [
        ("낡은 열세: 1", ROW, "혹시 ‘낡은 열쇠’"),
        ("덤: 1; 덤 = 2; 힘: 덤", ROW, "덤 = 0"),
        ("대상의 체력: -3", BATTLE, "대상.체력"),
        ("그 외 → 힘: 1", ROW, "아니면 →"),
        ("만약 힘 > 3 → 힘: 1", ROW, "‘만약’ 없이"),
        ("힘 > 3 AND 민첩 > 3 → 힘: 1", ROW, "‘그리고’"),
        ('"{시전자}{을}"', ROW, "{을를}"),
        ("약초", ROW, "약초: 1"),
        ("전투력: 1", ROW, "계산 스탯"),
        ('직업 = "기사"', ROW, "바꿀 수 없"),
        ('장소 = "교실"', ROW, "이동(장소)"),
        ("최대 체력: 1", ROW, "바꿀 수 없"),
        ('힘 = "셈"', ROW, "숫자 자리"),
        ("힘: 101D6", ROW, "100개"),
        ("대상.덤 = 1", BATTLE, "없는 이름"),
        ('덤 = "글"; 힘: 덤', ROW, "숫자 자리"),
        ('1D6 > 3 → 거절("꽝")', ROW, "거절"),
        ('"{랜덤: 가, 나}"; 거절("꽝")', ROW, "거절"),
        ('거절("꽝")', replace(ROW, rolled=True), "거절"),
        ('거절("꽝")', replace(ROW, refusal=False), "거절"),
        ("피해(자신, 1)", ROW, "체력: -10"),
        ("피해(대상, 1)", replace(BATTLE, damage=False), "피격 후"),
        ("부여(자신, 독)", ROW, "24시간"),
        ("부여(자신, 축복, 2)", ROW, "라운드"),
        ("부여(대상, 돆)", BATTLE, "혹시 ‘독’"),
        ("이동(2층 복도)", ROW, "혹시 ‘1층 복도’"),
        ("이동(101)", BATTLE, "전투 중에 쓸 수 없"),
        ("전투(레이드, 고양이)", ROW, "적 탭"),
        ("초기화(자신, 마법)", BATTLE, "행동 탭"),
        ("옮기기(자신, C3)", replace(BATTLE, positions=False), "전장"),
        ("힘: 1", replace(ROW, actor=False), "캐릭터가 없"),
    ],
)
def test_a_mistake_in_effects_gets_one_message(source, scope, said):
    assert_one(effects(source, scope), said)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("체럭 = 3", "혹시 ‘체력’"),
        ("1D100 <= 30% → 힘: 1", "%를 빼"),
        ("30% >= 1D100 → 힘: 1", "%를 빼"),
        ("힘: 20%", "힘: 힘 * 20%"),
        ("소지금: -5, 약초: 1", "비용"),
        ("소지금: -5; 대상.소지금: 5", "비용"),
        ('"{광기}"', "비밀 스탯"),
        ('"{이성 + 1}"', "본인 스탯"),
        ('귓속말("{대상.이성}")', "본인 스탯"),
    ],
)
def test_a_likely_slip_only_warns(source, said):
    assert_one(effects(source, replace(ROW, target=True)), said, warning=True)


@pytest.mark.parametrize(
    ("source", "scope"),
    [
        ('힘 > 3 → 힘: 1D6; 아니면 → 거절("약합니다.")', ROW),
        ("합 = 합 + 1; 힘: 합", ROW),
        ("1D2 = 1 → 소지금: 5; 아니면 → 소지금: -5", ROW),
        ("소지금 >= 5 → 소지금: -5, 약초: 1", ROW),
        ('귓속말("{이성}"), 알림("{광기}")', ROW),
        ('"{이성}"', replace(ROW, private=True)),
        ("부여(일행, 축복), 해제(자신, 독), 일행.약초: 1", ROW),
        ('요일 = "토" → 레버: 1', replace(ROW, actor=False)),
        ("회복(자신, 3), 이동(101)", replace(ROW, battle=InBattle.MAYBE)),
        ("피해량: -방어", replace(BATTLE, locals={"피해량": Type.NUMBER})),
        ('스탯 = "힘" → 스탯: 1D6', replace(ROW, stand_ins={"스탯": Kind.STAT})),
    ],
)
def test_sound_effects_pass(source, scope):
    assert effects(source, scope) == []


def test_every_problem_of_a_cell_is_found_at_once():
    assert len(effects("체럭: 1, 힘: 직업, 이동(옥상); 대상.힘 > 1 → 없는 공식")) == 5


def test_later_cells_read_the_locals_of_earlier_ones():
    prepare, text = parse_effects("위력 = 1D6"), parse_text("위력 {위력}")
    assert check_effects(prepare, BATTLE, read_later=[text]) == []
    after = scope_after(prepare, BATTLE)
    assert (check_text(text, after), effects("위력: -힘", after), after.rolled) == ([], [], True)
    assert_one(check_text(text, BATTLE), "없는 이름")


def test_a_macro_is_checked_in_its_callers_place_and_blamed_once():
    book = names(명중="위력: 1D6, 대상.체럭: -위력")
    alone = check_macro("명중", book)
    assert [each.macro for each in alone] == ["명중"]
    assert effects("위력 = 1; 명중, 명중", replace(BATTLE, names=book)) == alone
    assert len(effects('위력 = 1; 명중; 거절("늦음")', replace(BATTLE, names=book))) == 2


def test_macros_cannot_call_themselves():
    book = names(가="나", 나="1 → 가")
    assert_one(check_macro("가", book), "가, 나")
    assert check_macro("나", book) == check_macro("가", book)


def test_macros_go_32_deep_however_they_branch():
    chain = {f"공식{n}": f"공식{n + 1}, 공식{n + 1}" for n in range(32)}
    scope = Scope(names(**chain, 공식32="힘: 1"))
    assert effects("공식1", scope) == []
    assert_one(effects("공식0", scope), "32단계")


@pytest.mark.parametrize(
    ("check", "source", "said"),
    [
        (check_cost, "소지금: 1D6", "주사위"),
        (check_cost, "소지금: -5", "음수"),
        (check_cost, "약쵸: 2", "‘약초’"),
        (check_cost, "대상.약초: 1", "캐릭터가 냅니다"),
        (check_cost, "전투력: 1", "계산"),
        (check_modifiers, "약초: 1", "스탯"),
    ],
)
def test_a_mistake_in_a_cost_or_modifier(check, source, said):
    assert_one(check(parse_amounts(source), BATTLE), said)
    assert check(parse_amounts("힘: 5, 민첩: 민첩*20%"), BATTLE) == []


def test_facts_follow_macros():
    book = names(벌="대상.체력: -1D4 - 덤, 이동(1층복도), 벌")
    found = facts(parse_effects('덤 = 광기; "{시전자}"; 벌'), book)
    assert found.reads == {(Whom.SELF, book.get("광기")), (Whom.SELF, book.get("이름"))}
    assert found.changes == {(Whom.TARGET, book.get("체력"))}
    assert (found.labels, found.macros, found.locals_read) == ({(Slot.PLACE, "1층 복도")}, {"벌"}, {"덤"})
    assert (found.dice, found.target, found.character) == (True, True, True)


def test_a_reply_that_reads_nothing_of_a_character():
    found = facts(parse_text("{시전자}: {요일}, {레버}"), NAMES)
    assert (found.dice, found.target, found.character) == (False, False, False)


def test_names_that_are_counted_with():
    cell = parse_effects('직업 = "의사" 그리고 나이 = 20 그리고 반 = 대상.반 → 점수: (키)D6')
    assert counted_names(cell) == {"나이", "점수", "키"}
