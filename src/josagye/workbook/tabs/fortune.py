"""운세."""

from collections.abc import Sequence

from josagye.formulas import parse_text
from josagye.workbook.checking import Checker
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.commands import read_command
from josagye.workbook.lines import Line
from josagye.workbook.model import Command

KIND = TabKind("운세", (Column("문구", required=True, language=parse_text),), must_be_named=True)


def read(lines: Sequence[Line], checker: Checker) -> Command | None:
    return read_command(KIND.name, lines, "문구", checker, checker.scope) if lines else None
