"""A battle while a move is played on it: its dice, its events, and changes that can be taken back."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from josagye.community.cell_faults import CellFault, in_cell
from josagye.events import Dice
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.reading import FighterRun, Reader
from josagye.features.battles.rules.report import Report, Sums
from josagye.features.battles.rules.state import Battle, Fighter
from josagye.features.battles.rules.tables import StatRule
from josagye.formulas import Budget, Run, Value
from josagye.workbook.model import Located, Workbook

Tree = TypeVar("Tree")
Result = TypeVar("Result")
Other = TypeVar("Other")
Mark = tuple[int, int, int]


class Hit(NamedTuple):
    dealer: str
    cause: str  # an action, an item or a status
    victim: str
    amount: int  # what came off 체력


class LiveBattle(Reader):
    """Without dice it serves queries. `BattleHost` adds the effects."""

    def __init__(
        self, book: Workbook, battle: Battle, dice: Dice | None = None, reports: bool = False
    ) -> None:
        super().__init__(book, battle)
        self.report = Report(reports)
        self.hits: list[Hit] = []
        self.faults: list[CellFault] = []  # kept even where no events are
        self._dice = dice
        self._journal: list[tuple[Battle | Fighter, str, Any]] = []  # with the values that were replaced
        # What is running.
        self.doer = self.cause = ""  # a fighter's id, and an action, status or column: they name the dice
        self.in_status = False
        self.in_on_change = False
        self.in_rewards = False
        self.attacker_in_hand: Fighter | None = None  # before the attack is in the battle's state
        self.reviving: Fighter | None = None  # the target of an action on 쓰러진 아군
        self.nearly_fallen: tuple[str, ...] = ()  # whose 쓰러질 때 has run in this action
        self.falling: tuple[str, ...] = ()  # whose 쓰러질 때 is running
        self.skips_faults = False
        self.health_unchecked = False  # a 보정 or a bound may have brought somebody's 체력 to 0

    def start(self, who: Fighter, cause: str) -> None:
        """Begins an action, or anything else that no other cell has set off."""
        self.doer, self.cause, self.nearly_fallen = who.id, cause, ()

    def run(
        self,
        actor: Fighter,
        target: Fighter | None = None,
        locals: Mapping[str, Value] | None = None,
        *,
        giver: Fighter | None = None,
        budget: Budget | None = None,
        shown: bool = True,
        label: str = "",
    ) -> FighterRun:
        """`label` is for the sum of a cell that is one formula."""
        names, trace = self.book.names, None
        if shown and self.report.is_on:
            trace = Sums(self.report, actor, self.tables.health.secrecy, label)
        return Run(self, names, actor, target=target, giver=giver, locals=locals, trace=trace, budget=budget)

    def fork(self, run: FighterRun, actor: Fighter, target: Fighter) -> FighterRun:
        """With a copy of the locals."""
        forked = self.run(actor, target, budget=run.budget)
        forked.locals, forked.sources = run.locals.copy(), run.sources.copy()
        return forked

    def roll(self, sides: int) -> int:
        if self._dice is None:
            return super().roll(sides)
        battle, purpose = self.battle, f"{self.doer}/{self.cause}"
        place = battle.dice_rolled.get(purpose, 0) + 1
        battle.dice_rolled = {**battle.dice_rolled, purpose: place}  # not undone: a die is used only once
        return self._dice.roll(f"{battle.round}/{purpose}/{place}", sides)

    def needed(self, cell: Located[Tree], work: Callable[[Tree], Result], otherwise: Other) -> Result | Other:
        """A cell at whose fault the battle waits, until the operators have it go on with `otherwise`."""
        mark = self.mark()
        try:
            return in_cell(self.book, cell, work)
        except CellFault:
            if not self.skips_faults:
                raise
            self.rewind(mark)
            return otherwise

    def starting_value(self, who: Fighter, rule: StatRule, run: FighterRun | None) -> int:
        """An enemy's stat is settled when first needed, so that its cells may read one another."""
        if not who.enemy or rule.is_shared:
            return super().starting_value(who, rule, run)
        if self.has_own_cell(who, rule):
            own = self.run(who, budget=run.budget if run else None, shown=False)
            value = self.needed(self.tables.enemies[who.enemy].stats[rule.name], own.number, 0)
        elif isinstance(rule.default, int):
            value = rule.default
        else:
            value = self.needed(rule.default, self._nested(who, run).number, 0)
        self.set_starting_value(who, rule, value)
        return value

    def set_starting_value(self, who: Fighter, rule: StatRule, value: int) -> None:
        self.put(who, "stats", {**who.stats, rule.name: value})
        self.put(who, "entered", replace(who.entered, stats={**who.entered.stats, rule.name: value}))

    def put(self, owner: Battle | Fighter, field: str, value: Any) -> None:
        self._journal.append((owner, field, getattr(owner, field)))
        setattr(owner, field, value)

    def mark(self) -> Mark:
        return len(self._journal), len(self.report.events), len(self.hits)

    def rewind(self, mark: Mark, keep_events: bool = False) -> None:
        while len(self._journal) > mark[0]:
            setattr(*self._journal.pop())
        del self.hits[mark[2] :]
        if not keep_events:
            del self.report.events[mark[1] :]

    def forget_marks(self) -> None:
        self._journal.clear()

    def as_they_were(self, mark: Mark) -> tuple[Fighter, ...]:
        """Copies of the fighters who have changed since."""
        copies: dict[str, Fighter] = {}
        for owner, field, value in reversed(self._journal[mark[0] :]):
            if isinstance(owner, Fighter):
                if owner.id not in copies:
                    copies[owner.id] = owner.copy()
                setattr(copies[owner.id], field, value)
        return tuple(copies.values())

    def undo(self, mark: Mark, who: Fighter, what: str, fault: CellFault) -> None:
        self.rewind(mark)
        self.report.tell(Happened.UNDONE, who, what=what)
        self.tell_fault(who, fault)

    def tell_fault(self, who: Fighter | None, fault: CellFault, waits: bool = False) -> None:
        self.faults.append(fault)
        cell = str(fault.where)
        self.report.tell_only("operators", Happened.FAULT, who, cell=cell, message=fault.message, waits=waits)
