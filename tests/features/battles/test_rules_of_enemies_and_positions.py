"""The 적 and 패턴 tabs, and the field. 하린 has 50 체력 and 힘 5; 서아 40 and 3; 도윤 30 and 4."""

import pytest

from josagye.features.battles.rules.moves import SetCell, SetStat, StopWaiting
from tests.features.battles.fights import Fight, action, enemy, pattern, stat, status

DRAGON = enemy("용", 체력=100, 힘=7)
RAID = "하린 서아 / 용"
WALK = action("이동", "칸", 사거리=2, 효과="옮기기(자신, 칸)")
GRID = {"전장": "4x4", "시작_위치": "A1, B1 / D4"}


def test_an_enemys_cells_beat_bounds_and_formulas_and_blank_ones_take_their_default():
    dragon = enemy("용", 체력="200 * 인원(적) + 힘", 힘="1D6", 위세=3, 스킬="재생")
    stats = stat("체력", 최대=50), stat("위세", 계산="힘*2"), stat("민첩", 기본=2)
    fight = Fight(
        dragon, *stats, status("재생", 라운드_시작='회복(자신, 9), "{최대 체력}"'), sides=RAID, dice=[4]
    )
    assert [fight.stat("용", each) for each in ("체력", "힘", "위세", "민첩")] == [404, 4, 3, 2]
    assert fight.told("said", "text") == ["404"]
    assert fight.play(SetStat("enemy:용", "체력", 120)).passes("하린", "서아").stat("용") == 129


def test_the_same_enemy_named_twice_is_numbered():
    assert Fight(DRAGON, enemy("쥐", 체력=5), sides="하린 / 쥐 용 쥐").order == ["하린", "쥐1", "용", "쥐2"]


def test_an_enemy_picks_a_row_with_one_die_and_then_its_target_with_another():
    rows = pattern("용", "넘기기", 확률=3), pattern("용", "공격", 확률=2, 대사="{대상}{아야}!")
    fight = Fight(DRAGON, *rows, sides=RAID).do("하린").do("서아", dice=[4, 2])
    assert (fight.health("하린", "서아"), fight.told("said", "text")) == ([50, 33], ["서아야!"])
    assert [sides for _, sides in fight.dice.rolled] == [5, 2]
    assert fight.do("하린").do("서아", dice=[3]).told("passed", "who") == ["서아", "용"]


def test_an_enemy_leaves_out_what_it_may_not_use_and_passes_if_nothing_is_left():
    rows = (
        pattern("용", "불꽃"),
        pattern("용", "공격", 조건="그 외", **{"1인 한도": 1}),
        pattern("용", "공격", 조건="체력 < 9"),
    )
    fight = Fight(DRAGON, action("불꽃", 쿨타임=9), *rows, sides="하린 / 용")
    assert [fight.do("하린").told("acted", "action") for _ in range(3)] == [["불꽃"], ["공격"], []]


def test_an_enemy_responds_in_the_same_way():
    attack = action("공격", 준비="위력 = 9", 대응="방어, 회피", 효과="피해(대상, 위력)")
    rows = action("방어", "공격자", 효과="위력: -힘"), action("회피", "공격자", 효과="위력 = 0")
    fight = Fight(attack, *rows, DRAGON, pattern("용", "회피"), pattern("용", "방어"), sides="하린 / 용")
    assert fight.do("하린", "공격", dice=[2]).stat("용") == 98


@pytest.mark.parametrize("flow", ["동시", "진영"])
def test_enemies_pick_before_players_declare_and_are_announced(flow):
    fight = Fight(DRAGON, pattern("용", "공격"), sides=RAID, 진행=flow, 선언="비밀", dice=[2])
    assert (fight.told("enemy_picked", "targets"), fight.stat("서아")) == ([["서아"]], 40)
    assert fight.do("하린").do("서아", dice=[1]).stat("서아") == 33


def test_the_battle_waits_for_enemies_that_the_operators_play():
    fight = Fight(DRAGON, action("불꽃", 사용자="적", 효과="피해(대상, 힘)"), sides=RAID, 적_조종="운영진")
    assert fight.passes("하린", "서아").awaited == ["용"]
    assert fight.do("용", "불꽃", "하린").stat("하린") == 43


def test_a_fault_in_an_enemys_stat_or_pattern_waits_for_the_operators():
    rows = enemy("용", 체력="9 / (인원(적) - 1)"), pattern("용", "공격", 조건="1 / 힘")
    fight = Fight(*rows, sides="하린 / 용")
    assert fight.battle.stall.cell == "적 탭 B2"
    assert fight.play(SetStat("enemy:용", "체력", 9)).do("하린").battle.stall.cell == "패턴 탭 C2"
    assert fight.play(StopWaiting()).awaited == ["하린"]


def test_starting_cells_are_dealt_as_named_and_start_over():
    fight = Fight(sides="하린 서아 나래 / 도윤", **GRID)
    assert [fight.cell(name) for name in fight.order] == ["A1", "B1", "A1", "D4"]


@pytest.mark.parametrize(("diagonal", "text"), [("X", "5 2 4"), ("O", "3 2 4")])
def test_distance(diagonal, text):
    fight = Fight(
        action("보기", 문구="{거리} {가로} {대상.세로}"), sides="하린 서아 / 도윤", 대각선=diagonal, **GRID
    )
    assert fight.do("하린").do("서아", "보기").told("said", "text") == [text]


def test_a_target_beyond_reach_is_refused_when_declared_and_skipped_when_settled():
    rows = (
        WALK,
        action("찌르기", 사거리=1, 효과="피해(대상, 1)"),
        action("회전", "적 전원", 사거리=1, 효과="피해(대상, 1)"),
    )
    fight = Fight(*rows, sides="하린 서아 / 도윤", 진행="동시", 전장=7, 시작_위치="3, 5 / 4")
    fight.do("하린", "이동", cell="1").do("서아").do("도윤", "찌르기", "하린")
    assert fight.told("lost", "reason") == ["no_target"]
    assert fight.refuses("도윤", "찌르기", "하린") == fight.refuses("하린", "찌르기") == "out_of_reach"
    assert fight.passes("하린", "서아").do("도윤", "회전").health("하린", "서아") == [50, 39]


def test_a_cell_must_be_on_the_field_and_in_reach():
    fight = Fight(WALK, **GRID)
    assert fight.options("하린")["이동"].cells == ("A1", "B1", "C1", "A2", "B2", "A3")
    refusals = [fight.refuses("하린", "이동", cell=cell) for cell in ("C2", "E1", None)]
    assert refusals == ["out_of_reach", "bad_cell", "needs_cell"]
    assert fight.do("하린", "이동", cell="b2").cell("하린") == "B2"
    assert fight.play(SetCell("하린", "C4")).cell("하린") == "C4"


def test_moving_off_the_field_or_into_a_cell_full_of_allies_does_nothing():
    push = action("밀기", 효과="옮기기(대상, 대상.가로 + 1, 대상.세로)")
    fight = Fight(WALK, push, sides="하린 서아 / 도윤", 칸_인원=1, **GRID)
    fight.do("하린", "이동", cell="B1").do("서아", "밀기").do("도윤", "밀기", "서아")
    assert [fight.cell(name) for name in fight.order] == ["A1", "C1", "D4"]
    assert fight.refuses(SetCell("하린", "C1")) == "cell_full"
    assert fight.play(SetCell("하린", "D4")).cell("하린") == "D4"


def test_an_enemy_takes_the_cell_nearest_to_its_nearest_foe():
    fight = Fight(WALK, DRAGON, pattern("용", "이동"), sides=RAID, 전장=12, 시작_위치="1, 12 / 8")
    assert fight.passes("하린", "서아").cell("용") == "10"
