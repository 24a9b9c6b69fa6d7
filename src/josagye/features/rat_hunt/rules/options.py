"""What a hunter may do now. The rules are asked, so that this list cannot disagree with them."""

from collections.abc import Iterator
from typing import get_args

from josagye.events import Refusal
from josagye.features.rat_hunt.rules.actions import Action, Attack, Craft, Give, Pass, Turn, UseGear, UseSkill
from josagye.features.rat_hunt.rules.hunt import step
from josagye.features.rat_hunt.rules.state import Equipment, Gear, Hunt, Hunter, Knack, Part


class _Allowed(Exception):
    """Every refusal comes before the first die, so a move that asks for one has been allowed."""


class _NoDice:
    def roll(self, name: str, sides: int) -> int:
        raise _Allowed

    def bound(self, name: str, sides: int) -> int | None:
        return None


def is_legal(hunt: Hunt, action: Action) -> bool:
    try:
        step(hunt, action, _NoDice())
    except Refusal:
        return False
    except _Allowed:
        pass
    return True


def legal_turns(hunt: Hunt) -> list[Turn]:
    """Those of whoever is to move."""
    me = hunt.mover
    return [turn for turn in conceivable_turns(hunt, me) if is_legal(hunt, turn)] if me else []


def conceivable_turns(hunt: Hunt, me: Hunter) -> Iterator[Turn]:
    allies = [hunter.id for hunter in hunt.hunters if hunter is not me]
    yield Attack(me.id)
    match me.skill:
        case "part_break":
            yield from (UseSkill(me.id, me.skill, part=part) for part in get_args(Part))
        case "sleight":
            yield from (UseSkill(me.id, me.skill, knack=knack) for knack in get_args(Knack))
        case _:
            yield UseSkill(me.id, me.skill)
    for to in (None, *(allies if hunt.rules.craft_and_give else ())):
        yield from (Craft(me.id, item, to) for item in (*get_args(Equipment), *get_args(Gear)))
    yield UseGear(me.id)
    if me.gear in ("shield", "orb"):
        yield from (UseGear(me.id, on) for on in ([me.id, *allies] if me.gear == "orb" else allies))
    for ally in allies:
        yield from (Give(me.id, "weapon", ally), Give(me.id, "armour", ally), Give(me.id, "gear", ally))
    yield Pass(me.id)
