"""A workbook that declares nothing."""

from datetime import date
from functools import cache

from josagye.grids.cells import Cell, Grid
from josagye.workbook.model import Workbook
from josagye.workbook.reading import read_workbook
from josagye.workbook.snapshot import Snapshot


@cache
def blank_workbook() -> Workbook:
    headers = Grid("설정", rows={1: {1: Cell("항목"), 2: Cell("값")}})
    return read_workbook(Snapshot.of("", [headers]), date(2000, 1, 1))
