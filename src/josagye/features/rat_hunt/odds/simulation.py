"""Hunts by parties that follow a tactic. A tactic is a list of wishes, and the rules say which is allowed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import get_args

from josagye.events import Dice, Refusal
from josagye.features.rat_hunt.rules.actions import Attack, Craft, Join, Start, Turn, UseGear, UseSkill
from josagye.features.rat_hunt.rules.hunt import step
from josagye.features.rat_hunt.rules.state import Hunt, Hunter, Person, Rules, Skill
from josagye.odds.sampling import TrialDice

Tactic = Callable[[Hunt, Hunter], Iterator[Turn]]

SKILLS: tuple[Skill, ...] = get_args(Skill)
PARTY_SIZES = range(1, len(SKILLS) + 1)


def rush(hunt: Hunt, me: Hunter) -> Iterator[Turn]:
    yield Attack(me.id)


def prepared(hunt: Hunt, me: Hunter) -> Iterator[Turn]:
    """A weapon first, then the skill while it is of use, then plain attacks."""
    if me.skill == "sleight":
        yield UseSkill(me.id, me.skill, knack="damage" if me.weapon else "craft")
    if not me.weapon:
        yield Craft(me.id, "weapon")
    if me.skill == "part_break":
        if "attack" not in hunt.boss.broken:
            yield UseSkill(me.id, me.skill, part="attack")
    elif me.skill == "taunt":
        if len(hunt.living) > 1 and me.hp >= max(hunter.hp for hunter in hunt.living):
            yield UseSkill(me.id, me.skill)
    elif me.skill != "sleight" and not hunt.boss.immunity:
        yield UseSkill(me.id, me.skill)
    yield Attack(me.id)


def teamwork(hunt: Hunt, me: Hunter) -> Iterator[Turn]:
    """As `prepared`, but the best crafter arms the unarmed where the switch allows, and then makes traps."""
    if len(hunt.living) > 1 and me is max(hunt.living, key=lambda hunter: hunter.craft):
        yield UseGear(me.id)
        yield from (
            Craft(me.id, "weapon", ally.id) for ally in hunt.living if ally is not me and not ally.weapon
        )
        if not hunt.traps_used:
            yield Craft(me.id, "trap")
    yield from prepared(hunt, me)


TACTICS: dict[str, Tactic] = {"rush": rush, "prepared": prepared, "teamwork": teamwork}


def finished_hunts(players: int, rules: Rules, tactic: Tactic, seed: int) -> Iterator[Hunt]:
    """Endless. Each party's skills are drawn at random, and nobody brings a reward."""
    seeds = Random(f"hunt|{seed}|{players}")
    party = [Person(str(seat), str(seat), str(seat)) for seat in range(players)]
    while True:
        # A stream for each hunt, so that every switch and tactic meets the same parties and rats.
        random = Random(seeds.getrandbits(64))
        hunt, dice = Hunt(party[0], rules), TrialDice(random)
        for who, skill in zip(party, random.sample(SKILLS, players), strict=True):
            hunt, _ = step(hunt, Join(who, skill), dice)
        hunt, _ = step(hunt, Start(), dice)
        while hunt.mover:
            hunt = _first_allowed(hunt, tactic(hunt, hunt.mover), dice)
        yield hunt


def _first_allowed(hunt: Hunt, wishes: Iterator[Turn], dice: Dice) -> Hunt:
    for wish in wishes:
        with suppress(Refusal):
            return step(hunt, wish, dice)[0]
    raise ValueError("a tactic must end with a move that is always allowed")
