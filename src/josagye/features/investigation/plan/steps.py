"""Everything in a workbook that can change what characters hold, as steps with conditions."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass

from josagye.formulas import Amounts, Effects, Formula, tree
from josagye.workbook.model import Command, Located, Row, Workbook
from josagye.workbook.problems import Where


@dataclass(frozen=True, eq=False)
class Step:
    """One row, or anything else with effects."""

    name: str
    where: Where
    effects: tuple[Effects, ...] = ()
    condition: Formula | None = None
    cost: Amounts | None = None
    within: str | None = None  # for a point, its place
    enters: str | None = None  # for a place's row
    holding: str | None = None  # the item that is used
    buys: str | None = None
    is_closed: bool = False


def steps_of(book: Workbook) -> Iterator[Step]:
    """Names of places and items are folded."""
    for key, item in book.items.items():
        if item.price:
            condition = item.condition.tree if item.condition else None
            yield Step(f"상점의 {item.name}", item.where, (), condition, item.price.tree, buys=key)
        if item.effects:
            yield Step(
                f"{item.name} 사용", item.where, tuple(cell.tree for cell in item.effects), holding=key
            )
    for keyword in book.keywords:
        yield from _rows(keyword.command, f"[{keyword.command.name}]")
    # Whether a box is paid for, a battle is won or a day comes is not looked into.
    rest = (
        book.boxes,
        book.fortune,
        book.stats,
        book.money,
        book.schedule,
        book.battles,
        book.actions,
        book.statuses,
    )
    for cell in _effects_in((*rest, book.enemies)):
        yield Step(f"{cell.where.tab} 탭", cell.where, (cell.tree,))
    for key, place in book.places.items():
        yield from _rows(place.entry, place.name, enters=key)
        for point in place.points.values():
            yield from _rows(point, point.name, within=key)


def lines_of(
    book: Workbook, cells: Iterable[Effects], may_run: Callable[[tree.Line], bool] = lambda line: True
) -> Iterator[tree.Line]:
    """With those of every 공식 that they run."""
    waiting, called = deque(line for cell in cells for line in cell.lines), set()
    while waiting:
        if may_run(line := waiting.popleft()):
            yield line
            for effect in line.effects:
                if isinstance(effect, tree.RunMacro) and effect.key not in called:
                    called.add(effect.key)
                    waiting += book.macros[effect.key].tree.lines


def _rows(
    command: Command, name: str, within: str | None = None, enters: str | None = None
) -> Iterator[Step]:
    cost = command.cost.tree if command.cost else None
    for row in filter(_can_come_up, command.rows):
        condition = row.condition.tree if row.condition else None
        effects = tuple(cell.tree for cell in row.effects)
        yield Step(name, command.where, effects, condition, cost, within, enters, is_closed=not row.weight)


def _can_come_up(row: Row) -> bool:
    return row.first_come != 0 and row.per_character != 0


def _effects_in(part: object) -> Iterator[Located[Effects]]:
    """However the model nests them, so that a new column of effects is not overlooked."""
    if isinstance(part, Located):
        if isinstance(part.tree, Effects):
            yield part
    elif isinstance(part, Mapping):
        yield from _effects_in(tuple(part.values()))
    elif isinstance(part, tuple | list):
        for each in part:
            yield from _effects_in(each)
    elif is_dataclass(part):
        yield from _effects_in([getattr(part, field.name) for field in fields(part)])
