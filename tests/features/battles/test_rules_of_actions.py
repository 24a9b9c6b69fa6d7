"""The 행동 tab. 하린 has 50 체력 and 힘 5; 서아 40 and 3; 도윤 30 and 4; 나래 20 and 2."""

from datetime import timedelta

import pytest

from josagye.features.battles.rules.moves import Declare, GiveStatus, SetStat, TimeOut
from josagye.features.battles.rules.opening import Entrant
from josagye.features.battles.rules.state import Belongings
from tests.features.battles.fights import NOW, Fight, action, item, stat, status

TEAMS = "하린 서아 / 도윤 나래"
ALONE = "하린 / 서아 도윤 나래"
SLAY = action("필살", 효과="피해(대상, 99)")
STRIKE = {"준비": '위력 = 힘*2 + 1D20; "위력 {위력}"', "대응": "방어, 반격", "효과": "피해(대상, 위력)"}
RESPONSES = (
    action("방어", "공격자", 효과="위력: -(힘 + 1D10)"),
    action("반격", "공격자", 효과="피해(대상, 99)"),
)


@pytest.mark.parametrize(
    ("aim", "named", "dice", "hit"),
    [
        ("자신", "", [], "하린"),
        ("아군", "", [], "하린"),
        ("아군 전원", "", [], "하린"),
        ("적", "나래", [], "나래"),
        ("적 2", "나래 서아", [], "나래 서아"),
        ("적 2", "나래 나래", [], "나래"),
        ("적 전원", "", [], "서아 도윤 나래"),
        ("무작위 적", "", [2], "도윤"),
        ("무작위 적 3", "", [2, 2], "도윤 나래 서아"),
    ],
)
def test_targets(aim, named, dice, hit):
    fight = Fight(action("지목", aim, 문구="{대상}"), sides=ALONE).do(
        "하린", "지목", *named.split(), dice=dice
    )
    assert fight.told("said", "text") == hit.split()


def test_declarations_that_are_refused():
    fight = Fight(
        action("방어", "공격자"), action("비기", 사용자="스킬"), action("포효", 사용자="적"), sides=TEAMS
    )
    assert fight.refuses("하린", "공격") == "needs_target"
    assert fight.refuses("하린", "공격", "서아") == "bad_target"
    assert fight.refuses("하린", "공격", "도윤", "나래") == "too_many_targets"
    assert fight.refuses("하린", "공격", "도윤", numbers=(1,)) == "bad_numbers"
    assert fight.refuses("하린", "방어") == "only_a_response"
    assert {fight.refuses("하린", name, "도윤") for name in ("비기", "포효", "춤")} == {"unknown_action"}
    assert fight.refuses(Declare("구경꾼")) == "not_in_battle"
    assert list(fight.options("하린")) == ["공격"]


def test_a_skill_is_for_those_who_list_it_and_an_action_for_the_kinds_that_have_it():
    harin = Entrant("하린", "하린", Belongings({"체력": 9}), skills=("비 기",))
    roster = "명단\n이름|아이디|체력|힘\n도윤|doyun|30|4\n\n다른 전투\n전투|진행\n난전|동시"
    rows = action("비기", 사용자="스킬", 전투="대련"), action("난타", 전투="난전")
    assert list(Fight(*rows, roster=roster, entrants={"하린": harin}).options("하린")) == ["공격", "비기"]


def test_preparation_runs_once_and_each_target_has_a_copy_of_its_locals():
    sweep = action(
        "휩쓸기", "적 전원", 준비="위력 = 1D6", 효과='위력: 1, 피해(대상, 위력), "끝"', 문구="{대상} {위력}"
    )
    fight = Fight(sweep, sides=TEAMS).do("하린", "휩쓸기", dice=[4])
    assert fight.health("도윤", "나래") == [25, 15]
    assert fight.told("said", "text") == ["도윤 5", "끝", "나래 5", "끝"]
    assert fight.told("sum", "shown")[0] == "1D6(4) = 4"


def test_number_arguments_are_read_by_the_condition_the_cost_and_the_effects():
    fight = Fight(action("고육지책/{양}", 조건="양 <> 7", 비용="체력: 양", 효과="피해(대상, 양*2)"))
    assert fight.refuses("하린", "고육지책", numbers=(7,)) == "condition_fails"
    assert fight.refuses("하린", "고육지책", numbers=(51,)) == "cannot_pay"
    assert fight.do("하린", "고육지책", numbers=(6,)).health("하린", "도윤") == [44, 18]


def test_a_condition_that_reads_the_target_narrows_the_targets():
    weak = {"조건": "대상.체력 < 35 그리고 소지금 = 10", "비용": "소지금: 1", "효과": "피해(대상, 1)"}
    fight = Fight(action("처형", **weak), action("학살", "적 전원", **weak), sides=ALONE)
    assert fight.options("하린")["처형"].targets == ("도윤", "나래")
    assert fight.refuses("하린", "처형", "서아") == "bad_target"
    assert fight.do("하린", "학살").health("서아", "도윤", "나래") == [40, 29, 19]


def test_a_cooldown_of_2_used_in_round_1_is_refused_through_round_3():
    fight = Fight(action("독침", 쿨타임=2), action("집중", "자신", 효과="초기화(자신, 독침)")).do(
        "하린", "독침"
    )
    for _ in (2, 3):
        assert fight.do("도윤").refuses("하린", "독침") == "cooling_down"
        fight.do("하린")
    fight.do("도윤").do("하린", "독침").do("도윤").do("하린", "집중").do("도윤")
    assert "독침" in fight.options("하린")


def test_uses_in_a_battle_and_in_a_day():
    harin = Entrant("하린", "하린", Belongings({"체력": 9}, used_today={"기도": 1}))
    fight = Fight(action("비기", 횟수=1), action("기도", 하루_횟수=2), entrants={"하린": harin})
    fight.do("하린", "비기").do("도윤", "비기").do("하린", "기도").do("도윤")
    assert (fight.refuses("하린", "비기"), fight.refuses("하린", "기도")) == ("used_up", "used_up_today")
    assert fight.do("하린", "기도", at=NOW + timedelta(hours=3)).told("acted", "action") == ["기도"]


@pytest.mark.parametrize(
    ("first", "reason"),
    [("부여(대상, 기절)", "cannot_act"), ("대상.소지금: -8", "cannot_pay"), ("퇴장(자신)", "no_target")],
)
def test_a_lost_action_costs_nothing(first, reason):
    rows = (
        action("방해", 효과=first),
        action("비기", 비용="소지금: 3, 힘: 1", 횟수=1),
        status("기절", 특성="행동 불가"),
    )
    fight = Fight(*rows, sides="하린 서아 / 도윤", 진행="동시")
    fight.do("하린", "방해").do("서아").do("도윤", "비기", "하린")
    assert (fight.told("lost", "reason"), fight.stat("도윤", "힘"), fight["도윤"].uses) == ([reason], 4, {})


def test_a_random_target_is_picked_before_the_preparation_and_one_who_has_fallen_since_is_skipped():
    storm = action("폭풍", "무작위 적 2", 준비="피해(적 전원, 1D20)", 효과="피해(대상, 1)")
    fight = Fight(storm, sides=ALONE).do("하린", "폭풍", dice=[3, 1, 20])
    assert (fight.health("서아", "도윤", "나래"), fight.told("targeted", "who")) == ([19, 10, 0], ["서아"])


def test_the_attack_is_told_first_and_each_response_weakens_its_own_copy_of_the_blow():
    fight = Fight(action("공격", "적 2", **STRIKE), *RESPONSES, sides=TEAMS)
    fight.do("하린", "공격", "도윤", "나래", dice=[7])
    assert (fight.told("said", "text"), fight.awaited) == (["위력 17"], ["도윤", "나래"])
    assert (fight.refuses("도윤", "공격", "하린"), fight.refuses("서아")) == ("must_respond", "not_awaited")
    assert fight.do("나래", "반격").do("나래", "방어").health("도윤", "나래") == [30, 20]
    assert fight.do("도윤", "방어", dice=[10, 1]).health("도윤", "나래") == [27, 6]
    assert fight.awaited == ["서아"]


def test_the_blow_lands_though_the_response_fells_the_attacker():
    fight = Fight(action("공격", **STRIKE), *RESPONSES).do("하린", "공격", dice=[1]).do("도윤", "반격")
    assert (fight.health("하린", "도윤"), fight.result) == ([0, 19], ("last_standing", ["도윤"]))


def test_a_target_may_pass_and_makes_no_response_if_it_cannot_act_or_has_none():
    guard = action("방어", "공격자", 조건="힘 > 2", 효과="위력 = 0")
    attack = action("공격", "적 전원", **STRIKE | {"대응": "방어"})
    fight = Fight(attack, guard, status("기절", 특성="행동 불가"), sides=ALONE).play(
        GiveStatus("도윤", "기절")
    )
    assert fight.do("하린", "공격", dice=[1]).awaited == ["서아"]
    assert fight.do("서아").health("서아", "도윤", "나래") == [29, 19, 9]


def test_the_default_action_may_be_a_response_and_there_are_none_outside_turns():
    rows = action("공격", **STRIKE), *RESPONSES
    assert Fight(*rows, 기본_행동="방어").do("하린", "공격", dice=[1]).play(TimeOut(), 2).stat("도윤") == 25
    assert Fight(*rows, 진행="동시").do("하린", "공격").do("도윤", dice=[1]).stat("도윤") == 19


def test_locals_stay_exact_while_a_response_is_awaited():
    attack = action(
        "공격", 준비='몫 = 1/3, 말 = "가:나", 날 = 요일', 대응="방어", 효과='피해(대상, 몫*30), "{말} {날}"'
    )
    fight = Fight(attack, action("방어", "공격자")).do("하린", "공격").do("도윤", "방어")
    assert (fight.stat("도윤"), fight.told("said", "text")) == (20, ["가:나 화"])


def test_an_action_that_meets_a_fault_is_undone_with_its_cost_and_the_battle_goes_on():
    fight = Fight(action("실수", 비용="소지금: 3", 쿨타임=5, 효과="피해(대상, 9); 피해(대상, 1/(힘-5))"))
    fight.do("하린", "실수")
    assert (fight.stat("도윤"), fight["하린"].money, fight["하린"].cooldowns) == (30, 10, {})
    assert (fight.told("fault", "cell", "operators"), fight.awaited) == (["행동 탭 C3"], ["도윤"])
    assert not fight.told("changed", "name")


def test_a_fault_after_the_responses_undoes_the_preparation_too_but_no_correction():
    attack = action("공격", 비용="소지금: 3", 준비="체력: -1", 대응="방어", 효과="피해(대상, 1/(힘-5))")
    fight = Fight(attack, action("방어", "공격자", 비용="소지금: 1")).do("하린", "공격")
    fight.play(SetStat("하린", "민첩", 9)).do("도윤", "방어")
    assert (fight["하린"].money, fight["도윤"].money, fight.stat("하린"), fight.stat("하린", "민첩")) == (
        10,
        10,
        50,
        9,
    )


def test_a_response_that_meets_a_fault_is_undone_alone():
    guard = action("방어", "공격자", 비용="소지금: 1", 효과="위력 = 0; 위력 = 1/(힘-4)")
    fight = (
        Fight(action("공격", **STRIKE | {"대응": "방어"}), guard)
        .do("하린", "공격", dice=[1])
        .do("도윤", "방어")
    )
    assert (fight.stat("도윤"), fight["도윤"].money, fight.told("undone", "what")) == (19, 10, ["방어"])


def test_a_fault_in_a_condition_costs_not_even_the_turn():
    fight = Fight(action("실수", 조건="1/(힘-5)")).do("하린", "실수")
    assert (fight.awaited, fight.told("fault", "waits", "operators")) == (["하린"], [False])


def test_staff_may_refuse_in_their_own_words():
    rows = [action("기도", 비용="소지금: 1", 준비='거절("안 됩니다.")')]
    assert Fight(*rows).refuses("하린", "기도") == "refused"
    fight = Fight(*rows, 진행="동시").do("하린", "기도").do("도윤")
    assert (fight.told("lost", "text"), fight["하린"].money) == (["안 됩니다."], 10)


def test_an_item_is_spent_and_aimed_as_its_row_allows():
    rows = item("물약", 대상="아군", 스탯="체력", 수치=5), item("폭탄", 대상="누구나", 효과="피해(대상, 7)")
    fight = Fight(*rows, sides=TEAMS).play(SetStat("하린", "물약", 2)).play(SetStat("서아", "폭탄", 1))
    assert fight.refuses("하린", "사용", "도윤", item="물약") == "bad_target"
    assert fight.refuses("하린", "사용", item="폭탄") == "unusable_item"
    fight.do("하린", "사용", item="물약").do("서아", "사용", "나래", item="폭탄")
    assert (fight.health("하린", "나래"), fight["하린"].items, fight["서아"].items) == (
        [55, 13],
        {"물약": 1},
        {},
    )


def test_healing_stands_up_only_the_target_of_an_action_on_the_fallen_who_acts_from_the_next_round():
    rows = SLAY, action("부활", "쓰러진 아군", 효과="회복(대상, 5)"), status("가호", 보정="힘: 1")
    fight = Fight(*rows, action("동귀", 효과="피해(대상, 99), 회복(대상, 5)"), sides=TEAMS, 공통_상태="가호")
    assert "부활" not in fight.options("하린")
    assert fight.do("하린", "동귀", "나래").do("서아").stat("나래") == 0
    fight.do("도윤", "부활")
    assert (fight.stat("나래"), fight.battle.round, fight.statuses("나래")) == (5, 2, {"가호": 1})
    assert fight.passes("하린", "서아", "도윤").awaited == ["나래"]


def test_whom_is_resolved_first_and_the_amount_is_worked_out_once():
    rain = action("비", "자신", 효과="피해(무작위 적, 1D20); 피해(적 전원, 1D6)")
    assert Fight(rain, sides=ALONE).do("하린", "비", dice=[2, 10, 3]).health("서아", "도윤", "나래") == [
        37,
        17,
        17,
    ]


def test_what_formulas_read_of_the_battle():
    text = "{라운드} {행동} {대상.행동}. {합계(적.체력)} {평균(적.힘)} {인원(적)} {오늘} {시각}"
    rows = action("보기", 문구=text), action("도주", "자신", 효과="퇴장(자신)")
    fight = Fight(*rows, sides="서아 도윤 나래 / 하린").do("서아", "도주").do("도윤", "공격").do("나래")
    assert fight.do("하린", "보기", "도윤").told("said", "text") == ["1 보기 공격. 50 3 2 2027-01-05 21:00"]
    assert (
        fight.passes("도윤", "나래").do("하린", "보기", "도윤").told("said", "text")[0].startswith("2 보기 .")
    )
    assert (fight.stat("서아"), fight["서아"].has_fallen) == (40, False)


def test_stats_stop_at_their_bounds_and_run_their_reaction_which_sets_off_no_other():
    rows = (
        stat("힘", 최대="민첩*2", 변할_때="체력: 힘 - 이전"),
        stat("체력", 변할_때="소지금: 1"),
        stat("위세", 계산="힘*2"),
    )
    fight = Fight(action("수련", "자신", 효과="힘: 9"), *rows).do("하린", "수련")
    assert [fight.stat("하린", each) for each in ("힘", "위세", "체력")] + [fight["하린"].money] == [
        8,
        16,
        53,
        10,
    ]
    assert fight.refuses(SetStat("하린", "힘", 9)) == "out_of_bounds"
    assert fight.refuses(SetStat("하린", "위세", 1)) == "cannot_set"


def test_an_operator_fells_and_stands_up_by_setting_health():
    fight = Fight(sides=TEAMS).play(SetStat("하린", "체력", 0))
    assert fight.awaited == ["서아"]
    assert fight.play(SetStat("하린", "체력", 3))["하린"].standing
    assert fight.play(SetStat("도윤", "체력", 0)).play(SetStat("나래", "체력", 0)).result[1] == [
        "하린",
        "서아",
    ]


def test_a_die_is_bound_to_its_place_in_the_action_whatever_the_target():
    rows = action("공격", 효과="피해(대상, 1D6); 피해(대상, 1D6)"), status("가호", 피격_시="피해량: 0*1D6")
    fight = Fight(*rows, sides=TEAMS).play(GiveStatus("나래", "가호"))
    before = fight.battle
    assert fight.do("하린", "공격", "도윤", dice=[2, 5]).stat("도윤") == 23
    fight.battle = before
    assert fight.do("하린", "공격", "나래", dice=[1, 1]).stat("나래") == 13
