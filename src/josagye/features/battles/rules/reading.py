"""What formulas read of a battle: stats with their 계산, 보정 and bounds, and the built-in names."""

from collections.abc import Sequence

from josagye.community.cell_faults import in_cell
from josagye.features.battles.rules.field import distance
from josagye.features.battles.rules.moves import PASS
from josagye.features.battles.rules.state import Battle, Fighter
from josagye.features.battles.rules.tables import Number, StatRule, tables_for
from josagye.formulas import Channel, Declared, Fault, Kind, Run, Value, Verb, Weekday, Whom, names
from josagye.text import fold
from josagye.workbook.model import Located, Workbook

FighterRun = Run[Fighter]
Bounds = tuple[int | None, int | None]

_ONLY_READS = "이 칸에서는 값을 읽을 수만 있습니다."


class Reader:
    """The host of cells that only read. Whatever works out a formula may raise CellFault."""

    def __init__(self, book: Workbook, battle: Battle) -> None:
        self.book = book
        self.battle = battle
        self.tables = tables_for(book, battle.kind)
        self.kind = self.tables.kind
        self.fighters = {fighter.id: fighter for fighter in battle.fighters}
        self.sums_include_fallen = False
        self._reading_worn = False

    def stat(self, who: Fighter, rule: StatRule, run: FighterRun | None = None) -> int:
        """As formulas read it."""
        if rule.computed and not self.has_own_cell(who, rule):
            value = self.number(who, rule.computed, run)
        else:
            value = self.stored(who, rule, run)
        if who.statuses or who.worn:
            value += self.modifier(who, rule, run)
        if rule.minimum is None and rule.maximum is None:
            return value
        return within(value, self.bounds(who, rule, run))

    def stored(self, who: Fighter, rule: StatRule, run: FighterRun | None = None) -> int:
        if rule is self.tables.money:
            return who.money
        value = (self.battle.shared if rule.is_shared else who.stats).get(rule.name)
        return self.starting_value(who, rule, run) if value is None else value

    def starting_value(self, who: Fighter, rule: StatRule, run: FighterRun | None) -> int:
        return self.number(who, rule.default, run)

    def base(self, who: Fighter, rule: StatRule, run: FighterRun | None = None) -> tuple[int, Bounds]:
        """What an effect changes, without any 보정, and how far. A debt stands, even beyond its bound."""
        value = self.stored(who, rule, run)
        low, high = self.bounds(who, rule, run)
        if rule is self.tables.health and low is not None and (who.statuses or who.worn):
            low -= max(self.modifier(who, rule, run), 0)  # or a 보정 on 체력 could never be worn down
        return value if rule is self.tables.money else within(value, (low, high)), (low, high)

    def bounds(self, who: Fighter, rule: StatRule, run: FighterRun | None = None) -> Bounds:
        low, high = rule.minimum, rule.maximum
        if isinstance(low, Located):
            low = self.number(who, low, run)
        if not (who.enemy and self.has_own_cell(who, rule)):
            return low, self.number(who, high, run) if isinstance(high, Located) else high
        start = self._own_value(who, rule, run)
        low = None if low is None else min(low, start)
        if rule.maximum is None:
            return low, None
        if rule is self.tables.health:
            return low, start
        high = self.number(who, rule.maximum, run)
        return low, high if start <= high else None

    def has_own_cell(self, who: Fighter, rule: StatRule) -> bool:
        return bool(who.enemy and not rule.is_shared and rule.name in self.tables.enemies[who.enemy].stats)

    def modifier(self, who: Fighter, rule: StatRule, run: FighterRun | None) -> int:
        total = 0
        for held in who.statuses:
            total += held.modifiers.get(rule.name, 0) * held.stacks
        if not who.worn or self._reading_worn:  # so that `힘: 힘*10%` does not feed on itself
            return total
        self._reading_worn = True
        try:
            for item in who.worn:
                if who.items.get(item) and (cell := self.tables.items[item].modifiers):
                    amounts = in_cell(self.book, cell, self._nested(who, run).amounts)
                    total += sum(amount for name, amount in amounts.items() if name.name == rule.name)
        finally:
            self._reading_worn = False
        return total

    def number(self, who: Fighter, cell: Number, run: FighterRun | None) -> int:
        return cell if isinstance(cell, int) else in_cell(self.book, cell, self._nested(who, run).number)

    def rule_of(self, name: Declared) -> StatRule:
        """For a stat or money."""
        return self.tables.stats.get(name.name) or self.tables.money

    def can_act(self, who: Fighter) -> bool:
        if not who.standing or who.acts_from > self.battle.round:
            return False
        disabling = self.tables.disabling
        return not (disabling and any(held.name in disabling for held in who.statuses))

    def is_automatic(self, who: Fighter) -> bool:
        return who.enemy is not None and not self.kind.operators_play_enemies

    def allies(self, who: Fighter) -> list[Fighter]:
        return [each for each in self.battle.fighters if each.standing and each.side == who.side]

    def foes(self, who: Fighter) -> list[Fighter]:
        return [each for each in self.battle.fighters if each.standing and each.side != who.side]

    # The formulas' Host.

    def read(self, who: Fighter, name: Declared, run: FighterRun) -> Value:
        kind = name.kind
        if kind is Kind.STAT:
            return self.stat(who, self.tables.stats[name.name], run)
        if kind is Kind.STATUS:
            held = who.status(name.name)
            return held.stacks if held else 0
        if kind is Kind.BUILT_IN:
            return self._built_in(who, name, run)
        if kind is Kind.MAXIMUM:
            rule = self.rule_of(name)
            own = self.has_own_cell(who, rule)
            return self._own_value(who, rule, run) if own else self.number(who, rule.maximum or 0, run)
        if kind is Kind.COLUMN:
            return who.texts.get(fold(name.name), "")
        return who.money if kind is Kind.MONEY else who.items.get(name.name, 0)

    def members(self, group: Whom, run: FighterRun) -> Sequence[Fighter]:
        if self.sums_include_fallen and not run.is_counting:
            present = (each for each in self.battle.fighters if not each.has_left)
            return [each for each in present if (each.side != run.actor.side) == (group is Whom.FOES)]
        return self.foes(run.actor) if group is Whom.FOES else self.allies(run.actor)

    def add(self, who: Fighter, name: Declared, amount: int, run: FighterRun) -> None:
        raise Fault(_ONLY_READS)

    def set(self, who: Fighter, name: Declared, value: int, run: FighterRun) -> None:
        raise Fault(_ONLY_READS)

    def roll(self, sides: int) -> int:
        raise Fault(_ONLY_READS)

    def say(self, channel: Channel, text: str, run: FighterRun) -> None:
        raise Fault(_ONLY_READS)

    def perform(
        self, verb: Verb, whom: Sequence[Fighter], arguments: Sequence[Value], run: FighterRun
    ) -> None:
        raise Fault(_ONLY_READS)

    def _nested(self, who: Fighter, run: FighterRun | None) -> FighterRun:
        return Run(self, self.book.names, who, budget=run.budget if run else None)

    def _own_value(self, who: Fighter, rule: StatRule, run: FighterRun | None) -> int:
        start = who.entered.stats.get(rule.name)
        return self.stored(who, rule, run) if start is None else start

    def _built_in(self, who: Fighter, name: Declared, run: FighterRun) -> Value:
        battle = self.battle
        if name.name == names.NAME.name:
            return who.name
        if name.name == names.ROUND.name:
            return battle.round
        if name.name == names.ACTION.name:  # a secret declaration is not yet in `last_action`
            if who.declared and who is run.actor:
                return "" if who.declared.action == PASS else who.declared.action
            return who.last_action
        if name.name == names.DISTANCE.name:
            other = run.target if who is run.actor and run.target else who
            return distance(self.kind.field, run.actor.cell, other.cell)
        if name in (names.COLUMN, names.ROW):
            return who.cell[name == names.ROW] if who.cell else 0
        others: dict[Declared, Value] = {
            names.FACTION: who.faction,
            names.PLACE: who.place,
            names.TODAY: battle.today,
            names.CLOCK: battle.now.time(),
            names.WEEKDAY: Weekday(battle.today.weekday()),
        }
        return others[name]


def within(value: int, bounds: Bounds) -> int:
    low, high = bounds
    if high is not None and value > high:
        value = high
    return low if low is not None and value < low else value
