"""Rows by the name in their first cell."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from josagye.text import fold
from josagye.workbook import values
from josagye.workbook.layout import Table
from josagye.workbook.lines import Line


class Named(NamedTuple):
    name: str
    line: Line


def name_of(line: Line, reader: Callable[[str], str] = values.name) -> str:
    """A name at fault still counts as declared, or everything that mentions it would be at fault too."""
    header = line.table.kind.required[0]
    advice = "위 행과 같은 이름이라도 행마다 적어 주세요."
    return line.need(header, reader, advice) or " ".join(line.text(header).split())


def unique(lines: Iterable[Line], reader: Callable[[str], str] = values.name) -> dict[str, Named]:
    """By folded name, for a tab with one row to a name."""
    found: dict[str, Named] = {}
    for line in lines:
        header = line.table.kind.required[0]
        if not line.text(header):
            line.fault(header, "비어 있습니다. 이름을 적거나 행을 지워 주세요.")
        elif (
            first := found.setdefault(fold(name := name_of(line, reader)), Named(name, line))
        ).line is not line:
            line.fault(header, f"{first.line.here}에 같은 이름이 있습니다. 한쪽을 고치거나 지워 주세요.")
    return found


def grouped(lines: Iterable[Line]) -> dict[str, tuple[str, list[Line]]]:
    """By folded name, for a tab whose rows of one name are the variants of one command."""
    groups: dict[str, tuple[str, list[Line]]] = {}
    for line in lines:
        if name := name_of(line):
            groups.setdefault(fold(name), (name, []))[1].append(line)
    return groups


def by_table(lines: Iterable[Line]) -> list[tuple[Table, list[Line]]]:
    groups = (list(group) for _, group in groupby(lines, key=lambda line: id(line.table)))
    return [(group[0].table, group) for group in groups]


def spellings(found: Mapping[str, tuple[str, object]]) -> dict[str, str]:
    return {key: name for key, (name, _) in found.items()}
