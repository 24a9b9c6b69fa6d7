"""Naming the cell in which a formula failed."""

from collections.abc import Callable
from typing import TypeVar

from josagye.formulas import Fault
from josagye.text import fold
from josagye.workbook.model import Located, Workbook
from josagye.workbook.problems import Where

Tree = TypeVar("Tree")
Result = TypeVar("Result")


class CellFault(Fault):
    def __init__(self, message: str, where: Where) -> None:
        super().__init__(message)
        self.where = where


def in_cell(book: Workbook, cell: Located[Tree], work: Callable[[Tree], Result]) -> Result:
    """As in `in_cell(book, row.text, run.fill)`. A fault names the innermost cell that was running."""
    try:
        return work(cell.tree)
    except CellFault:
        raise
    except Fault as fault:
        macro = book.macros.get(fold(fault.macro or ""))
        raise CellFault(fault.message, (macro or cell).where) from None
