"""Any move followed by its undo restores the state exactly, apart from the journal and the kept die."""

import random
from copy import deepcopy

import pytest

from josagye.features.sauvemoi.records import DAYS, DUELS

SKILLS = ("체력교환", "체력동조", "고정피해", "주사위교환", "반사", "자가회복")
HANDLES = {"하린": "harin", "도윤": "doyun"}
SETTINGS = """
schedule.first_day = 2027-01-04
map.cells = 1
duel.reaction_seconds = {}
"""


def everything(night):
    """The printed state and the stored one."""
    printed = night.state
    with night.sandbox.referee.context(night.sandbox.now, write=False) as context:
        duel = deepcopy(context.records.need(DUELS, "duel-1").state)
        cells = context.records.need(DAYS, "2027-01-04").cells
        return printed, duel, dict(context.people.characters), cells


def random_move(chance, duel):
    """A script line that may or may not be legal now."""
    if chance.random() < 0.25 or not duel.waiting_for:
        return f"{chance.choice(list(HANDLES.values()))} dm: [스킬]"
    mover = HANDLES[chance.choice(duel.waiting_for).name]
    if duel.phase == "initiative":
        return f"{mover}: [선공]"
    words = ["공격"] * 5 + ["공격포기"] if duel.phase == "attack" else ["방어", "반격"] * 3 + ["방어포기"]
    return f"{mover}: [{chance.choice([*words, *words, '도주'])}]"


def open_night(club, chance, seed):
    def row(name, faction):
        stats = ",".join(str(chance.randint(1, 6)) for _ in range(3))
        return (
            f"{name},{HANDLES[name]},{faction},{stats},{chance.choice(SKILLS)},{chance.choice([15, 90, 160])}"
        )

    night = club(
        SETTINGS.format(chance.choice([0, 60])), [row("하린", "기사단"), row("도윤", "마법사단")], seed
    )
    night.do("clock 2027-01-04 12:00\nharin dm: [배치/1 하린]\ndoyun dm: [배치/1 도윤]")
    night.do(f"gm dm: [수정/하린/보호막/{chance.choice([0, 40])}]\nclock 2027-01-04 21:00")
    return night


@pytest.mark.parametrize("seed", range(25))
def test_a_move_and_its_undo_leave_no_trace(club, seed):
    chance = random.Random(seed)
    night, undone = open_night(club, chance, seed), 0
    while (duel := everything(night)[1]).phase != "ended":
        if not duel.waiting_for and chance.random() < 0.5:
            night.do("wait 60")
            continue
        if duel.options and duel.waiting_for[0].die is None:
            night.do(f"{HANDLES[duel.waiting_for[0].name]}: [D50]")
        before, move = everything(night), random_move(chance, duel)
        night.do(move)
        after = everything(night)
        if after == before:
            continue
        if not after[1].waiting_for and chance.random() < 0.5:
            night.do("wait 120")  # what followed from the move goes too
        night.do(f"gm dm: [되돌리기/{chance.choice(list(HANDLES))}]")
        assert everything(night) == before, move
        night.do(move)
        assert everything(night) == after, "the same move must meet the same dice"
        undone += 1
    assert undone >= 2
