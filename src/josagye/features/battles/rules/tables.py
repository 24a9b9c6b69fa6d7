"""What one kind of battle needs of a workbook, by the names as declared. Built once for each version."""

import math
from dataclasses import dataclass
from functools import lru_cache

from josagye.features.battles.rules.moves import USE, Declare
from josagye.features.battles.rules.state import Fighter
from josagye.formulas import Amounts, Effects, Formula, Names, Secrecy, constant, tree
from josagye.text import fold
from josagye.workbook.model import (
    Action,
    Aim,
    Extent,
    Group,
    Item,
    Located,
    Stat,
    Targeting,
    Trait,
    User,
    Workbook,
)

Number = int | Located[Formula]  # a cell that is only a number is not worked out again and again

_GROUPS = {Aim.SELF: Group.SELF, Aim.ALLY: Group.ALLIES, Aim.FOE: Group.FOES, Aim.ANYONE: Group.ALLIES}


@dataclass(frozen=True, slots=True)
class StatRule:
    name: str
    default: Number
    minimum: Number | None
    maximum: Number | None
    computed: Located[Formula] | None
    on_change: Located[Effects] | None
    secrecy: Secrecy
    is_shared: bool
    outlasts_battle: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemUse(Action):
    """Using an item is an action that costs one of it."""

    item: Item


class Tables:
    def __init__(self, book: Workbook, kind: str) -> None:
        self.kind = book.battles[fold(kind)]
        self.stats = {stat.name: _stat_rule(stat) for stat in book.stats.values()}
        self.health = self.stats[book.stats[fold(book.health)].name]
        self.money = _stat_rule(book.money)
        self.statuses = {status.name: status for status in book.statuses.values()}
        self.traits = {trait for each in self.statuses.values() for trait in each.traits}
        self.triggers = {trigger for each in self.statuses.values() for trigger in each.triggers}
        self.disabling = {name for name, each in self.statuses.items() if Trait.CANNOT_ACT in each.traits}
        self.enemies = {enemy.name: enemy for enemy in book.enemies.values()}
        self.items = {item.name: item for item in book.items.values()}
        self.item_uses = {item.name: _item_use(item) for item in book.items.values() if item.is_usable}
        self.actions = {
            action.name: action
            for action in book.actions.values()
            if (not action.battles or self.kind.name in action.battles)
            and (self.kind.field or action.targeting.group is not Group.CELL)
        }
        self.responses = {
            name for name, each in self.actions.items() if each.targeting.group is Group.ATTACKER
        }

        self._open_to: dict[tuple[bool, tuple[str, ...], str | None], list[Action]] = {}

    def open_to(self, fighter: Fighter, attack: str | None = None) -> list[Action]:
        """Their responses to this attack, or else their other actions."""
        key = fighter.enemy is None, fighter.skills, attack
        if key not in self._open_to:
            others = (name for name in self.actions if name not in self.responses)
            actions = (
                self.actions.get(name) for name in (self.actions[attack].responses if attack else others)
            )
            self._open_to[key] = [action for action in actions if action and self.has(fighter, action)]
        return self._open_to[key]

    def action_of(self, declaration: Declare) -> Action:
        """Of one that has been checked, and is no pass."""
        return self.item_uses[declaration.item] if declaration.item else self.actions[declaration.action]

    def has(self, fighter: Fighter, action: Action) -> bool:
        if action.user is User.SKILLED:
            return action.name in fighter.skills
        return action.user is User.EVERYONE or fighter.enemy is not None


def tables_for(book: Workbook, kind: str) -> Tables:
    built = _built_for(book.names)
    if kind not in built:
        built[kind] = Tables(book, kind)
    return built[kind]


def declaration_of(
    fighter: Fighter,
    action: Action,
    targets: tuple[str, ...] = (),
    numbers: tuple[int, ...] = (),
    cell: str | None = None,
) -> Declare:
    if isinstance(action, ItemUse):
        return Declare(fighter.id, USE, targets, item=action.name)
    return Declare(fighter.id, action.name, targets, numbers, cell)


@lru_cache(maxsize=16)
def _built_for(names: Names) -> dict[str, Tables]:
    """A workbook cannot be hashed, but its Names are its own."""
    return {}


def _stat_rule(stat: Stat) -> StatRule:
    return StatRule(
        stat.name,
        _number(stat.default) or 0,
        _number(stat.minimum),
        _number(stat.maximum),
        stat.computed,
        stat.on_change,
        stat.secrecy,
        is_shared=stat.extent is Extent.SHARED,
        outlasts_battle=stat.extent is not Extent.BATTLE,
    )


def _number(cell: Located[Formula] | None) -> Number | None:
    value = constant(cell.tree) if cell else None
    return cell if value is None else math.floor(value)


def _item_use(item: Item) -> ItemUse:
    one = tree.Change(tree.Name(fold(item.name), item.name), True, tree.Number(1, "1"))
    cost = Located(Amounts(item.name, (one,)), item.where)
    targeting = Targeting(_GROUPS[item.aim])
    return ItemUse(item.name, item.where, targeting, text=item.text, cost=cost, priority=0, item=item)
