"""Kinds of rules that communities run, written as workbooks. Expected values come from the rules."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

from josagye.features.battles.rules import queries
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.moves import Begin, Declare, SetCell, SetStat, TimeIsUp
from josagye.features.battles.rules.opening import Entrant, open_battle
from josagye.features.battles.rules.step import step
from josagye.workbook.reading import InForce, read_workbook
from josagye.workbook.templates.template import Template
from tests.features.battles.fights import NOW, Fight, Script
from tests.features.battles.test_random_battles import NamedDice, legal_move

FOLDER = Path(__file__).parent / "communities"
BATTLES = [
    ("columns_and_costs", "본전투", "석상 / 하린 도윤"),
    ("columns_and_costs", "모의전", "하린 / 도윤 서아"),
    ("columns_and_costs", "난입", "석상 / 하린 도윤 서아"),
    ("roles_on_a_grid", "토벌", "도윤 하린 지호 서아 / 거인"),
    ("luck_and_fumbles", "사냥", "하린 도윤 / 들개"),
    ("luck_and_fumbles", "토벌", "하린 도윤 / 산군"),
    ("the_die_is_the_damage", "습격", "하린 도윤 / 변이체"),
    ("attack_and_reply", "교전", "하린 / 도윤 서아"),
    ("weapons_and_first_strike", "싸움", "하린 / 도윤"),
    ("one_die_for_everything", "결투", "하린 / 도윤"),
    ("flat_armour", "대련", "하린 / 도윤"),
    ("strong_attacks_by_size", "난전", "하린 서아 / 도윤 나래"),
]


@cache
def book_of(name):
    template = Template.read(name, [(FOLDER / f"{name}.md").read_text("utf-8")])
    return read_workbook(template.snapshot, NOW.date(), InForce())


def opening(book, kind, sides, **changes):
    known = {each.name: Entrant.of_row(book, each) for each in book.characters.values()}
    known |= {name: replace(known[name], **fields) for name, fields in changes.items()}
    named = [[known.get(name, name) for name in side.split()] for side in sides.split("/")]
    return open_battle(book, 1, kind, named, NOW)


class CommunityFight(Fight):
    def __init__(self, name, kind, sides, dice=(), **changes):
        self.book, self.dice = book_of(name), Script()
        self.battle = opening(self.book, kind, sides, **changes)
        self.play(Begin(), *dice)


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.md")))
def test_the_check_finds_nothing(name):
    assert not book_of(name).warnings


@pytest.mark.parametrize(("name", "kind", "sides"), BATTLES)
def test_random_play_ends_without_a_fault(name, kind, sides):
    book, random, dice = book_of(name), Random(1), NamedDice(1)
    battle, events = step(book, opening(book, kind, sides), Begin(), dice)
    while not battle.ended:
        who = queries.awaited(book, battle)[0]
        battle, more = step(book, battle, plain_move(random, book, battle, who), dice)
        events += more
    assert Happened.FAULT not in {event.name for event in events}


def plain_move(random, book, battle, who):
    """An action that takes a number gives way to a pass."""
    move = legal_move(random, book, battle, who)
    takes_numbers = {option.action for option in queries.options(book, battle, who) if option.arguments}
    return Declare(who) if move.action in takes_numbers else move


def test_multipliers_stack_and_a_guard_takes_the_blow_that_was_declared_earlier():
    fight = CommunityFight("columns_and_costs", "본전투", "석상 / 하린 도윤")
    fight.do("석상", "내려찍기", "하린").do("하린", "북돋기", "하린")
    fight.do("도윤", "막아서기", "하린", dice=[2])
    assert fight.health("하린", "도윤", "석상") == [60, 46, 86]  # 2 + 12, and 30% of that comes back

    fight.do("석상").do("하린", "불기둥", numbers=(5,)).do("도윤", dice=[5])
    assert fight.stat("석상") == 86 - 26  # floor(15 × 1.3) = 19, and 19 × 1.2 × 1.15 = 26.22

    fight.do("석상")
    assert fight.refuses("하린", "파고들기", numbers=(5,)) == "cannot_pay"  # three columns and a blow
    fight.do("하린", "시한부").do("도윤", "파고들기", numbers=(4,), dice=[1])
    assert (fight.cell("도윤"), fight.stat("석상")) == ("4", 60 - 7)
    assert fight.passes("석상", "하린", "도윤").stat("석상") == 53 - 15


def test_statuses_last_some_attacks_or_one_hit_and_amounts_come_from_stacks_or_damage():
    fight = CommunityFight("columns_and_costs", "본전투", "석상 / 서아")
    fight.do("석상", "내려찍기").do("서아", "벼리기", dice=[6])
    fight.do("석상").do("서아", "흡혈", dice=[2])
    assert fight.health("서아", "석상") == [60 - 18 + 12, 90 - 12]  # 2 + 8, and 1 for each of two stacks
    assert fight.statuses("서아") == {"숨 고르기": 1, "기억": 1, "날": 1, "고양": 1}  # unhurt for a round

    fight.do("석상").do("서아", "쏟아내기").do("석상", "내려찍기").do("서아", "장막", numbers=(2,), dice=[6])
    assert fight.health("서아", "석상") == [54, 78 - 4]
    assert not {"날", "가림"} & set(fight.statuses("서아"))
    assert fight.do("석상").do("서아", "늪").stat("석상", "코스트") == 2


def test_a_practice_has_no_items_lasts_by_its_size_and_goes_to_the_higher_share():
    fight = CommunityFight("columns_and_costs", "모의전", "서아 / 하린 도윤", dice=[9, 1])
    assert fight.refuses("서아", "사용", item="연고") == "refused"
    fight.do("서아", "시들기", "하린").do("하린", "공격", dice=[1]).do("도윤", "치료", "하린", dice=[9, 1])
    assert "시듦" not in fight.statuses("하린")  # it took the place of the healing and its die
    for _ in range(3):
        fight.passes("서아", "하린").do("도윤", dice=[9, 1])
    assert (fight.battle.round, fight.result) == (5, ("last_standing", ["하린", "도윤"]))


def test_volunteers_are_placed_at_random():
    fight = CommunityFight("columns_and_costs", "난입", "석상 / 하린 도윤", dice=[7, 4])
    assert [fight.cell(name) for name in ("석상", "하린", "도윤")] == ["5", "7", "4"]


def test_a_throw_hits_half_the_time_until_it_does_and_an_empty_mind_turns_on_an_ally():
    fight = CommunityFight("roles_on_a_grid", "토벌", "하린 도윤 / 거인")
    fight.play(SetStat("하린", "정신", 30)).play(SetCell("도윤", "C4"))
    fight.do("도윤", "호통").do("하린", "던지기", dice=[51])
    assert fight.stat("하린", "명중") == 50
    fight.do("도윤", "받아내기", dice=[2]).do("하린", "던지기", dice=[50, 70, 2])
    assert fight.stat("거인") == 500 - 9 - 3 * 25
    assert (fight.statuses("하린"), fight.stat("도윤")) == ({"다시 서기": 1, "혼란": 1}, 200 - 120 - 10)


def test_armour_lessens_only_a_single_blow_and_the_fallen_rise_for_mind():
    fight = CommunityFight("roles_on_a_grid", "토벌", "도윤 하린 지호 서아 / 거인")
    fight.do("지호", "이동", cell="E4").do("도윤", "호통")
    assert fight.health("거인", "도윤") == [500 - 9, 200 - 120]  # 3 × 3; taunted, 40 × 4 × 75%

    fight.do("하린", "쇄도", dice=[10])
    assert fight.stat("거인") == 491 - 2 * 25  # floor(10 × 3 × 85%), and 10 is within the 10% to hit again

    fight.passes("서아", "지호").do("도윤", "호통")
    assert fight.statuses("도윤")["뻗음"] == 1
    fight.do("하린", "휩쓸기").do("서아")
    assert fight.stat("거인") == 441 - 9 - 22
    assert (fight.stat("도윤"), fight.stat("도윤", "정신")) == (200, 180)


def test_a_critical_adds_thirty_and_a_fumble_hurts_an_ally_but_still_counts():
    fight = CommunityFight("luck_and_fumbles", "사냥", "하린 도윤 / 들개")
    fight.do("들개", "덮치기").do("하린", "공격")
    defence, attack, monster = [5, 2, 1], [3, 12], [2, 15, 9]
    fight.do("도윤", "방어", dice=[*defence, *attack, *monster])
    assert fight.health("하린", "도윤", "들개") == [110 - 9, 130 - (18 - 9), 40 - (39 - 3)]


def test_a_pair_skill_needs_both_to_name_each_other():
    fight = CommunityFight("luck_and_fumbles", "토벌", "하린 도윤 / 산군", dice=[4])
    fight.do("하린", "합동", "도윤").do("도윤", dice=[1, 4])
    assert fight.stat("산군") == 5000
    fight.do("하린", "합동", "도윤").do("도윤", "합동", "하린", dice=[1, 4])
    assert fight.stat("산군") == 4900


def test_the_die_that_succeeds_is_the_damage():
    fight = CommunityFight("the_die_is_the_damage", "습격", "하린 도윤 / 변이체")
    fight.do("하린", "공격").do("도윤", "공격", dice=[69, 30, 1, 4])
    assert fight.health("변이체", "하린", "도윤") == [200 - 69, 13 - 1, 16 - 4]


def test_each_target_of_an_area_attack_replies_and_it_works_once_a_day():
    fight = CommunityFight("attack_and_reply", "교전", "도윤 서아 / 하린")
    fight.do("하린", "광역", dice=[12]).do("도윤", "방어").do("서아", "반격", dice=[4, 2])
    assert fight.health("도윤", "서아", "하린") == [100 - (20 - 10), 100 - 20, 100 - 7]
    assert fight.passes("서아", "도윤").refuses("하린", "광역") == "used_up_today"


def test_a_worn_weapon_adds_to_the_first_strike():
    fight = CommunityFight("weapons_and_first_strike", "싸움", "하린 / 도윤", 하린={"worn": ("각목",)})
    fight.do("하린", "공격", dice=[4]).do("도윤", "반격", dice=[1])
    assert fight.health("도윤", "하린") == [30 - (3 + 2 + 4), 30 - (4 + 1)]


def test_a_failed_skill_has_no_cooldown_and_a_critical_one_doubles():
    fight = CommunityFight("one_die_for_everything", "결투", "하린 / 도윤")
    fight.do("하린", "속박", dice=[6]).do("도윤").do("하린", "속박", dice=[1])
    assert (fight.stat("도윤"), fight.awaited, fight.battle.round) == (30, ["하린"], 3)
    assert fight.refuses("하린", "속박") == "cooling_down"
    assert fight.play(TimeIsUp()).passes("하린", "도윤").result == ("verdict", ["하린"])


def test_defence_comes_off_a_blow_that_is_not_evaded():
    fight = CommunityFight("flat_armour", "대련", "하린 / 도윤")
    fight.do("하린", "공격", dice=[2, 3, 4]).do("도윤", "공격", dice=[3, 4])
    assert fight.health("도윤", "하린") == [30 - (6 + 4 - 3), 30]


def test_strong_attacks_follow_the_size_of_the_battle():
    assert (
        CommunityFight("strong_attacks_by_size", "난전", "하린 / 도윤").refuses("하린", "강공")
        == "condition_fails"
    )
    fight = CommunityFight("strong_attacks_by_size", "난전", "하린 서아 / 도윤 나래")
    for _ in range(2):
        fight.do("하린", "강공", "도윤", dice=[3, 4]).passes("서아", "도윤", "나래")
    assert fight.stat("도윤") == 50 - 2 * 12
    assert fight.refuses("하린", "강공", "도윤") == "condition_fails"
