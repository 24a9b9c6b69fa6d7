"""A workbook written as a few lines of text: a tab's name, then its rows with `|` between the cells.

    상점
    아이템명 | 가격 | 효과
    사과     | 5    | 체력: 3

A blank line ends a tab. `⏎` is a line break within a cell, and a row of only `|` is an empty one.
"""

import csv
import re
from datetime import date

from josagye.grids.cells import Cell, Grid
from josagye.workbook.reading import InForce, read_workbook
from josagye.workbook.snapshot import Snapshot
from tests.support import sheets

IMPORTED_ON = date(2027, 1, 4)


def tabs(text):
    """Pairs of a name and its rows."""
    blocks = (block.strip().splitlines() for block in re.split(r"\n\s*\n", text.strip()) if block.strip())
    return [
        (name.strip(), [[cell.strip().replace("⏎", "\n") for cell in row.split("|")] for row in rows])
        for name, *rows in blocks
    ]


def snapshot(text, source="운영.xlsx"):
    return Snapshot.of(source, [_grid(name, rows) for name, rows in tabs(text)])


def workbook(text, imported_on=IMPORTED_ON, **in_force):
    """The checked model. The other keywords are the fields of `InForce`."""
    return read_workbook(snapshot(text), imported_on, InForce(**in_force))


def xlsx(text, edit=lambda book: None):
    """The file's bytes. Every cell is text, as in a template."""
    return sheets.xlsx(
        {name: [[cell or None for cell in row] for row in rows] for name, rows in tabs(text)}, edit
    )


def write_xlsx(path, text):
    path.write_bytes(xlsx(text))
    return path


def write_folder(folder, text, encoding="utf-8"):
    """A CSV file for each tab."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tabs(text):
        with (folder / f"{name}.csv").open("w", encoding=encoding, newline="") as file:
            csv.writer(file).writerows(rows)
    return folder


def _grid(name, rows):
    cells = ({place: Cell(text) for place, text in enumerate(row, start=1) if text} for row in rows)
    return Grid(name, rows={number: row for number, row in enumerate(cells, start=1) if row})
