"""Whom and where an action can be aimed at. Whatever works out a cell may raise CellFault."""

from collections.abc import Mapping, Sequence

from josagye.community.cell_faults import in_cell
from josagye.features.battles.rules.field import cells_of, distance
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.state import Fighter
from josagye.features.battles.rules.statuses import giver_by_trait
from josagye.features.battles.rules.tables import ItemUse
from josagye.formulas import Value
from josagye.workbook.model import Action, Aim, Group, Position, Trait

Locals = Mapping[str, Value]


def locals_of(action: Action, numbers: Sequence[int] = (), cell: str | None = None) -> Locals:
    named: dict[str, Value] = {}
    if numbers:
        named = {argument.name: number for argument, number in zip(action.arguments, numbers, strict=True)}
    if cell:
        named["칸"] = int(cell) if cell.isdigit() else cell
    return named


def names_its_targets(action: Action) -> bool:
    aim = action.targeting
    return aim.most is not None and not aim.is_random and aim.group in _NAMED


def attacker(live: LiveBattle) -> Fighter | None:
    attack = live.battle.attack
    return live.fighters[attack.declaration.fighter] if attack else live.attacker_in_hand


def group_of(live: LiveBattle, actor: Fighter, action: Action) -> list[Fighter]:
    """As named, and before 사거리, 조건 and 도발."""
    group = action.targeting.group
    if group is Group.FOES:
        return live.foes(actor)
    if group is Group.ATTACKER:
        return [attacker(live) or actor]
    if group is Group.ALLIES:
        if isinstance(action, ItemUse) and action.item.aim is Aim.ANYONE:
            return [each for each in live.battle.fighters if each.standing]
        return live.allies(actor)
    if group is Group.FALLEN_ALLIES:
        return [each for each in live.battle.side(actor.side) if each.has_fallen]
    return [actor]


def taunter(live: LiveBattle, actor: Fighter, action: Action) -> Fighter | None:
    if actor.statuses and action.targeting.group is Group.FOES and action.targeting.most == 1:
        return giver_by_trait(live, actor, Trait.TAUNTED)
    return None


def stand_in(live: LiveBattle, actor: Fighter, target: Fighter) -> Fighter:
    """Whoever covers the target, or else the target."""
    if not target.statuses or target.side == actor.side:
        return target
    cover = giver_by_trait(live, target, Trait.COVERED)
    return target if cover is None or cover is actor else cover


def possible_targets(live: LiveBattle, actor: Fighter, action: Action, named: Locals) -> list[Fighter]:
    forced = taunter(live, actor, action)
    return narrowed(live, actor, action, named, [forced] if forced else group_of(live, actor, action))


def narrowed(
    live: LiveBattle, actor: Fighter, action: Action, named: Locals, among: list[Fighter]
) -> list[Fighter]:
    """By 사거리, and by a 조건 that reads 대상."""
    if action.reach:
        among = in_reach(live, actor, action, named, among)
    if action.condition_reads_target and action.condition:
        runs = ((each, live.run(actor, each, named, shown=False)) for each in among)
        among = [each for each, run in runs if in_cell(live.book, action.condition, run.holds)]
    return among


def in_reach(
    live: LiveBattle, actor: Fighter, action: Action, named: Locals, among: list[Fighter]
) -> list[Fighter]:
    most, field = reach(live, actor, action, named), live.kind.field
    return [each for each in among if most is None or distance(field, actor.cell, each.cell) <= most]


def reach(live: LiveBattle, actor: Fighter, action: Action, named: Locals) -> int | None:
    if not (action.reach and live.kind.field):
        return None
    return in_cell(live.book, action.reach, live.run(actor, attacker(live), named, shown=False).number)


def cells_in_reach(live: LiveBattle, actor: Fighter, action: Action, named: Locals) -> list[Position]:
    most, field = reach(live, actor, action, named), live.kind.field
    cells = cells_of(field) if field else ()
    return [cell for cell in cells if most is None or distance(field, actor.cell, cell) <= most]


def is_still_possible(
    live: LiveBattle, actor: Fighter, action: Action, named: Locals, target: Fighter
) -> bool:
    """Once the action has been paid for, when its 조건 may no longer hold for that very reason."""
    group = action.targeting.group
    if group in _NAMED and not (target.has_fallen if group is Group.FALLEN_ALLIES else target.standing):
        return False
    return not action.reach or bool(in_reach(live, actor, action, named, [target]))


def draw(live: LiveBattle, among: list[Fighter], most: int) -> list[Fighter]:
    """Each with one die over those left, and none if one is left."""
    left = list(among)
    return [left.pop(live.roll(len(left)) - 1 if len(left) > 1 else 0) for _ in range(min(most, len(left)))]


_NAMED = (Group.FOES, Group.ALLIES, Group.FALLEN_ALLIES)
