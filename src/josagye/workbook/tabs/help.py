"""도움말."""

from collections.abc import Iterable

from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import HelpEntry

KIND = TabKind("도움말", (Column("명령어", required=True), Column("설명", required=True)))


def read(lines: Iterable[Line]) -> tuple[HelpEntry, ...]:
    return tuple(HelpEntry(line.text("명령어"), line.text("설명")) for line in lines)
