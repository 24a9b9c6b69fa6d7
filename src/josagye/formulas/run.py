"""One command's use of the language: who acts, on whom, and its locals."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from josagye.formulas import tree
from josagye.formulas.effects import fill_text, run_effects, whole
from josagye.formulas.evaluator import evaluate
from josagye.formulas.host import Host, Who
from josagye.formulas.limits import MAX_DICE, MAX_WORK
from josagye.formulas.names import Declared, Names
from josagye.formulas.problems import Fault, quoted
from josagye.formulas.queries import unbracketed
from josagye.formulas.trace import Recording, Working
from josagye.formulas.values import Value, exact
from josagye.formulas.vocabulary import GROUPS, PICKED_FROM, Whom
from josagye.formulas.writing import written
from josagye.text import fold

_Cell = TypeVar("_Cell", bound=tree.Cell)
_Result = TypeVar("_Result")


@dataclass(slots=True)
class Budget:
    """What is left to a command, shared by all that it sets off."""

    dice: int = MAX_DICE
    work: int = MAX_WORK


class Run(Generic[Who]):
    """Runs checked cells. Each of `value`, `number`, `holds`, `perform`, `fill`, `amounts` and `cost` may
    raise Fault, and `perform` also Refused; undoing what had been done by then is the host's part.

    Give a list as `trace` to have it filled with the sums.
    """

    def __init__(
        self,
        host: Host[Who],
        names: Names,
        actor: Who,
        *,
        target: Who | None = None,
        giver: Who | None = None,
        locals: Mapping[str, Value] | None = None,
        stand_ins: Mapping[str, Declared] | None = None,
        trace: list[Working[Who]] | None = None,
        budget: Budget | None = None,
    ) -> None:
        self.host = host
        self.names = names
        self.actor = actor
        self.target = target
        self.giver = giver
        self.locals = {fold(name): value for name, value in locals.items()} if locals else {}
        self.stand_ins = {fold(name): each for name, each in stand_ins.items()} if stand_ins else {}
        self.trace = trace
        self.budget = budget or Budget()
        self.sources: dict[str, tuple[tuple[Who, Declared], ...]] = {}  # what went into each local, if traced
        self.recording: Recording[Who] | None = None
        self.member: Who | None = None  # whose turn it is within 합계 or 평균
        self.is_counting = False  # the host is asked for members by 인원, which a 판정 tells from a sum

    def nested(
        self,
        actor: Who,
        *,
        target: Who | None = None,
        giver: Who | None = None,
        locals: Mapping[str, Value] | None = None,
    ) -> Run[Who]:
        """For a cell that this one sets off (a 계산, 변할 때, a status): own locals, the same budget."""
        return Run(
            self.host, self.names, actor, target=target, giver=giver, locals=locals, budget=self.budget
        )

    def fork(self, actor: Who, target: Who | None) -> Run[Who]:
        """With a copy of the locals, and the same trace: for each target of an action."""
        run = self.nested(actor, target=target, giver=self.giver)
        run.locals, run.sources = dict(self.locals), dict(self.sources)
        run.stand_ins, run.trace = self.stand_ins, self.trace
        return run

    def value(self, formula: tree.Formula) -> Value:
        return self._within(formula, lambda cell, run: run.work_out(cell.root, ""))

    def number(self, formula: tree.Formula) -> int:
        """Rounded down, as it would be stored."""
        return self._within(formula, lambda cell, run: whole(run.work_out(cell.root, "")))

    def holds(self, condition: tree.Formula) -> bool:
        return self._within(condition, lambda cell, run: bool(exact(run.work_out(cell.root, "조건"))))

    def perform(self, effects: tree.Effects, macro: str | None = None) -> None:
        self._within(effects, run_effects, macro)

    def fill(self, text: tree.Text) -> str:
        return self._within(text, fill_text)

    def amounts(self, amounts: tree.Amounts) -> dict[Declared, int]:
        """A 보정, each entry rounded down and repeated names added up. Nothing is changed."""
        return self._within(amounts, _amounts)

    def cost(self, cost: tree.Amounts) -> dict[Declared, int]:
        """As `amounts`, but a cost below 0 is a Fault, since paying it would be a gain."""
        return self._within(cost, _cost)

    def _within(
        self, cell: _Cell, work: Callable[[_Cell, Run[Who]], _Result], macro: str | None = None
    ) -> _Result:
        try:
            self.budget.work -= len(cell.source) + 1
            if self.budget.work < 0:
                raise Fault("한 번에 계산할 것이 너무 많습니다.")
            try:
                return work(cell, self)
            except RecursionError:
                raise Fault("식과 공식이 너무 깊이 이어집니다.") from None
        except Fault as fault:
            if fault.source is None:
                fault.source, fault.macro = cell.source, macro
            raise

    # The rest serves the evaluator and the effects.

    def work_out(self, node: tree.Expr, label: str, changing: Sequence[tuple[Who, Declared]] = ()) -> Value:
        if self.trace is None:
            return evaluate(node, self)
        recording = self.recording = Recording(used=list(changing))
        value = evaluate(node, self)
        if recording.notes:
            is_test = isinstance(unbracketed(node), tree.Comparison | tree.Logic)
            shown = written(node, recording.notes)
            self.trace.append(Working(label, shown, value, is_test, recording.rolled, tuple(recording.used)))
        return value

    def roll(self, sides: int) -> int:
        if sides == 1:
            return 1
        self.budget.dice -= 1
        if self.budget.dice < 0:
            raise Fault(f"주사위는 명령 하나에 {MAX_DICE:,}개까지 굴릴 수 있습니다.")
        return self.host.roll(sides)

    def one(self, whom: Whom) -> Who:
        if whom is Whom.SELF:
            return self.actor
        who = self.target if whom is Whom.TARGET else self.giver if whom is Whom.GIVER else self.member
        if who is None:
            raise Fault(f"{quoted(whom, '이가')} 없습니다.")
        return who

    def everyone(self, whom: Whom) -> Sequence[Who]:
        if whom is Whom.TARGET and self.target is not None:  # by far the commonest
            return (self.target,)
        if whom in GROUPS:
            return tuple(self.host.members(whom, self))
        if whom in PICKED_FROM:
            members = self.host.members(PICKED_FROM[whom], self)
            return (members[self.roll(len(members)) - 1],) if members else ()
        return (self.one(whom),)


def _amounts(amounts: tree.Amounts, run: Run[Who]) -> dict[Declared, int]:
    totals: dict[Declared, int] = {}
    for entry in amounts.entries:
        declared = run.stand_ins.get(entry.name.key) or run.names.of_staff(entry.name.key)
        if declared is None:
            raise Fault(f"{quoted(entry.name.written, '은는')} 없는 이름입니다.")
        totals[declared] = totals.get(declared, 0) + whole(run.work_out(entry.amount, declared.name))
    return totals


def _cost(cost: tree.Amounts, run: Run[Who]) -> dict[Declared, int]:
    totals = _amounts(cost, run)
    for declared, amount in totals.items():
        if amount < 0:
            raise Fault(f"{quoted(declared.name)}의 비용이 음수({amount})가 되었습니다.")
    return totals
