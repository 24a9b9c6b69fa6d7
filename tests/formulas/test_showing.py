import pytest

from josagye.formulas import describe, parse_amounts, parse_effects, parse_formula
from tests.support.formulas import NAMES, World


@pytest.mark.parametrize(
    ("source", "faces", "shown"),
    [
        ("1D20 + 힘*2", [14], "1D20(14) + 힘(5)×2 = 24"),
        ("(2d6 - 대상.힘) / 2", [3, 5], "(2D6(3+5) - 대상.힘(7))÷2 = 0"),
        ("1D100 <= 힘*5", [35], "1D100(35) ≤ 힘(5)×5 → 거짓"),
        ("2 * 만약(힘 > 3, 1D4 + 1, 1D6)", [2], "2×(1D4(2) + 1) = 6"),
        ("힘 > 3 또는 1D6 > 3", [], "힘(5) > 3 → 참"),
        ("개수(3D6 > 4) + 인원(적)", [5, 1, 6], "개수(3D6(5, 1, 6) > 4) + 인원(적)(2) = 4"),
    ],
)
def test_a_trace_shows_the_sum(source, faces, shown):
    trace = []
    World(*faces).value(source, trace=trace)
    assert [str(working) for working in trace] == [shown]


def test_a_fraction_in_a_sum_keeps_its_decimals():
    trace = []
    World().do("반 = 힘/2; 체력: 반*2; 약초: 1", trace=trace)
    assert [(each.label, str(each)) for each in trace] == [("반", "힘(5)÷2 = 2"), ("체력", "반(2.5)×2 = 5")]


@pytest.mark.parametrize(
    ("source", "everyone", "owner"),
    [
        ("체력: 1D6 + 힘", True, True),
        ("체력: 1D6 + 이성", False, True),
        ("체력: 대상.이성", False, False),
        ("체력: 합계(아군.이성)", False, False),
        ("체력: 만약(광기 > 3, 1, 2)", False, False),
        ("가 = 광기; 나 = 가 + 1; 나: 1; 체력: 나", False, False),
        ("가 = 광기; 가 = 1; 체력: 가", True, True),
        ("광기: 1D6", False, False),
    ],
)
def test_a_sum_that_uses_a_hidden_stat_is_hidden(source, everyone, owner):
    trace = []
    World().do(source, trace=trace)
    assert (trace[-1].visible_to(None), trace[-1].visible_to("하린")) == (everyone, owner)


@pytest.mark.parametrize(
    ("cell", "description"),
    [
        (parse_formula("1d20+힘*2"), "1D20 + 힘×2"),
        (parse_formula("내림(대상.체력 * 30%) + 1"), "((대상의 체력×30%)의 내림) + 1"),
        (parse_formula("5 <= 눈 < 7 또는 약초"), "눈이 5 이상 7 미만 또는 약초가 0 이외"),
        (parse_formula('만약(진영 = "기사단", 10, 광기)'), '진영이 "기사단"이면 10, 아니면 비공개 값'),
        (parse_formula("개수(3D6 > 4)"), "3D6에서 4 초과인 눈의 개수"),
        (parse_formula("최대(1, 합계(아군.체력))"), "1, (아군 전원의 체력 합계) 중 가장 큰 값"),
        (parse_amounts("소지금: 5, 약초"), "소지금 5, 약초 1"),
        (
            parse_effects(
                '눈 = 1D20; 눈 <= 5 → "비밀"; 아니면 → 체력: -1D4, 광기: 1, 부여(대상, 독, 2); 알림("쉿")'
            ),
            "눈을 1D20으로 정함\n눈이 5 이하면 변화 없음\n아니면 체력 1D4 감소, 대상에게 독 부여(2라운드)",
        ),
        (
            parse_effects("피해(적 전원, 힘*2), 이동(교실), 명중"),
            "적 전원에게 (힘×2) 피해, 교실로 이동, 공식 ‘명중’ 적용",
        ),
    ],
)
def test_the_rulebook_reads_as_korean_and_keeps_secrets(cell, description):
    assert describe(cell, NAMES) == description
