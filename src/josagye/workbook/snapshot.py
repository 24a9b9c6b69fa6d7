"""The cells of a workbook at one moment: what is stored, compared and read into the model."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from josagye.grids.cells import Cell, Grid
from josagye.text import fold

BOT_TABS = ("현황(봇)", "기록(봇)")
_FORMAT = 1


@dataclass(frozen=True)
class Tab:
    source: str  # the file, folder or address, as it was given
    grid: Grid

    @property
    def is_draft(self) -> bool:
        return fold(self.grid.name).startswith("#")


@dataclass(frozen=True)
class Snapshot:
    tabs: tuple[Tab, ...] = ()

    @classmethod
    def of(cls, source: str, grids: Iterable[Grid]) -> "Snapshot":
        """The bot's own tabs are dropped and drafts are emptied, so that neither makes a new version."""
        tabs = (Tab(source, grid) for grid in grids if fold(grid.name) not in BOT_TABS)
        return cls(tuple(Tab(source, Grid(tab.grid.name)) if tab.is_draft else tab for tab in tabs))

    def __add__(self, other: "Snapshot") -> "Snapshot":
        return Snapshot(self.tabs + other.tabs)

    @cached_property
    def digest(self) -> str:
        """The same for the same cells, wherever their files are kept."""
        content = json.dumps([_grid_to_json(tab.grid) for tab in self.tabs], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()

    def to_json(self) -> dict[str, Any]:
        tabs = [{"source": tab.source, **_grid_to_json(tab.grid)} for tab in self.tabs]
        return {"format": _FORMAT, "tabs": tabs}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Snapshot":
        return cls(tuple(Tab(tab["source"], _grid_from_json(tab)) for tab in stored["tabs"]))


def _grid_to_json(grid: Grid) -> dict[str, Any]:
    # Lists of pairs, since a database may reorder the keys of an object.
    rows = [
        [number, [[column, _cell_to_json(cell)] for column, cell in sorted(row.items())]]
        for number, row in sorted(grid.rows.items())
    ]
    return {"name": grid.name, "damage": grid.damage, "rows": rows}


def _cell_to_json(cell: Cell) -> str | dict[str, Any]:
    return (
        cell.text if cell == Cell(cell.text) else {key: value for key, value in asdict(cell).items() if value}
    )


def _grid_from_json(stored: Mapping[str, Any]) -> Grid:
    rows = {
        number: {column: Cell(cell) if isinstance(cell, str) else Cell(**cell) for column, cell in cells}
        for number, cells in stored["rows"]
    }
    return Grid(stored["name"], rows=rows, damage=stored["damage"])
