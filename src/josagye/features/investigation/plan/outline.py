"""The places as a tree, each under the one in which the way to it is found."""

from dataclasses import dataclass, field

from josagye.features.investigation.plan.steps import Step
from josagye.features.investigation.plan.walk import Goal, Walk
from josagye.text import fold
from josagye.workbook.model import Command, Visibility, Workbook
from josagye.workbook.problems import Where


@dataclass
class Entry:
    """A place or a point."""

    name: str
    needs: list[str]  # its conditions and its cost, as written
    gives: list[str]  # items and stats that it may change
    unlocks: list[str]  # the places and points that ask for any of those, or that it moves to
    marks: list[str]
    is_reachable: bool
    points: list["Entry"] = field(default_factory=list)
    beyond: list["Entry"] = field(default_factory=list)  # places
    opened_by: str | None = None  # the point, in the place above, that opens this place


def outline(book: Workbook) -> list[Entry]:
    walk = Walk(book)
    describe = _Describer(walk).entry
    places = {}
    for key, place in book.places.items():
        places[key] = describe(place.entry, None, Goal(key, is_place=True) in walk.reached)
        places[key].points = [describe(point, key) for point in place.points.values()]
    roots, order = [], {goal: position for position, goal in enumerate(walk.reached)}
    for key, entry in places.items():
        opener = _opener(walk, order, key)
        if opener and (above := opener.within or opener.enters):
            entry.opened_by = opener.name if opener.within else None
            places[above].beyond.append(entry)
        else:
            roots.append(entry)
    return roots


def _opener(walk: Walk, order: dict[Goal, int], key: str) -> Step | None:
    """Of the steps that a place waited for, the last. It was taken earlier, so the tree has no circle."""
    goal = Goal(key, is_place=True)
    if (step := walk.reached.get(goal)) is None or step.enters != key:
        return step
    earlier = (each for each in walk.needs(step) if order.get(each, len(order)) < order[goal])
    last = max((each for each in earlier if not _is_common(walk, each)), key=order.__getitem__, default=None)
    if last is None:
        return None
    if last.is_place:
        return Step("", step.where, enters=last.key)
    return walk.reached[last]


def _is_common(walk: Walk, goal: Goal) -> bool:
    """Money and 체력 come and go everywhere, and say nothing of the way."""
    return not goal.is_place and goal.key in (fold(walk.book.money.name), fold(walk.book.health))


class _Describer:
    def __init__(self, walk: Walk) -> None:
        self._walk, self._book = walk, walk.book
        self._steps: dict[Where, list[Step]] = {}
        self._askers: dict[Goal, list[Step]] = {}
        for step in (step for step in walk.steps if step.within or step.enters):
            self._steps.setdefault(step.where, []).append(step)
            for goal in walk.needs(step):
                self._askers.setdefault(goal, []).append(step)

    def entry(self, command: Command, within: str | None, is_reachable: bool | None = None) -> Entry:
        walk, steps = self._walk, self._steps.get(command.where, []) if command.rows else []
        results = [
            goal
            for step in steps
            for goal in walk.results(step, ever=True)
            if goal != Goal(step.enters or "", True)
        ]
        values = [goal for goal in results if not goal.is_place]
        askers = (
            step for goal in values if not _is_common(walk, goal) for step in self._askers.get(goal, ())
        )
        unlocks = [self._label(step, within) for step in askers if step.where != command.where]
        unlocks += [f"{self._book.places[goal.key].name}(이동)" for goal in results if goal.is_place]
        conditions = [row.condition.tree.source for row in command.rows if row.condition]
        needs = [" / ".join(dict.fromkeys(conditions))] if conditions else []
        needs += [f"비용 {command.cost.tree.source}"] if command.cost else []
        gives = (self._book.names.values[goal.key].name for goal in values)
        if is_reachable is None:
            is_reachable = any(step in walk.taken for step in steps)
        return Entry(
            command.name,
            [" ".join(each.split()).replace(">=", "≥").replace("<=", "≤") for each in needs],
            list(dict.fromkeys(gives)),
            list(dict.fromkeys(unlocks)),
            _marks(command),
            is_reachable,
        )

    def _label(self, step: Step, here: str | None) -> str:
        return (
            f"{self._book.places[step.within].name}의 {step.name}"
            if step.within and step.within != here
            else step.name
        )


def _marks(command: Command) -> list[str]:
    marks = [] if command.visibility is Visibility.OPEN else [str(command.visibility)]
    marks += ["닫힘"] if command.rows and not any(row.weight for row in command.rows) else []
    return marks + [f"선착순 {row.first_come}" for row in command.rows if row.first_come is not None][:1]
