"""What a fighter may declare. Nothing here changes the battle or rolls a die."""

from collections.abc import Iterable
from typing import NamedTuple

from josagye.community.cell_faults import CellFault, in_cell
from josagye.events import Refusal
from josagye.features.battles.rules import targets
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.field import cell_name, cells_of
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.moves import USE, Declare
from josagye.features.battles.rules.state import Fighter
from josagye.features.battles.rules.tables import ItemUse
from josagye.features.battles.rules.targets import Locals
from josagye.formulas import Declared, Kind
from josagye.formulas.effects import whole
from josagye.workbook.model import Action, Group


class Option(NamedTuple):
    """An action that may be declared now. A pass always may, and is not listed."""

    action: str  # USE for an item
    item: str | None
    targets: tuple[str, ...]  # those possible, as named
    most: int  # how many of them may be named; 0 if it takes no name
    cells: tuple[str, ...]  # those possible, if it takes one
    arguments: tuple[str, ...]  # its numbers. With any, its 조건, 비용 and 사거리 may still refuse it.

    def declare(
        self,
        fighter: str,
        targets: tuple[str, ...] = (),
        numbers: tuple[int, ...] = (),
        cell: str | None = None,
    ) -> Declare:
        return Declare(fighter, self.action, targets, numbers, cell, self.item)


def offered(live: LiveBattle, actor: Fighter) -> list[Action]:
    """The responses to the attack in hand, or else the fighter's other actions and items."""
    tables = live.tables
    if live.battle.attack:
        return tables.open_to(actor, live.battle.attack.declaration.action)
    if not actor.items:
        return tables.open_to(actor)
    items = [tables.item_uses[name] for name in sorted(actor.items) if name in tables.item_uses]
    return tables.open_to(actor) + items


def is_unconditional(action: Action) -> bool:
    """Whether it can be used whenever it has a target. Most can, and then no cell need be tried."""
    limits = action.cooldown or action.uses is not None or action.daily_limit is not None
    return not (limits or action.condition or action.cost or action.reach)


def options_among(live: LiveBattle, actor: Fighter, actions: Iterable[Action]) -> list[Option]:
    return [option for action in actions if (option := option_for(live, actor, action))]


def option_for(live: LiveBattle, actor: Fighter, action: Action) -> Option | None:
    """None if it may not be used now. One whose cells fail may not, and the operators are told."""
    attack = live.battle.attack
    if attack and not action.arguments and is_unconditional(action):
        return Option(action.name, None, (attack.declaration.fighter,), 0, (), ())
    if spent(live, actor, action):
        return None
    try:
        possible, cells = _aims(live, actor, action)
    except CellFault as fault:
        live.tell_fault(actor, fault)
        return None
    if not possible:
        return None
    most = (action.targeting.most or 0) if targets.names_its_targets(action) else 0
    word, item = (USE, action.name) if isinstance(action, ItemUse) else (action.name, None)
    arguments = tuple([argument.name for argument in action.arguments]) if action.arguments else ()
    return Option(word, item, tuple([each.id for each in possible]), most, cells, arguments)


def spent(live: LiveBattle, actor: Fighter, action: Action) -> Refusal | None:
    name = action.name
    if action.cooldown and actor.cooldowns.get(name, 0) >= live.battle.round:
        return Refusal(Refused.COOLING_DOWN, action=name, ready_in=actor.cooldowns[name] + 1)
    if action.uses is not None and actor.uses.get(name, 0) >= action.uses:
        return Refusal(Refused.USED_UP, action=name, limit=action.uses)
    if action.daily_limit is not None and actor.used_today.get(name, 0) >= action.daily_limit:
        return Refusal(Refused.USED_UP_TODAY, action=name, limit=action.daily_limit)
    return None


def forbidden(live: LiveBattle, actor: Fighter, action: Action, named: Locals) -> Refusal | None:
    """By its 비용, or by a 조건 that does not read 대상."""
    if action.condition and not action.condition_reads_target:
        run = live.run(actor, locals=named, shown=False)
        if not in_cell(live.book, action.condition, run.holds):
            return Refusal(Refused.CONDITION, action=action.name)
    if action.cost and (short := lacking(live, actor, cost_of(live, actor, action, named))):
        return Refusal(Refused.CANNOT_PAY, action=action.name, name=short.name)
    return None


def cost_of(live: LiveBattle, actor: Fighter, action: Action, named: Locals) -> dict[Declared, int]:
    if action.cost is None:
        return {}
    return in_cell(live.book, action.cost, live.run(actor, targets.attacker(live), named, shown=False).cost)


def lacking(live: LiveBattle, actor: Fighter, cost: dict[Declared, int]) -> Declared | None:
    for name, amount in cost.items():
        if name.kind in (Kind.STAT, Kind.MONEY):
            held, (low, _) = live.base(actor, live.rule_of(name))
        else:
            held, low = whole(live.read(actor, name, live.run(actor, shown=False))), 0
        if amount and held - amount < (low or 0):
            return name
    return None


def _aims(live: LiveBattle, actor: Fighter, action: Action) -> tuple[list[Fighter], tuple[str, ...]]:
    field = live.kind.field
    if field and action.targeting.group is Group.CELL:
        if action.arguments:
            return [actor], tuple(cell_name(field, cell) for cell in cells_of(field))
        cells = [cell_name(field, cell) for cell in targets.cells_in_reach(live, actor, action, {})]
        if action.condition or action.cost:
            cells = [
                cell for cell in cells if _allows(live, actor, action, targets.locals_of(action, cell=cell))
            ]
        return [actor] if cells else [], tuple(cells)
    if action.arguments or (is_unconditional(action) and not live.tables.traits):
        return targets.group_of(live, actor, action), ()
    return [] if forbidden(live, actor, action, {}) else targets.possible_targets(live, actor, action, {}), ()


def _allows(live: LiveBattle, actor: Fighter, action: Action, named: Locals) -> bool:
    return not forbidden(live, actor, action, named) and bool(
        targets.possible_targets(live, actor, action, named)
    )
