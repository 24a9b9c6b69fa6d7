"""How a simulated player chooses. It knows what an action is aimed at, and not how strong it is."""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from random import Random

from josagye.features.battles.rules.choices import Option
from josagye.features.battles.rules.field import cell_named, distance, is_full
from josagye.features.battles.rules.moves import Declare
from josagye.features.battles.rules.state import Battle, Fighter
from josagye.features.battles.rules.tables import ItemUse, tables_for
from josagye.formulas import Verb, facts
from josagye.workbook.model import Action, Group, Workbook

_KEEN, _WILLING = 4, 1


class Tactic(StrEnum):
    sensible = "sensible"
    random = "random"


TACTICS = {
    Tactic.sensible: (
        f"적을 겨누는 행동과 쓰러진 아군에게 쓰는 행동을 그 밖의 행동보다 {_KEEN}배 자주 고릅니다. "
        "회복은 체력이 처음의 절반 이하인 아군이 있을 때만 공격만큼 자주, 가장 많이 다친 사람에게 씁니다. "
        "이동은 닿는 적이 없을 때만 가장 가까운 적의 곁으로 합니다. 그 밖의 대상과 대응은 무작위입니다."
    ),
    Tactic.random: "쓸 수 있는 행동과 그 대상, 칸, 대응을 모두 같은 확률로 고릅니다.",
}


class _Purpose(Enum):
    ATTACK = auto()
    REVIVE = auto()
    HEAL = auto()
    MOVE = auto()
    OTHER = auto()


class Players:
    def __init__(self, book: Workbook, kind: str, tactic: Tactic) -> None:
        tables = tables_for(book, kind)
        self._is_sensible = tactic is Tactic.sensible
        self._field, self._health = tables.kind.field, tables.health.name
        self._actions = {name: _purpose(book, action) for name, action in tables.actions.items()}
        self._items = {name: _purpose(book, use) for name, use in tables.item_uses.items()}

    def choose(self, battle: Battle, fighter: str, options: list[Option], random: Random) -> Declare:
        """A pass if nothing is worth doing. Every number is 1."""
        if battle.attack or not self._is_sensible:
            return _at_random(fighter, random.choice(options), random) if options else Declare(fighter)
        purposes = [self._items[each.item] if each.item else self._actions[each.action] for each in options]
        can_attack = _Purpose.ATTACK in purposes
        weights = [self._weight(battle, *pair, can_attack) for pair in zip(options, purposes, strict=True)]
        if not any(weights):
            return Declare(fighter)
        (chosen,) = random.choices(range(len(options)), weights)
        option, numbers = options[chosen], (1,) * len(options[chosen].arguments)
        if purposes[chosen] is _Purpose.HEAL:
            return option.declare(fighter, self._wounded(battle, option.targets)[: option.most], numbers)
        if purposes[chosen] is _Purpose.MOVE:
            cell = self._beside_a_foe(battle, battle.fighter(fighter), option.cells, random)
            return option.declare(fighter, (), numbers, cell)
        return _at_random(fighter, option, random)

    def _weight(self, battle: Battle, option: Option, purpose: _Purpose, can_attack: bool) -> int:
        if purpose is _Purpose.HEAL:
            return _KEEN if self._wounded(battle, option.targets) else 0
        if purpose is _Purpose.MOVE:
            return 0 if can_attack else _KEEN
        return _WILLING if purpose is _Purpose.OTHER else _KEEN

    def _wounded(self, battle: Battle, among: tuple[str, ...]) -> tuple[str, ...]:
        """Allies at half of the 체력 that they entered with, or less. The worst off come first."""
        shares = {
            who.id: who.stats[self._health] / start
            for who in battle.fighters
            if who.id in among and (start := who.entered.stats.get(self._health))
        }
        return tuple(sorted((who for who in shares if shares[who] <= 0.5), key=shares.__getitem__))

    def _beside_a_foe(self, battle: Battle, me: Fighter, cells: Iterable[str], random: Random) -> str:
        field = self._field
        assert field
        foes = [each.cell for each in battle.fighters if each.standing and each.side != me.side]

        def rank(name: str) -> tuple[bool, int, float]:
            cell = cell_named(field, name)
            assert cell
            gap = min((distance(field, cell, foe) for foe in foes), default=0)
            return is_full(field, battle, cell, me), abs(gap - 1), random.random()

        return min(cells, key=rank)


def _at_random(fighter: str, option: Option, random: Random) -> Declare:
    targets = option.targets if option.most else ()
    if len(targets) > option.most:
        targets = tuple(random.sample(targets, option.most))
    cell = random.choice(option.cells) if option.cells else None
    return option.declare(fighter, targets, (1,) * len(option.arguments), cell)


def _purpose(book: Workbook, action: Action) -> _Purpose:
    group = action.targeting.group
    if group is Group.FOES:
        return _Purpose.ATTACK
    if group is Group.FALLEN_ALLIES:
        return _Purpose.REVIVE
    cells = action.item.effects if isinstance(action, ItemUse) else (action.preparation, action.effects)
    found = [facts(cell.tree, book.names) for cell in cells if cell]
    verbs = {verb for each in found for verb in each.verbs}
    if group is Group.CELL:
        return _Purpose.MOVE if Verb.PLACE in verbs else _Purpose.OTHER
    changed = {name.name for each in found for _, name in each.changes}
    return _Purpose.HEAL if Verb.HEAL in verbs or book.health in changed else _Purpose.OTHER
