"""Cells and distances."""

import re
from collections.abc import Iterator

from josagye.events import Refusal
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.state import Battle, Fighter
from josagye.text import fold
from josagye.workbook.model import Field, Position

_CELL = re.compile(r"(?:([a-z])-?)?([0-9]{1,3})(?:칸|번)?(?:으?로)?")


def cell_name(field: Field, cell: Position) -> str:
    return str(cell[0]) if field.is_line else f"{chr(ord('A') + cell[0] - 1)}{cell[1]}"


def cell_named(field: Field, name: str) -> Position | None:
    """None if the field has no such cell."""
    found = _CELL.fullmatch(fold(name))
    if not found or bool(found[1]) == field.is_line:
        return None
    cell = (ord(found[1]) - ord("a") + 1, int(found[2])) if found[1] else (int(found[2]), 1)
    return cell if is_on(field, cell) else None


def need_cell(field: Field, name: str) -> Position:
    if cell := cell_named(field, name):
        return cell
    first, last = cell_name(field, (1, 1)), cell_name(field, (field.width, field.height))
    raise Refusal(Refused.BAD_CELL, cell=name, first=first, last=last)


def is_on(field: Field, cell: Position) -> bool:
    return 1 <= cell[0] <= field.width and 1 <= cell[1] <= field.height


def cells_of(field: Field) -> Iterator[Position]:
    """A1, B1 and so on, row by row."""
    return ((column, row) for row in range(1, field.height + 1) for column in range(1, field.width + 1))


def distance(field: Field | None, one: Position | None, other: Position | None) -> int:
    if not (field and one and other):
        return 0
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return max(across, down) if field.diagonal else across + down


def is_full(field: Field, battle: Battle, cell: Position, newcomer: Fighter) -> bool:
    if field.capacity is None:
        return False
    allies = (each for each in battle.side(newcomer.side) if each.standing and each is not newcomer)
    return sum(each.cell == cell for each in allies) >= field.capacity
