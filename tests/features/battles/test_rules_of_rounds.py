"""The 전투 tab and the course of a round.

하린 has 50 체력, 힘 5 and 민첩 4; 서아 40, 3 and 8; 도윤 30, 4 and 6; 나래 20, 2 and 6.
"""

import pytest

from josagye.events import Player, Refusal
from josagye.features.battles.rules.lasting import Difference, Differences, lasting, rewards
from josagye.features.battles.rules.moves import (
    Begin,
    Forfeit,
    SetStat,
    StopWaiting,
    TimeIsUp,
    TimeOut,
    Void,
)
from josagye.features.battles.rules.state import Sequel
from tests.features.battles.fights import ROSTER, Fight, action, book_of, enemy, item, opening, stat, status

TEAMS = "하린 서아 / 도윤 나래"
SLAY = action("필살", 효과="피해(대상, 99)")


@pytest.mark.parametrize(
    ("kind", "order"),
    [
        ({}, "하린 서아 도윤 나래"),
        ({"순서": "민첩"}, "서아 도윤 나래 하린"),
        ({"순서": "민첩", "선공": "민첩"}, "도윤 나래 서아 하린"),
        ({"순서": "민첩", "진행": "진영"}, "서아 하린 도윤 나래"),
        ({"순서": "민첩", "순서_갱신": "교대"}, "서아 하린 도윤 나래"),
        ({"선공": "합계(아군.민첩)"}, "하린 서아 도윤 나래"),
        ({"순서": "민첩/100"}, "서아 도윤 나래 하린"),
    ],
)
def test_order(kind, order):
    assert Fight(sides=TEAMS, **kind).order == order.split()


def test_all_of_initiative_is_rolled_and_then_all_of_order_as_named():
    fight = Fight(sides=TEAMS, 선공="1D6", 순서="1D20", dice=[2, 5, 3, 9, 1, 20])
    assert fight.order == ["나래", "도윤", "서아", "하린"]
    assert fight.passes(*fight.order).order == ["나래", "도윤", "서아", "하린"]


def test_each_round_works_the_order_out_again():
    fight = Fight(순서="1D6", 순서_갱신="매 라운드", dice=[6, 1]).do("하린").do("도윤", dice=[1, 6])
    assert fight.awaited == ["도윤"]


def test_rotation_moves_the_first_side_to_the_back():
    fight = Fight(sides="하린 / 서아 / 도윤", 순서_갱신="교대").passes("하린", "서아", "도윤")
    assert fight.order == ["서아", "도윤", "하린"]


def test_in_turns_an_action_is_settled_at_once():
    fight = Fight()
    assert fight.refuses("도윤", "공격") == "not_awaited"
    assert (fight.do("하린", "공 격").stat("도윤"), fight.awaited) == (25, ["도윤"])
    assert fight.refuses(Begin()) == "already_begun"


def test_at_once_all_declare_and_a_later_declaration_replaces_an_earlier():
    fight = Fight(SLAY, 진행="동시").do("하린", "필살").do("하린", "공격")
    assert (fight.stat("도윤"), fight.awaited, fight.told("declared", "replaced")) == (30, ["도윤"], [True])
    assert fight.do("도윤", "공격").health("하린", "도윤") == [46, 25]


def test_by_side_one_declares_after_the_other_and_all_is_settled_together():
    fight = Fight(sides=TEAMS, 진행="진영")
    assert fight.refuses("도윤") == "not_awaited"
    fight.do("하린", "공격", "도윤").do("서아")
    assert (fight.awaited, fight.stat("도윤"), fight.refuses("하린")) == (["도윤", "나래"], 30, "not_awaited")
    assert fight.passes("나래", "도윤").stat("도윤") == 25


def test_lower_priorities_are_settled_first_and_an_item_is_0():
    rows = action("선제", 우선순위=-1), action("방패", "자신", 우선순위=1), item("물약", 효과="체력: 1")
    fight = Fight(*rows, sides=TEAMS, 진행="동시").play(SetStat("도윤", "물약", 1))
    fight.do("하린", "공격", "도윤").do("서아", "방패").do("도윤", "사용", item="물약").do(
        "나래", "선제", "하린"
    )
    assert fight.told("acted", "who") == ["나래", "도윤", "서아", "하린"]


def test_a_secret_declaration_is_told_to_its_player_and_read_by_no_condition_of_another():
    rows = action("간파", 조건='대상.행동 = "공격"'), action("읽기", 효과='"{대상.행동}"')
    assert "간파" in Fight(*rows, 진행="동시").do("도윤", "공격").options("하린")
    fight = Fight(*rows, 진행="동시", 선언="비밀").do("도윤", "공격")
    assert [event.audience for event in fight.events] == [Player("도윤")]
    assert "간파" not in fight.options("하린")
    assert fight.do("하린", "읽기").told("said", "text") == ["공격"]


@pytest.mark.parametrize(("cell", "winners"), [("X", ["하린"]), ("O", [])])
def test_the_fallen_act_only_if_the_kind_says_so(cell, winners):
    fight = Fight(SLAY, 진행="동시", 쓰러져도_행동=cell).do("하린", "필살").do("도윤", "필살")
    assert fight.result == ("last_standing", winners)


def test_nobody_waits_for_one_who_is_down_or_cannot_act():
    rows = SLAY, action("강타", 효과="부여(대상, 기절)"), status("기절", 특성="행동 불가")
    fight = Fight(*rows, sides=TEAMS).do("하린", "필살", "도윤").do("서아", "강타", "나래")
    assert (fight.battle.round, fight.awaited, fight.told("skipped", "who")) == (2, ["하린"], ["나래"])
    assert (fight.refuses("도윤"), fight.refuses("나래")) == ("not_standing", "cannot_act")


@pytest.mark.parametrize("trigger", ["라운드_시작", "라운드_끝"])
def test_the_ending_is_checked_after_a_whole_step_and_none_standing_is_a_draw(trigger):
    fight = Fight(status("붕괴", **{trigger: "라운드 = 2 → 피해(자신, 99)"}), 공통_상태="붕괴")
    fight.passes(*["하린", "도윤"] * (1 if trigger == "라운드_시작" else 2))
    assert fight.result == ("last_standing", [])
    assert fight.refuses("하린") == "over"


def test_the_defeat_condition_is_checked_for_all_sides_at_once():
    assert Fight(패배_조건="체력 < 30").do("하린", "공격").result == ("last_standing", ["하린"])
    fight = Fight(패배_조건="인원(적) > 0")
    assert (fight.result, fight.health("하린", "도윤")) == (("last_standing", []), [50, 30])


@pytest.mark.parametrize(
    ("verdict", "winners"),
    [
        ("", ["하린", "서아"]),
        ("승리", ["하린", "서아"]),
        ("패배", ["도윤", "나래"]),
        ("합계(아군.민첩)", []),  # 4 + 8, and 6 + 6 with the fallen
        ("인원(아군)", ["하린", "서아"]),
        ("민첩", ["도윤", "나래"]),  # 하린's 4, and 나래's 6
    ],
)
def test_the_verdict_after_the_last_round(verdict, winners):
    fight = Fight(SLAY, sides=TEAMS, 라운드=1, 판정=verdict).do("하린", "필살", "도윤").passes("서아", "나래")
    assert fight.result == ("verdict", winners)


def test_when_time_is_up_the_present_round_is_the_last():
    fight = Fight().passes("하린", "도윤", "하린").play(TimeIsUp())
    assert (fight.do("도윤").result, fight.battle.round) == (("verdict", ["하린"]), 2)


def test_the_default_action_is_aimed_at_oneself_or_the_first_possible_target_or_is_a_pass():
    assert Fight(sides=TEAMS, 기본_행동="공격").play(TimeOut()).health("도윤", "나래") == [25, 20]
    heal = action("치유", "아군", 효과="회복(대상, 1)", 횟수=1)
    fight = Fight(heal, sides="하린 서아 / 도윤", 기본_행동="치유").do("하린").play(StopWaiting("서아"))
    assert fight.health("하린", "서아") == [50, 41]
    assert fight.passes("도윤", "하린").play(TimeOut()).told("passed", "who") == ["서아"]
    assert Fight(진행="동시").play(TimeOut()).told("passed", "who") == ["하린", "도윤"]


PRIZES = {"승리_효과": "소지금: 1D6", "패배_효과": "체력 = 1, 소지금: -1D4"}


def test_rewards_run_for_winners_and_then_losers_and_leave_the_fight_as_it_was():
    fight = Fight(SLAY, sides="도윤 / 하린 서아", **PRIZES).do("도윤", "필살", "하린")
    fight.do("서아", "필살", dice=[6, 5, 4])
    assert (fight.stat("도윤"), fight["서아"].money, fight["도윤"].standing) == (0, 10, False)
    assert lasting(fight.book, fight.battle).characters == {
        "하린": Difference({"체력": -50}),
        "도윤": Difference({"체력": -30}),
    }
    assert rewards(fight.book, fight.battle).characters == {
        "하린": Difference(money=6),
        "서아": Difference(money=5),
        "도윤": Difference({"체력": 1}, money=-4),
    }
    fight.play(Void())
    assert lasting(fight.book, fight.battle) == rewards(fight.book, fight.battle) == Differences()


def test_a_draw_a_forfeit_and_practice_run_no_rewards():
    draw = Fight(라운드=1, 판정="1", **PRIZES).passes("하린", "도윤")
    forfeit = Fight(sides=TEAMS, **PRIZES).play(Forfeit("서아"))
    practice = Fight(SLAY, 연습="O", **PRIZES).do("하린", "필살")
    assert (draw.result, forfeit.result) == (("verdict", []), ("forfeit", ["도윤", "나래"]))
    assert [rewards(each.book, each.battle) for each in (draw, forfeit, practice)] == [Differences()] * 3
    assert lasting(practice.book, practice.battle) == Differences()


def test_a_battle_among_the_rewards_is_left_to_the_world_outside():
    fight = Fight(SLAY, enemy("용", 체력=9), 승리_효과="전투(대련, 용)").do("하린", "필살")
    assert fight.battle.sequels == (Sequel("하린", "전투", ("대련", "용")),)


def test_stats_money_and_items_outlast_it_but_not_stats_of_the_battle_or_counted_statuses():
    gain = action(
        "수련", "자신", 효과="힘: 1, 기세: 2, 봉인: 3, 소지금: -4, 물약: 5, 부여(자신, 독)", 하루_횟수=2
    )
    rows = gain, stat("기세", 범위="전투"), stat("봉인", 범위="공용"), item("물약"), status("독", 지속=3)
    fight = Fight(*rows).do("하린", "수련")
    gained = Difference({"힘": 1}, -4, {"물약": 5}, used_today={"수련": 1})
    assert lasting(fight.book, fight.battle) == Differences({"하린": gained}, {"봉인": 3})
    assert fight.battle.version == 7


def test_a_fault_elsewhere_waits_for_the_operators_and_meets_the_same_dice_again():
    fight = Fight(순서="1D6 / (힘 - 4)", dice=[1, 6])
    assert (fight.awaited, fight.told("fault", "cell", "operators")) == ([], ["전투 탭 C2"])
    assert fight.refuses("하린") == fight.refuses(TimeOut()) == "waits_for_operators"
    assert fight.play(SetStat("도윤", "힘", 6)).order == ["도윤", "하린"]


@pytest.mark.parametrize("column", ["선공", "순서", "패배_조건", "판정"])
def test_the_operators_can_have_it_go_on_without_the_failing_cell(column):
    fight = Fight(라운드=1, **{column: "0 / (힘 - 4)"})
    for _ in range(20):
        if not fight.battle.ended:
            fight.play(StopWaiting())
    assert fight.result[0] == "verdict"


def test_a_fault_in_the_rewards_waits_with_nothing_given():
    fight = Fight(SLAY, 승리_효과="소지금: 5", 패배_효과="소지금: 8 / (힘 - 4)").do("하린", "필살")
    assert (fight.battle.ended, rewards(fight.book, fight.battle)) == (False, Differences())
    fight.play(SetStat("도윤", "힘", 8))
    assert [each.money for each in rewards(fight.book, fight.battle).characters.values()] == [5, 2]


@pytest.mark.parametrize(
    ("sides", "refusal"),
    [
        ("하린", "too_few_sides"),
        ("하린 / 하린", "named_twice"),
        ("하린 / 괴물", "unknown_enemy"),
        ("하린 / 나래", "no_health"),
        ("하린 / 서아 / 도윤", "too_many_sides"),
    ],
)
def test_what_cannot_open(sides, refusal):
    with pytest.raises(Refusal, match=refusal):
        opening(book_of(roster=ROSTER.replace("| 20", "| 0"), 판정="승리"), sides)
