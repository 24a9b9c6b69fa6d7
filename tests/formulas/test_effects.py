from fractions import Fraction

import pytest

from josagye.formulas import BadSyntax, Fault, Refused, parse_amounts, parse_effects
from tests.support.formulas import NAMES, World, names

DRAWER = """눈 = 1D20 + 행운
눈 >= 15 → 소지금: 10, 낡은 열쇠: 1, "서랍이 열립니다."
아니면 눈 = 14 → "덜컹입니다."
아니면 → 체력: -1D4, "손을 베었습니다."
"""


@pytest.mark.parametrize(
    ("faces", "held", "said"),
    [
        ([13], (30, 2, 40), "서랍이 열립니다."),
        ([12], (20, 1, 40), "덜컹입니다."),
        ([11, 3], (20, 1, 37), "손을 베었습니다."),
    ],
)
def test_one_line_of_a_chain_runs(faces, held, said):
    world = World(*faces)
    world.do(DRAWER)
    assert tuple(world.held["하린"][name] for name in ("소지금", "낡은 열쇠", "체력")) == held
    assert world.said == [("글", said)]


@pytest.mark.parametrize(
    ("source", "strength"),
    [
        *((f"1 {arrow} 힘: 1", 6) for arrow in ("->", "-->", "=>", "⇒", "→\n")),
        ("1 → 힘: 1; 1 → 힘: 1; 아니면 → 힘: 10", 7),
        ("1 → 힘: 1; 0 → 힘: 1; 아니면 → 힘: 10", 16),
        ("0 → 힘: 1, 힘: 1; 힘: 10", 15),
        ("0 → 힘: 1,\r\n힘: 1", 5),
        ("\n힘: 1,\n힘 = 6 → 힘: 1;;\n", 7),
        ("힘 = 힘 > 3", 1),
        ("힘: 1.9", 6),
        ("힘: -0.1", 4),
        ("힘: -9, 힘: 2", 2),
        ("힘： 1,000", 1005),
        ("반 = 0.5, 반: 0.25, 힘 = 반 * 4", 3),
        ("0 → 덤 = 9; 힘: 덤", 5),
        ("거리 = 3; 힘: 거리", 8),
        ('0 → 결과 = "성공"; 결과 = "성공" → 힘: 1', 5),
        ("", 5),
    ],
)
def test_effects_run_in_order(source, strength):
    world = World()
    world.do(source)
    assert world.held["하린"]["힘"] == strength


def test_a_change_reaches_the_target_or_each_of_the_party_with_one_roll():
    world = World(3)
    world.do("일행.체력: -1D4, 대상.체력 = 1, 대상.상태.방어: -1")
    assert [world.held[who]["체력"] for who in ("하린", "서아", "도윤")] == [37, 12, 1]
    assert (world.held["도윤"]["상태.방어"], world.rolled) == (1, [4])


def test_texts_are_filled_in_when_they_run_and_go_to_their_readers():
    world = World()
    world.do('"{힘}; a, b → c", 힘: 1, 귓속말(“{힘} "쉿"”), 알림("{만약(힘, "예", "아니오")}")')
    assert world.said == [("글", "5; a, b → c"), ("귓속말", '6 "쉿"'), ("알림", "예")]


def test_a_refusal_stops_the_command():
    world = World()
    with pytest.raises(Refused, match="20코인뿐"):
        world.do('소지금 < 30 → 거절("{소지금}코인뿐입니다."); 힘: 1')
    assert world.held["하린"]["힘"] == 5


def test_a_macro_shares_its_callers_locals_but_not_its_chain():
    world = World(names=names(명중="위력 > 99 → 위력 = 0; 맞음 = 위력 / 2"))
    run = world.do("위력 = 5; 1 → 명 중; 아니면 → 맞음 = 0")
    assert run.locals == {"위력": 5, "맞음": Fraction(5, 2)}


def test_each_target_gets_its_own_copy_of_the_locals():
    prepared = World().do("위력 = 10")
    response = prepared.fork("도윤", "하린")
    response.perform(parse_effects("위력: -힘"))
    assert (prepared.locals, response.locals, prepared.nested("하린").locals) == (
        {"위력": 10},
        {"위력": 3},
        {},
    )


def test_a_fault_in_a_macro_names_it():
    with pytest.raises(Fault) as caught:
        World(names=names(나누기="몫 = 1/민첩")).do("나누기")
    assert (caught.value.macro, caught.value.source) == ("나누기", "몫 = 1/민첩")


def test_macros_that_branch_without_end_run_out_of_work():
    padding = " " * 500
    chain = {f"공식{n}": f"공식{n + 1}, 공식{n + 1}{padding}" for n in range(31)}
    with pytest.raises(Fault, match="너무 많"):
        World(names=names(**chain, 공식31="힘: 1")).do("공식0")


@pytest.mark.parametrize(
    ("source", "faces", "performed"),
    [
        ("피해(대상, 힘 * 1.5)", [], ("피해", ["도윤"], [7])),
        ("피해(적 전원, 1D6)", [4], ("피해", ["도윤", "나래"], [4])),
        ("회복(무작위 아군, 1D6)", [2, 5], ("회복", ["서아"], [5])),
        ("부여(부여자, 방어, 1+1)", [], ("부여", ["나래"], ["방어", 2])),
        ("해제(자신, 상태.독)", [], ("해제", ["하린"], ["독"])),
        ("초기화(자신, 공 격)", [], ("초기화", ["하린"], ["공격"])),
        ("퇴장(자신)", [], ("퇴장", ["하린"], [])),
        ("옮기기(자신, 칸)", [], ("옮기기", ["하린"], ["B2"])),
        ("옮기기(자신, d3)", [], ("옮기기", ["하린"], ["D3"])),
        ("옮기기(대상, 가로 + 1, 2)", [], ("옮기기", ["도윤"], [1, 2])),
        ("이동(1층복도)", [], ("이동", ["하린"], ["1층 복도"])),
        ("이동(101)", [], ("이동", ["하린"], ["101"])),
        ("전투(레이드, 용, 쥐, 쥐)", [], ("전투", ["하린"], ["레이드", "용", "쥐", "쥐"])),
    ],
)
def test_the_host_gets_whom_first_and_then_the_arguments_once(source, faces, performed):
    world = World(*faces)
    world.do(source, locals={"칸": "B2"})
    assert (world.performed, len(world.rolled)) == ([performed], len(faces))


def test_an_argument_can_stand_for_the_item_named():
    world = World()
    world.do(
        '아이템 = "낡은 열쇠" → "{아이템}{을를} {아이템 + 0}개", 아이템: -1',
        stand_ins={"아이템": NAMES.get("낡은 열쇠")},
    )
    assert (world.said, world.held["하린"]["낡은 열쇠"]) == ([("글", "낡은 열쇠를 1개")], 0)


def test_a_cost_adds_up_repeats_and_is_never_a_gain():
    run = World().run(locals={"금액": 7})
    cost = run.cost(parse_amounts("소지금: 금액, 약초\n코인: 1.5"))
    assert {name.name: amount for name, amount in cost.items()} == {"소지금": 8, "약초": 1}
    assert list(run.amounts(parse_amounts("힘: -힘*30%")).values()) == [-2]
    with pytest.raises(Fault, match="음수"):
        run.cost(parse_amounts("소지금: 5 - 금액"))


@pytest.mark.parametrize(
    ("source", "faces", "text"),
    [
        ("{시전자}{이가} {대상}{을를} 봅니다.", [], "하린이 도윤을 봅니다."),
        ("{부여자}{은는} {부여자}{과와} {부여자}{아야} {대상}{아야}", [], "나래는 나래와 나래야 도윤아"),
        ("{1d100}{으로로} {힘/2}{이가} {-힘/2}", [37], "37로 2가 -3"),
        ("{랜덤: 송어, 1,000원, {1D6}연}{을를}", [3, 4], "4연을"),
        ("{랜덤: 송어}{이가} {{힘}} :}", [], "송어가 {힘} :}"),
        ("{오늘} {시각} {요일}", [], "2027-01-09 07:30 토"),
        ("{글}", [], "{힘} @\u200badmin"),
    ],
)
def test_a_text_is_filled_in(source, faces, text):
    world = World(*faces)
    assert (world.fill(source, locals={"글": "{힘} @admin"}), len(world.rolled)) == (text, len(faces))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("아니면 → 힘: 1", "바로 앞"),
        ("1 → 힘: 1; 아니면 → 힘: 1; 아니면 → 힘: 1", "바로 앞"),
        ("1 → 힘: 1, 아니면 → 힘: 2", "맨 앞"),
        ("눈 = 1D6, 눈 > 3 → 힘: 1", "한 줄에 하나씩"),
        ("힘 + 1", "체력: -1"),
        ("힘 += 1", "쌍점"),
        ("힘 > 3 이면 체력: 1", "화살표"),
        ("힘 > 3 →", "빠졌"),
        ("서랍이 열립니다.", '"글"'),
        ("피헤(대상, 1)", "‘피해’"),
        ("피해(10)", "피해(대상, 10)"),
        ("피해(적, 1)", "적 전원"),
        ("귓속말(안녕)", "따옴표"),
        ('"{힘"', "중괄호"),
        ('"{힘 +}"', "{힘 +}"),
        ('"{랜덤: }"', "고를 것"),
    ],
)
def test_bad_effects_say_what_to_do(source, said):
    with pytest.raises(BadSyntax) as caught:
        parse_effects(source)
    assert said in str(caught.value)
