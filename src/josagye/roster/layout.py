"""Where in a file the roster stands: its sheets, and the header row of each."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from josagye.errors import UserError
from josagye.grids.cells import Grid, Row, column_letter
from josagye.grids.files import is_xlsx, read_grids
from josagye.roster.columns import Column
from josagye.roster.form import RosterForm
from josagye.roster.grids import LIMITS
from josagye.text import bare, closest

_HEADER_WITHIN_ROWS = 100


@dataclass(frozen=True)
class Table:
    form: RosterForm
    grid: Grid
    number: int  # of the header row
    header: Row
    columns: dict[Column, list[int]]  # a column may stand in several places

    @property
    def missing(self) -> list[str]:
        return missing_from(self.form, self.columns)

    @property
    def likeness(self) -> tuple[int, int]:
        return -len(self.missing), len(self.columns)

    def doubts(self) -> list[str]:
        """About headers that were passed over though they may have been meant."""
        read = {place for places in self.columns.values() for place in places}
        absent = [header for header, column in self.form.by_header.items() if column not in self.columns]
        doubts = []
        for place, cell in self.header.items():
            unread = f'{column_letter(place)}열 "{cell.text}": 읽지 않았습니다.'
            if place in read:
                continue
            if column := self.form.find(cell.text):
                doubts.append(
                    f"{unread} {column.title} 열은 {column_letter(self.columns[column][0])}열입니다."
                )
            elif len(cell.text) > 1 and (similar := closest(cell.text, absent)):
                meant = self.form.by_header[similar].title
                doubts.append(f"{unread} {meant} 열이라면 머리글을 고쳐 주세요.")
        return doubts


def find_tables(data: bytes | list[Grid], form: RosterForm, sheet: str | None = None) -> list[Table]:
    """Every table with a whole header; hidden sheets only if no other has one. Raises UserError."""
    grids = (
        data if isinstance(data, list) else read_grids(data, LIMITS, lambda grid: _table(form, grid).likeness)
    )
    has_sheets = isinstance(data, list) or is_xlsx(data)
    tables = [_table(form, grid) for grid in (_named(grids, sheet) if has_sheets else grids)]
    if whole := [table for table in tables if not table.missing]:
        return [table for table in whole if not table.grid.hidden] or whole
    raise UserError(_no_header(_best(form, tables)))


def _named(grids: list[Grid], sheet: str | None) -> list[Grid]:
    named = [grid for grid in grids if sheet is None or bare(grid.name) == bare(sheet)]
    if sheet is not None and not named:
        raise UserError(f"없는 시트입니다: {sheet} (시트: {', '.join(grid.name for grid in grids)})")
    return named


def _best(form: RosterForm, tables: list[Table]) -> Table:
    return max(tables, key=lambda table: table.likeness, default=Table(form, Grid(), 0, {}, {}))


def _table(form: RosterForm, grid: Grid) -> Table:
    """Under the first row that is a whole header, or else the one that comes nearest."""
    tried = []
    for number, row in islice(grid.rows.items(), _HEADER_WITHIN_ROWS):
        # A header may take two rows, with 스탯 over 힘, 판단력 and 정확도.
        above = {place: cell for place, cell in grid.rows.get(number - 1, {}).items() if form.find(cell.text)}
        tried.append(Table(form, grid, number, above | row, columns_in(form, above | row)))
        if not tried[-1].missing:
            break
    return _best(form, tried)


def columns_in(form: RosterForm, header: Row) -> dict[Column, list[int]]:
    found: dict[Column, list[int]] = {}
    for place, cell in sorted(header.items()):
        if column := form.find(cell.text):
            found.setdefault(column, []).append(place)
    return {
        column: [place for place in places if form.names_plainly(header[place].text)] or places
        for column, places in found.items()
    }


def missing_from(form: RosterForm, columns: Collection[Column]) -> list[str]:
    return [column.title for column in form.columns if column.required and column not in columns]


def _no_header(nearest: Table) -> str:
    missing = ", ".join(nearest.missing)
    if not nearest.columns:
        cause = nearest.grid.damage or "파일이 비어 있거나 표가 아닐 수 있습니다."
        return f"명단의 머리글을 찾지 못했습니다. {cause}\n한 행에 다음 열 이름을 적어 주세요: {missing}"
    sheet = f"{nearest.grid.name} 시트 " if nearest.grid.name else ""
    seen = ", ".join(cell.text[:20] for cell in nearest.header.values())
    lines = [f"{sheet}{nearest.number}행의 머리글에 다음 열이 없습니다: {missing}", f"읽은 머리글: {seen}"]
    return "\n".join([*lines, *nearest.doubts()])
