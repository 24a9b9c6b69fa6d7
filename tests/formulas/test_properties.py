import math
import random
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from josagye import formulas
from josagye.formulas import BadSyntax, Fault, InBattle, Refused, Scope, describe, facts, parse_formula
from josagye.formulas.writing import written
from tests.support.formulas import World, names

# Each operator with its tightness and its meaning in Python's own exact arithmetic.
OPERATORS = {
    "또는": (1, lambda a, b: bool(a or b)),
    "그리고": (2, lambda a, b: bool(a and b)),
    "<=": (3, lambda a, b: a <= b),
    "<>": (3, lambda a, b: a != b),
    "+": (4, lambda a, b: a + b),
    "-": (4, lambda a, b: a - b),
    "*": (5, lambda a, b: a * b),
    "/": (5, lambda a, b: a / b),
}
FUNCTIONS = {
    "내림": math.floor,
    "올림": math.ceil,
    "절댓값": abs,
    "반올림": lambda a: (Decimal(a.numerator) / a.denominator).quantize(1, ROUND_HALF_UP),
}


def random_formula(chance, depth):
    """Its text with no more brackets than it needs, its value, and how tightly it binds."""
    number = chance.randint(0, 30)
    if depth == 0:
        leaves = [(str(number), number), (f"{number}%", Fraction(number, 100)), (f"{number}.5", number + 0.5)]
        text, value = chance.choice([*leaves, ("힘", 5), ("-대상.힘", -7), ("-2D6", -12)])
        return text, Fraction(value), 9
    left, a, left_binds = random_formula(chance, depth - 1)
    if chance.random() < 0.2:
        name = chance.choice(list(FUNCTIONS))
        return f"{name}({left})", Fraction(FUNCTIONS[name](a)), 9
    right, b, right_binds = random_formula(chance, chance.randrange(depth))
    sign = chance.choice([sign for sign in [*OPERATORS, *"+-*/" * 2] if b or sign != "/"])
    binds, apply = OPERATORS[sign]
    left = f"({left})" if left_binds < binds or left_binds == binds == 3 else left
    right = f"({right})" if right_binds <= binds else right
    return f"{left} {sign} {right}", Fraction(apply(a, b)), binds


def test_formulas_agree_with_exact_arithmetic():
    chance, world = random.Random(13), World()
    for _ in range(500):
        source, expected, _ = random_formula(chance, 4)
        assert world.value(source) == world.value(source, trace=[]) == expected, source
        assert world.value(written(parse_formula(source).root)) == expected, source


SEEDS = (
    '만약(낡은 열쇠 >= 1 그리고 진영 = "기사단", (힘)D6, 1/민첩) + 개수(3D6 > 4) * 합계(적.체력)',
    '"7:00" <= 시각 < "8:00" 또는 아님(오늘 = "2027-01-05") 또는 최소(1,000, 30%)',
    '눈 = 1D20; 눈 > 3 → 일행.체력: -눈, "{눈}{이가}"\n아니면 → 피해(무작위 적, 2), 명중, 부여(대상, 독, 2)',
    '힘 < 9 → 거절("끝"); 옮기기(자신, D3), 전투(레이드,용), 퇴장(자신),\n회복(대상, 1), 초기화(자신, 공격)',
    "{시전자}{은는} {랜덤: 가, {1d6}, 다} {{ {대상.상태.방어 * 2}",
    "소지금: 5, [검(+1)]: 힘 * 2, 약초",
)
SCRAPS = [
    *"()[]{}\"“”',;:.=<>+-*/%\n 0D→\0\ud800²٣＂",
    "아니면",
    "그리고",
    "대상.",
    "적.",
    "999999999",
    "요일",
    "진영",
]
KINDS = {
    "formula": (formulas.parse_formula, formulas.check_formula, formulas.Run.value),
    "effects": (formulas.parse_effects, formulas.check_effects, formulas.Run.perform),
    "text": (formulas.parse_text, formulas.check_text, formulas.Run.fill),
    "cost": (formulas.parse_amounts, formulas.check_cost, formulas.Run.cost),
}
BOOK = names(명중="힘: 1D4")


def goes_through(source, kind):
    """Whether it passed the checker. Anything but the language's own exceptions fails the test."""
    parse, check, run = KINDS[kind]
    try:
        cell = parse(source)
    except BadSyntax as error:
        assert error.problem.message and error.problem.suggestion
        return False
    facts(cell, BOOK)
    if kind != "text":
        describe(cell, BOOK)
    if any(not each.warning for each in check(cell, Scope(BOOK, target=True, battle=InBattle.MAYBE))):
        return False
    with suppress(Fault, Refused):
        run(World(names=BOOK).run(trace=[]), cell)
    return True


def mutated(chance):
    source = chance.choice(SEEDS)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(source) + 1)
        scrap = chance.choice([*SCRAPS, "", chance.choice(SEEDS)[start : start + 9]])
        source = source[:start] + scrap + source[start + chance.choice([0, 0, 1, 4]) :]
    return source


@pytest.mark.parametrize("kind", KINDS)
def test_a_mangled_cell_ends_in_a_message_or_runs(kind):
    chance = random.Random(kind)
    assert sum(goes_through(mutated(chance), kind) for _ in range(1500)) >= 10


@pytest.mark.parametrize(
    "source",
    [
        *(
            scrap * (4000 // len(scrap))
            for scrap in ("-", "(", "{", "{랜덤:", '"{', "[", "1 ", "1,", "d ", "가.", " ", "1D")
        ),
        "1" + " " * 4000 + "가",
        "1" + ",000" * 1000 + "가",
        "1" + "/0" * 2000,
        '"가"<' * 1000 + "1",
        '“가"+' * 1000,
        "1 + 1 * 1D(" * 32 + "1" + ")" * 32,
        "{랜덤:" * 32 + "가" + "}" * 32,
        '"{' * 1000 + '}"' * 1000,
        "0 또는 1 그리고 1 < 1 + 1 * -1D(" * 32 + "1" + ")" * 32,
        "0 또는 1 그리고 1 < 1 + 1 * -만약(1, 1, " * 32 + "1" + ")" * 32,
        "{" + "내림(1+" * 32 + "1" + ")" * 32 + "}",
    ],
    ids=lambda source: source[:8],
)
def test_an_extreme_cell_ends_in_a_message_or_runs(source):
    assert goes_through(source, "effects") is (not source.strip())
    for kind in ("formula", "text", "cost"):
        goes_through(source, kind)
