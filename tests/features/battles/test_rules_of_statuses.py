"""Statuses and damage. 하린 has 50 체력 and 힘 5; 서아 40 and 3; 도윤 30 and 4; 나래 20 and 2."""

from datetime import timedelta

import pytest

from josagye.events import Player
from josagye.features.battles.rules.lasting import lasting
from josagye.features.battles.rules.moves import GiveStatus, RemoveStatus, SetStat
from josagye.features.battles.rules.opening import Entrant
from josagye.features.battles.rules.state import Belongings, HeldStatus
from tests.features.battles.fights import NOW, Fight, action, item, stat, status

TEAMS = "하린 서아 / 도윤 나래"


def given(fight, who, *names, giver=None):
    for name in names:
        fight.play(GiveStatus(who, name, giver=giver))
    return fight


@pytest.mark.parametrize(
    ("lasts", "giving", "turns"),
    [
        (1, "부여(자신, 독)", 1),
        (2, "부여(자신, 독)", 3),
        (1, "부여(자신, 독, 3)", 5),
        ("2턴", "부여(자신, 독)", 4),  # the turn in which it is given had begun before
        ("2턴", "부여(대상, 독)", 3),
        ("다음 차례", "부여(자신, 독)", 1),
    ],
)
def test_how_many_turns_pass_before_it_is_gone(lasts, giving, turns):
    fight = Fight(action("걸기", 효과=giving), status("독", 지속=lasts)).do("하린", "걸기")
    for _ in range(turns):
        assert fight.statuses("하린") or fight.statuses("도윤")
        fight.do(*fight.awaited)
    assert not (fight.statuses("하린") or fight.statuses("도윤"))


def test_skipped_turns_count():
    fight = Fight(action("강타", 효과="부여(대상, 기절)"), status("기절", 지속="2턴", 특성="행동 불가"))
    assert fight.do("하린", "강타").do("하린").do("하린").awaited == ["도윤"]
    assert fight.battle.round == 3


@pytest.mark.parametrize(("lasts", "health"), [("다음 차례", 29), ("1턴", 28), ("2턴", 27)])
def test_at_once_a_turn_is_a_round(lasts, health):
    rows = action("걸기", 효과="부여(대상, 독)"), status("독", 지속=lasts, 라운드_끝="피해(자신, 1)")
    fight = Fight(*rows, 진행="동시").do("하린", "걸기").passes("도윤", *["하린", "도윤"] * 4)
    assert fight.stat("도윤") == health


def test_giving_again_adds_a_stack_restarts_it_and_changes_the_giver():
    poison = status("독", 지속=2, 중첩=2, 라운드_끝="피해(자신, 독 * 부여자.힘)")
    fight = Fight(action("걸기", 효과="부여(대상, 독)"), poison, sides="하린 서아 / 도윤")
    assert fight.do("하린", "걸기").passes("서아", "도윤").stat("도윤") == 25
    assert fight.do("하린", "걸기").do("서아", "걸기").do("도윤").stat("도윤") == 19
    assert fight.statuses("도윤") == {"독": 2}


def test_stacks_are_removed_one_by_one_or_all_together():
    rows = (
        action("해독", "자신", 효과="독: -1"),
        action("정화", "자신", 효과="해제(자신, 독)"),
        status("독", 중첩=3),
    )
    fight = given(Fight(*rows), "하린", "독", "독", "독").do("하린", "해독")
    assert fight.statuses("하린") == {"독": 2}
    assert fight.do("도윤").do("하린", "정화").refuses(RemoveStatus("하린", "독")) == "status_not_held"


def test_a_modifier_is_rounded_down_when_given_counts_once_a_stack_and_keeps_within_bounds():
    fight = Fight(status("광기", 중첩=2, 보정="힘: 5, 민첩: -민첩*20%"), stat("힘", 최대=12))
    assert [given(fight, "도윤", "광기").stat("도윤", "힘"), fight.stat("도윤", "민첩")] == [9, 4]
    assert [given(fight, "도윤", "광기").stat("도윤", "힘"), fight.stat("도윤", "민첩")] == [12, 2]
    assert fight.play(RemoveStatus("도윤", "광기")).stat("도윤", "민첩") == 6


def test_a_modifier_on_health_can_be_worn_down_and_its_end_can_fell():
    fight = given(Fight(status("보호막", 보정="체력: 10")), "도윤", "보호막").play(SetStat("하린", "힘", 35))
    assert fight.do("하린", "공격").stat("도윤") == 5
    assert fight.play(RemoveStatus("도윤", "보호막")).result == ("last_standing", ["하린"])


def test_common_passives_come_before_a_fighters_own_and_last_the_whole_battle():
    harin = Entrant(
        "하린", "하린", Belongings({"체력": 9, "힘": 1}, items={"검": 1}), skills=("재생",), worn=("검",)
    )
    rows = status("재생", 지속=1, 라운드_시작="체력 = 체력*2"), status("피로", 라운드_시작="체력: -1")
    fight = Fight(*rows, item("검", 부위="손", 보정="힘: 2"), 공통_상태="피로", entrants={"하린": harin})
    assert fight.passes("하린", "도윤").health("하린", "도윤") == [30, 28]
    assert fight.stat("하린", "힘") == 3


def test_a_timed_status_comes_in_outlasts_the_battle_and_ends_by_the_clock():
    blessed = HeldStatus("축 복", 1, {"힘": 2}, NOW + timedelta(hours=1))
    harin = Entrant("하린", "하린", Belongings({"체력": 9, "힘": 1}, statuses=(blessed,)))
    rows = status("축복", 지속="24시간", 보정="힘: 2"), status("저주", 지속="오늘")
    fight = given(Fight(*rows, entrants={"하린": harin}).do("하린", "공격"), "도윤", "저주")
    assert fight.stat("도윤") == 27
    changed = lasting(fight.book, fight.do("도윤", at=NOW + timedelta(hours=1)).battle).characters
    assert changed["하린"].statuses == {"축복": None}
    assert changed["도윤"].statuses["저주"].until == NOW + timedelta(hours=3)


def test_a_taunt_draws_actions_on_one_foe_without_a_die_while_its_giver_stands():
    rows = action("난사", "무작위 적", 효과="피해(대상, 1)"), action("폭발", "적 전원", 효과="피해(대상, 1)")
    fight = Fight(*rows, status("도발", 특성="도발"), sides="하린 / 서아 도윤 나래")
    given(fight, "하린", "도발", giver="나래")
    for move in (["공격", "도윤"], ["난사"], ["폭발"]):
        fight.do("하린", *move).passes("서아", "도윤", "나래")
    assert fight.health("도윤", "나래") == [29, 13]
    assert fight.play(SetStat("나래", "체력", 0)).do("하린", "공격", "도윤").stat("도윤") == 24


def test_a_cover_takes_the_holders_place_responds_for_them_may_be_hit_twice_and_does_not_chain():
    sweep = action("공격", "적 전원", 준비="위력 = 5", 대응="방어", 효과="피해(대상, 위력)")
    rows = sweep, action("방어", "공격자", 비용="소지금: 1", 효과="위력: -힘"), status("엄호", 특성="엄호")
    fight = given(Fight(*rows, sides="하린 / 서아 도윤 나래"), "나래", "엄호", giver="도윤")
    assert given(fight, "도윤", "엄호", giver="서아").do("하린", "공격").awaited == ["서아", "도윤"]
    fight.do("서아", "방어").do("도윤", "방어")
    assert (fight.health("서아", "도윤", "나래"), fight["서아"].money) == ([36, 29, 20], 9)


def test_a_cover_that_has_fallen_or_an_allys_action_changes_no_target():
    rows = action("난타", "적 전원", 효과="피해(대상, 30)"), action("치유", "아군", 효과="회복(대상, 1)")
    fight = Fight(*rows, status("엄호", 특성="엄호"), sides="도윤 서아 / 하린")
    given(fight, "서아", "엄호", giver="도윤").do("도윤", "치유", "서아").do("서아").do("하린", "난타")
    assert fight.health("도윤", "서아") == [0, 11]


def test_the_damage_path_rounds_down_before_and_after_the_dealers_and_the_victims_statuses():
    rows = (
        status("예리", 공격_시="피해량 = 피해량 * 1.5"),
        status("취약", 피격_시="피해량: 0.5", 피격_후='"{대상} {피해량}"'),
    )
    fight = Fight(action("공격", 효과="피해(대상, 5.9)"), action("헛손질", 효과="피해(대상, 0.9)"), *rows)
    given(given(fight, "하린", "예리"), "도윤", "취약").do("하린", "공격")
    assert (fight.stat("도윤"), fight.told("said", "text")) == (22, ["하린 8"])
    assert not fight.do("도윤").do("하린", "헛손질").told("triggered", "status")


def test_damage_brought_to_nothing_sets_off_nothing_more():
    fight = given(Fight(status("무적", 피격_시="피해량: -9", 피격_후="힘: 1")), "도윤", "무적").do(
        "하린", "공격"
    )
    assert (fight.stat("도윤"), fight.stat("도윤", "힘"), fight.told("blocked", "who")) == (30, 4, ["도윤"])


def test_damage_by_a_status_does_not_echo_and_after_damage_runs_even_at_0():
    thorns = status("가시", 공격_시="피해량 = 99", 피격_시="피해량: -1", 피격_후="피해(대상, 3)")
    fight = Fight(thorns, 공통_상태="가시").do("하린", "공격")
    assert (fight.health("하린", "도윤"), fight.statuses("도윤")) == ([48, 0], {})


def test_falling_runs_at_most_once_an_action():
    rows = action("연타", 효과="피해(대상, 99); 피해(대상, 99)"), action("저주", 효과="대상.체력 = 0")
    fight = Fight(*rows, status("불굴", 쓰러질_때="체력 = 1", 피격_시="힘: 1"), 공통_상태="불굴")
    fight.do("하린", "저주").do("도윤").do("하린", "저주")
    assert (fight.stat("도윤"), fight.stat("도윤", "힘")) == (1, 4)
    assert fight.do("도윤").do("하린", "연타").result == ("last_standing", ["하린"])


def test_statuses_run_once_in_the_order_gained_and_not_once_gone():
    rows = [status(name, 중첩=2, 라운드_끝=f'"{name}"') for name in "가나"]
    fight = Fight(*rows, status("다", 라운드_끝='"다", 해제(자신, 가)'))
    given(fight, "도윤", "나", "다", "가", "나").passes("하린", "도윤")
    assert fight.told("said", "text") == ["나", "다"]


def test_a_status_that_meets_a_fault_is_undone_alone():
    fight = Fight(status("고장", 피격_시="피해량 = 0, 힘: 1, 힘: 1/(힘-5)"))
    given(fight, "도윤", "고장").do("하린", "공격")
    assert (fight.stat("도윤"), fight.stat("도윤", "힘")) == (25, 4)
    assert fight.told("fault", "cell", "operators") == ["상태이상 탭 C2"]


@pytest.mark.parametrize(("secrecy", "audience"), [("본인", Player("하린")), ("비밀", "operators")])
def test_a_hidden_stat_is_in_no_public_sum_even_through_a_response_and_a_status(secrecy, audience):
    attack = action("공격", 준비="위력 = 힘*2, 힘: 1", 대응="방어", 효과="피해(대상, 위력 + 0)")
    rows = (
        attack,
        action("방어", "공격자"),
        status("갑옷", 피격_시="피해량 = 피해량 - 1"),
        stat("힘", 공개=secrecy),
    )
    fight = Fight(*rows, 공통_상태="갑옷").do("하린", "공격")
    assert (fight.told("sum", "value"), fight.told("changed", "value", audience)) == ([], [6])
    fight.do("도윤", "방어")
    assert (fight.told("sum", "value"), fight.told("sum", "value", audience)) == ([], [10, 9])
    assert fight.told("changed", "change") == [-9]


def test_hidden_health_hides_the_damage_but_not_the_fall():
    fight = Fight(action("공격", 효과="피해(대상, 힘*9)"), stat("체력", 공개="비밀")).do("하린", "공격")
    assert (fight.told("sum", "value"), fight.told("changed", "value"), fight.told("fell", "who")) == (
        [],
        [],
        ["도윤"],
    )


def test_two_who_fell_each_other_by_modifiers_do_not_go_on_for_ever():
    grudge = status("원한", 쓰러질_때="해제(자신, 쇠약), 부여(적 전원, 쇠약)")
    fight = Fight(grudge, status("쇠약", 보정="체력: -99"), 공통_상태="원한")
    assert given(fight, "하린", "쇠약").result == ("last_standing", ["도윤"])
