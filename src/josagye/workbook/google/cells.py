"""The Sheets API's values to the grids that the same sheet gives as an xlsx.

It tells no cell's format, so each tab is fetched three ways: as computed, as shown and as typed.
"""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from josagye.grids.cells import MAX_COLUMNS, Cell, Grid
from josagye.grids.display import displayed
from josagye.workbook.google.answers import Sheet, Table, Value
from josagye.workbook.google.api import SheetsApi
from josagye.workbook.google.own_tabs import is_bot_tab
from josagye.workbook.limits import FILE_LIMITS

_DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001 (a sheet's times have no zone)
_LAST_DAY = 2_958_465  # 9999-12-31
_DATE_OR_TIME = re.compile(r"\d\s*[-/:년월시]\s*\d|\d\.\s\d|\d\.\d\d?\.\d")
_DATE_WORD = re.compile(r"[년월일시]|[A-Z][a-z]{2}")
_DURATION = re.compile(r"\d+:\d\d(?::\d\d)?")
_CLOCK = re.compile(r"\d+:[\d:.]+|\d+\s*[시분초]")
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]*)"', re.IGNORECASE)


def read_tabs(api: SheetsApi) -> list[Grid]:
    """All but the bot's own, which are not even asked for."""
    sheets = [
        sheet
        for sheet in api.sheets()
        if sheet.properties.sheet_type == "GRID" and not is_bot_tab(sheet.properties.title)
    ]
    titles = [sheet.properties.title for sheet in sheets]
    computed = api.values(titles, "UNFORMATTED_VALUE")
    shown = api.values(titles, "FORMATTED_VALUE")
    typed = api.values(titles, "FORMULA", dates="FORMATTED_STRING")
    return [_grid(*views) for views in zip(sheets, computed, shown, typed, strict=True)]


def _grid(sheet: Sheet, computed: Table, shown: Table, typed: Table) -> Grid:
    grid = Grid(sheet.properties.title, hidden=sheet.properties.hidden)
    for row, values in enumerate(computed):
        cells = {
            column + 1: _cell(value, str(_at(shown, row, column)), _at(typed, row, column))
            for column, value in enumerate(values[:MAX_COLUMNS])
            if value != ""
        }
        if not grid.add(row + 1, {column: cell for column, cell in cells.items() if cell.text}, FILE_LIMITS):
            return grid
    for merge in sheet.merges:
        span = range(merge.start_row_index + 1, min(merge.end_row_index, len(computed)) + 1)
        rows, column = [grid.rows[n] for n in span if n in grid.rows], merge.start_column_index + 1
        if rows and (cell := rows[0].get(column)):
            for below in rows[1:]:
                below[column] = replace(cell, merged=True)
    return grid


def _at(table: Table, row: int, column: int) -> Value:
    return table[row][column] if row < len(table) and column < len(table[row]) else ""


def _cell(value: Value, shown: str, typed: Value) -> Cell:
    formula = _formula(value, shown, typed)
    is_date = False
    if isinstance(value, str):
        # A computed error comes with an explanation: `#NAME? (Unknown range name…)`.
        text = shown if shown.startswith("#") and value.startswith(f"{shown} (") else value
    elif _is_date(value, shown, typed):
        text, is_date = _date_text(value, shown), True
    else:
        text = displayed(value, "%" if shown.endswith("%") else "")
    link, tidy = _LINK_FORMULA.match(formula), FILE_LIMITS.cell_text
    return Cell(tidy(text), link[1] if link else "", formula=tidy(formula), is_date=is_date)


def _formula(value: Value, shown: str, typed: Value) -> str:
    """Text that only looks like a formula is shown as it was typed."""
    if isinstance(typed, str) and typed.startswith(("=", "+", "-")) and typed not in (shown, str(value)):
        return typed.removeprefix("=")
    return ""


def _is_date(number: float, shown: str, typed: Value) -> bool:
    """Of the numbers that were typed, only dates come back as text. A formula's is told by its look."""
    if isinstance(number, bool) or not isinstance(typed, str) or not 0 <= number < _LAST_DAY:
        return False
    return bool(_DATE_OR_TIME.search(shown)) or (typed == shown and bool(_DATE_WORD.search(shown)))


def _date_text(days: float, shown: str) -> str:
    elapsed = timedelta(seconds=round(days * 86_400))
    if _DURATION.fullmatch(shown) and int(shown.partition(":")[0]) >= 24:
        return displayed(elapsed, "")
    moment = _DAY_ZERO + elapsed
    if days < 1:
        return displayed(moment.time(), "")
    numbers = re.findall(r"\d+", _CLOCK.sub("", shown))
    shows_year = len(numbers) >= 3 or any(len(number) >= 4 for number in numbers) or "년" in shown
    return displayed(moment, "y" if shows_year else "")
