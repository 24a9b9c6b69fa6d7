from collections import Counter
from datetime import UTC, datetime

import pytest

from josagye.features.sauvemoi.rules.day import new_day
from josagye.features.sauvemoi.rules.duel_state import Duel, Fighter
from josagye.features.sauvemoi.rules.sheet import Stats, point_budget
from josagye.features.sauvemoi.rules.skills import SKILLS, find_skill

NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)
NAMES = {
    "정보": "보상감지 reward_sight 체력감지 hp_sight 상대감지 foe_sight 소모품탐지 item_sight 정찰 scout",
    "전투": "체력교환 hp_swap 체력동조 equalise 고정피해 fixed_damage 주사위교환 dice_swap 반사 reflect",
    "의료": "보호막 shield 응급치료 first_aid 자가회복 self_heal 수혈 transfusion",
}


@pytest.mark.parametrize(
    ("stats", "die", "total"),
    [
        ((1, 1, 1), 1, 6),
        ((1, 1, 1), 43, 48),
        ((1, 1, 1), 44, 54),
        ((10, 10, 10), 34, 84),
        ((10, 10, 10), 35, 135),
    ],
)
def test_totals_on_either_side_of_a_critical(stats, die, total):
    assert Stats(*stats).total(die).value == total


@pytest.mark.parametrize(
    ("done", "tasks", "points"),
    [(0, None, 10), (4, None, 14), (6, 7, 16), (7, 7, 20), (9, 14, 19), (11, 14, 20), (0, 1, 10), (1, 1, 20)],
)
def test_the_point_budget(done, tasks, points):
    assert point_budget(done, tasks) == points


def test_every_skill_is_found_by_name_code_and_id():
    found = set()
    for group, listing in NAMES.items():
        words = listing.split()
        for number, (name, skill_id) in enumerate(zip(words[::2], words[1::2], strict=True), start=1):
            assert {find_skill(word).id for word in (name, f"{group}{number}", skill_id)} == {skill_id}
            found.add(skill_id)
    assert found == SKILLS.keys()


def test_the_shuffle_keeps_the_mix_and_favours_no_cell():
    rewards = ["기억구슬"] * 3 + ["소모품"] * 5
    days = [new_day(NOON.date(), rewards, f"secret {n}", NOON, NOON) for n in range(2000)]
    assert all(Counter(cell.reward for cell in day.cells) == Counter(rewards) for day in days)
    orbs = Counter(cell.number for day in days for cell in day.cells if cell.reward == "기억구슬")
    # 750 are expected in each cell, with a standard deviation of 22.
    assert all(abs(orbs[number] - 750) < 88 for number in range(1, 9))


@pytest.mark.parametrize(
    ("names", "brief"),
    [
        (("하린", "엘리나"), ["하린", "엘리나"]),
        (("알렉산드라", "크리스토프"), ["알렉…", "크리…"]),
        (("노아 블랙우드", "미라 블랙우드"), ["노아", "미라"]),
        (("노아 블랙우드", "노아 그레이"), ["노아 블랙우드", "노아 그레이"]),
        (("엘리자베스", "엘리오트"), ["엘리자베스", "엘리오트"]),
    ],
)
def test_names_are_cut_only_while_they_stay_apart(names, brief):
    duel = Duel([Fighter(name, name, Stats(5, 3, 2)) for name in names])
    assert [duel.name_of(fighter).shorter[-1] for fighter in duel.fighters] == brief
