from fractions import Fraction

import pytest

from josagye.formulas import (
    BadSyntax,
    Declared,
    Fault,
    InBattle,
    Kind,
    Names,
    Scope,
    check_formula,
    parse_formula,
)
from tests.support.formulas import NAMES, World

ANYWHERE = Scope(NAMES, target=True, giver=True, battle=InBattle.MAYBE)

VALUES = {
    "0.1*30": 3,
    "30%": Fraction(3, 10),
    "1/3*3": 1,
    "1,000 + 1": 1001,
    "=1+1": 2,
    "1 +\n2": 3,
    "최소(50,100)": 50,
    "최대(3, 1,000)": 1000,
    "1 + 2*3": 7,
    "(1+2)×3": 9,
    "8÷2÷2": 2,
    "8-2-1": 5,
    "2*-3": -6,
    "--3": 3,
    "５　−　２＊２": 1,
    "1 또는 0 그리고 0": 1,
    "2 그리고 -3": 1,
    "0 또는 0": 0,
    "힘>1그리고 힘<9": 1,
    "1 + 1 = 2 그리고 3": 1,
    "5 <= 힘 <= 6": 1,
    "6 <= 힘 <= 7": 0,
    "3 > 2 > 1": 1,
    "(힘 > 1) * 10": 10,
    "힘 ≥ 5": 1,
    "힘 ≤ 4": 0,
    "힘 ≠ 5": 0,
    "힘 <> 4": 1,
    "힘 != 4": 1,
    "힘 == 5": 1,
    "아님(0)": 1,
    "아님(힘)": 0,
    "최소(3, 1, 2)": 1,
    "최대(3)": 3,
    "절댓값(-2)": 2,
    "내림(-1.5)": -2,
    "올림(-1.5)": -1,
    "반올림(2.5)": 3,
    "반올림(-2.5)": -3,
    "반올림(0)": 0,
    "ROUNDUP(-1.1)": -2,
    "rounddown(-1.9)": -1,
    "Round(1.49)": 1,
    "ABS(MIN(-4, MAX(1, 2)))": 4,
    "IF(AND(1, OR(0, NOT(0))), 7, 8)": 7,
    '만약(낡은 열쇠 >= 1 그리고 진영 = "기사단", 10, 0)': 10,
    "내림(대상.체력 * 30%)": 7,
    "진영 = “기 사 단”": 1,
    '직업 <> "의사"': 0,
    "진영 = 대상.진영": 1,
    '대상 = "도윤"': 1,
    '대상.행동 = ""': 1,
    "낡은열쇠 + 낡 은 열쇠": 2,
    "maxhp + 2층 열쇠 + D급 포션 + [검(+1)]": 0,
    "최대 체력 - 체력": 10,
    "코인": 20,
    "방어": 8,
    "대상.방어": 0,
    "대상.상태.방어": 2,
    "독": 0,
    '부여자.이름 = "나래"': 1,
    '오늘 >= "2027-01-05"': 1,
    '"2027.1.10" > 오늘': 1,
    '시각 < "8:00"': 1,
    '시각 < "10:00"': 1,
    '시각 = "07:30"': 1,
    '"7시" <= 시각 < "24:00"': 1,
    '시각 > "오후 1시"': 0,
    '요일 = "토"': 1,
    '요일 <= "금요일"': 0,
    "합계(아군.체력)": 55,
    "평균(적.민첩)": Fraction(3, 2),
    "인원(적)": 2,
    "합계(일행.체력 > 20)": 1,
    "(" * 32 + "1" + ")" * 32: 1,
    "1 + 1 * -내림(" * 32 + "1" + ")" * 32: 1,
    "+".join("1" * 2000): 2000,
}


@pytest.mark.parametrize("source", VALUES, ids=lambda source: source[:30])
def test_a_formula_is_accepted_and_has_its_value(source):
    assert check_formula(parse_formula(source), ANYWHERE) == []
    value = World().value(source)
    assert (value, type(value)) == (VALUES[source], type(VALUES[source]))


@pytest.mark.parametrize(
    ("source", "faces", "sides", "value"),
    [
        ("D20", [14], [20], 14),
        ("2d6 + 1D4*2", [3, 5, 2], [6, 6, 4], 12),
        ("-1D4", [3], [4], -3),
        ("(힘/2)D6", [1, 2], [6, 6], 3),
        ("1D(방어 + 0.9)", [8], [8], 8),
        ("(1D2)D(1D4)", [2, 3, 1, 3], [2, 4, 3, 3], 4),
        ("0D6 + 1D0 + (-1)D6 + 0.5D6", [], [], 0),
        ("3D1", [], [], 3),
        ("개수(3D6 > 4)", [5, 4, 6], [6, 6, 6], 2),
        ("개수(2 <= 3D6 < 1D8)", [1, 2, 6, 5], [6, 6, 6, 8], 1),
        ("만약(0, 1D4, 1D6)", [2], [6], 2),
        ("0 그리고 1D6", [], [], 0),
        ("OR(1D4, 1D6)", [1], [4], 1),
        ("9 < 1D4 < 1D6", [1, 2], [4, 6], 0),
    ],
)
def test_dice_are_rolled_left_to_right_and_only_when_needed(source, faces, sides, value):
    world = World(*faces)
    assert (world.value(source), world.rolled) == (value, sides)


def test_staffs_names_beat_built_in_ones():
    world = World(names=Names([Declared("체력", Kind.STAT, bounded=True), Declared("최대체력", Kind.STAT)]))
    world.held["하린"]["최대체력"] = 99
    assert world.value("최대 체력") == 99


def test_a_stored_number_is_rounded_toward_minus_infinity():
    assert World().run().number(parse_formula("-7/2")) == -4


def test_the_average_of_nobody_is_zero():
    world = World()
    world.sides = dict.fromkeys(world.sides, ())
    assert world.value("평균(적.체력)") == 0


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1/민첩", "0으로"),
        ("(힘*100)D6", "100개"),
        ("1D(힘*1000000)", "1,000,000면"),
        ("+".join(["100D6"] * 11), "1,000개"),
        ("999999999*999999999", "너무 큽니다"),
        ("1" + "/7" * 200, "소수점"),
        ('만약(1, "글", 0) + 1', "숫자가 아니"),
    ],
)
def test_a_fault_names_its_cause_and_its_cell(source, cause):
    with pytest.raises(Fault, match=cause) as caught:
        World().value(source)
    assert caught.value.source == source


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("", "비어"),
        ("힘 +", "빠졌"),
        ("(힘", "닫히지"),
        ("힘)", "여는 괄호"),
        ('"기사단', "따옴표"),
        ("힘 && 민첩", "그리고"),
        ("힘 % 2", "30%"),
        ("1~6", "1D6"),
        ("{힘}", "중괄호"),
        ("2(힘)", "읽을 수 없"),
        ("반올린(힘)", "‘반올림’"),
        ("만약(1, 2)", "3개"),
        ("내림(1, 2)", "하나만"),
        ("최소()", "비어"),
        ("개수(힘 > 3)", "3D6"),
        ("합계(체력)", "아군.체력"),
        ("인원(힘)", "인원(적)"),
        ("데상.힘", "‘대상’"),
        ("힘 > 3 → 1", "효과 칸"),
        ("피해(대상, 1)", "효과여서"),
        ("9" * 5000, "너무 크"),
        ("(" * 33 + "1" + ")" * 33, "32겹"),
        ("1+" * 6000, "10,000자"),
        ("__import__('os').system", "없습니다"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_syntax_says_what_to_do(source, said):
    with pytest.raises(BadSyntax) as caught:
        parse_formula(source)
    assert said in str(caught.value)
