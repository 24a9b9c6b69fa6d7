"""Walking an investigation: which steps anybody could ever take.

It errs towards "could". A value counts as fixed only while nothing that has been reached can change it,
and anything that depends on another value may go either way.
"""

import operator
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from josagye.features.investigation.plan.steps import Step, lines_of, steps_of
from josagye.formulas import Channel, Exact, Kind, Slot, Verb, constant, tree
from josagye.formulas.names import PLACE
from josagye.formulas.queries import unbracketed
from josagye.text import fold
from josagye.workbook.model import Workbook

_COMPARE: dict[str, Callable[[Exact, Exact], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


@dataclass(frozen=True)
class Goal:
    """A place to be in, an item to have, or a stat to change."""

    key: str
    is_place: bool = False


class Walk:
    def __init__(self, book: Workbook) -> None:
        self.book = book
        self.steps = list(steps_of(book))
        self.taken: set[Step] = set()
        # In the order reached, with the first step that did it. None is the roster, or an operator.
        self.reached: dict[Goal, Step | None] = {}
        for who in book.characters.values():
            self.reached |= {Goal(fold(name)): None for name in (*who.items, *who.stats)}
        # Staff will open a closed row, or put people in a place that has none, unless 이동 is the way there.
        results = ((step, goal) for step in self.steps for goal in self.results(step, ever=True))
        self._moved_to = {goal.key for step, goal in results if goal.is_place and goal.key != step.enters}
        for key, place in book.places.items():
            if not place.entry.rows and key not in self._moved_to:
                self.reached[Goal(key, is_place=True)] = None
        self._walk()

    def needs(self, step: Step) -> list[Goal]:
        """What decides whether the step can be taken: its condition, its cost and the guards of 거절."""
        refusals = (line.guard for line in lines_of(self.book, step.effects) if line.guard and refuses(line))
        nodes: list[tree.Node] = [*filter(None, [step.condition]), *refusals]
        nodes += [entry.name for entry in step.cost.entries] if step.cost else []
        return list(dict.fromkeys(goal for node in nodes for goal in self._goals_in(node)))

    def results(self, step: Step, ever: bool = False) -> list[Goal]:
        """With `ever`, also of lines whose guards cannot hold."""
        found = [Goal(step.enters, is_place=True)] if step.enters else [Goal(step.buys)] if step.buys else []
        for line in lines_of(self.book, step.effects, lambda line: ever or self._may_run(line)):
            for effect in line.effects:
                if isinstance(effect, tree.Change) and self._brings(effect):
                    found.append(Goal(self._key(effect.name)))
                elif isinstance(effect, tree.Perform) and effect.verb is Verb.GO:
                    labels = (each for each in effect.arguments if isinstance(each, tree.Label))
                    found += [Goal(each.key, is_place=True) for each in labels if each.slot is Slot.PLACE]
        return list(dict.fromkeys(found))

    def _walk(self) -> None:
        """A step is tried again whenever something that it reads is reached."""
        readers: dict[Goal, list[Step]] = defaultdict(list)
        for step in self.steps:
            guards = (line.guard for line in lines_of(self.book, step.effects) if line.guard)
            read = [*self.needs(step), *(goal for guard in guards for goal in self._goals_in(guard))]
            for goal in dict.fromkeys(
                [*read, Goal(step.within or "", is_place=True), Goal(step.holding or "")]
            ):
                readers[goal].append(step)
        waiting = deque(self.steps)
        while waiting:
            if self._is_possible(step := waiting.popleft()):
                self.taken.add(step)
                for goal in self.results(step):
                    if goal not in self.reached:
                        self.reached[goal] = step
                        waiting += readers[goal]

    def _is_possible(self, step: Step) -> bool:
        if step.is_closed and step.enters in self._moved_to:
            return False
        if step.within and Goal(step.within, is_place=True) not in self.reached:
            return False
        paid = (entry for entry in step.cost.entries if constant(entry.amount)) if step.cost else ()
        spent = [step.holding or "", *(self._key(entry.name) for entry in paid)]
        if any(key in self.book.items and Goal(key) not in self.reached for key in spent):
            return False
        lines = (line for cell in step.effects for line in cell.lines if not line.otherwise)
        if any(refuses(line) and (not line.guard or self._value(line.guard)) for line in lines):
            return False
        return not step.condition or self._value(step.condition.root) != 0

    def _may_run(self, line: tree.Line) -> bool:
        return not line.guard or self._value(line.guard) != 0

    def _value(self, node: tree.Node) -> Exact | None:
        """None unless it is the same for everybody so far."""
        match node := unbracketed(node):
            case tree.Name():
                return self._fixed(self._key(node))
            case tree.Logic(needs_all, operands):
                truths = {None if value is None else bool(value) for value in map(self._value, operands)}
                decisive = not needs_all
                return int(decisive) if decisive in truths else None if None in truths else int(needs_all)
            case tree.Call("아님", (inner,)):
                return None if (value := self._value(inner)) is None else int(not value)
            case tree.Comparison() if place := _place_in(node):
                return None if Goal(place, is_place=True) in self.reached else 0
            case tree.Comparison(operands, signs):
                values = [value for value in map(self._value, operands) if value is not None]
                pairs = zip(signs, values, values[1:], strict=False)
                return (
                    int(all(_COMPARE[sign](a, b) for sign, a, b in pairs))
                    if len(values) > len(signs)
                    else None
                )
            case tree.Number() | tree.Negative():
                return constant(node)
        return None

    def _fixed(self, key: str) -> Exact | None:
        if Goal(key) in self.reached:
            return None
        stat = self.book.stats.get(key)
        if stat is None:
            return 0 if key in self.book.items else None
        is_modified = key == fold(self.book.health) or key in self._modified
        if (
            stat.computed
            or stat.of_game
            or (stat.minimum and constant(stat.minimum.tree) != 0)
            or is_modified
        ):
            return None
        return constant(stat.default.tree) if stat.default else 0

    @cached_property
    def _modified(self) -> set[str]:
        """Stats that a 보정 or a cost changes."""
        cells = [each.modifiers for each in self.book.items.values()]
        cells += [each.modifiers for each in self.book.statuses.values()]
        amounts = [cell.tree for cell in cells if cell] + [step.cost for step in self.steps if step.cost]
        return {self._key(entry.name) for each in amounts for entry in each.entries}

    def _brings(self, change: tree.Change) -> bool:
        """Taking an item away does not bring it."""
        declared, amount = self.book.names.of_staff(change.name.key), constant(change.amount)
        return bool(declared) and not (
            declared and declared.kind is Kind.ITEM and amount is not None and amount <= 0
        )

    def _key(self, name: tree.Name) -> str:
        declared = self.book.names.of_staff(name.key)
        return fold(declared.name) if declared else ""

    def _goals_in(self, node: tree.Node) -> Iterator[Goal]:
        for each in tree.walk(node):
            if isinstance(each, tree.Name) and (key := self._key(each)):
                yield Goal(key)
            elif isinstance(each, tree.Comparison) and (place := _place_in(each)):
                yield Goal(place, is_place=True)


def refuses(line: tree.Line) -> bool:
    return any(isinstance(each, tree.Say) and each.channel is Channel.REFUSAL for each in line.effects)


def _place_in(comparison: tree.Comparison) -> str | None:
    """The place in `장소 = "복도"`."""
    match comparison:
        case tree.Comparison((tree.Name(key), tree.String(place)), ("=",)) if key == PLACE.name:
            return fold(place)
    return None
