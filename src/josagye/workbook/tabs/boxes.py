"""랜덤박스."""

from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial

from josagye.formulas import Effects, Kind, Scope, parse_text
from josagye.workbook import amounts, values
from josagye.workbook.checking import Checker
from josagye.workbook.columns import ROW_COLUMNS, Column, TabKind
from josagye.workbook.commands import first_filled, read_command
from josagye.workbook.lines import Line
from josagye.workbook.model import Box, Located

KIND = TabKind(
    "랜덤박스",
    (
        Column("박스명", required=True),
        Column("가격", terse=True),
        Column("아이템", ("아이템명",), required=True),
        Column("수량", ("개수",), terse=True),
        Column("문구", language=parse_text),
        *ROW_COLUMNS,
        Column("하루 횟수", terse=True),
    ),
    may_have_totals=True,
)


def prizes(line: Line, known: Container[str]) -> list[amounts.Entry]:
    """A 수량 of 0 wins nothing, so 꽝 does not become an item."""
    entries = amounts.paired(line, "아이템", "수량", known, blank="1")
    return [entry for entry in entries if not values.is_zero(entry.amount)]


def read(boxes: Mapping[str, tuple[str, list[Line]]], checker: Checker) -> dict[str, Box]:
    return {key: _box(name, lines, checker) for key, (name, lines) in boxes.items()}


def _box(name: str, lines: list[Line], checker: Checker) -> Box:
    for line in lines:
        if not (values.is_zero(line.text("수량")) or line.text("문구") or line.text("효과")):
            line.need("아이템", str, "꽝이라면 수량을 0으로 적어 주세요.")
    command = read_command(name, lines, "문구", checker, checker.scope, partial(_won, checker))
    price = first_filled(lines, "가격", lambda line: amounts.price(line, checker))
    declared = checker.names.get(name)
    item = declared.name if declared and declared.kind is Kind.ITEM else None
    return Box(replace(command, cost=price), item)


def _won(checker: Checker, line: Line, scope: Scope) -> tuple[Located[Effects], ...]:
    return amounts.changes(line, prizes(line, checker.names.values), checker, scope)
