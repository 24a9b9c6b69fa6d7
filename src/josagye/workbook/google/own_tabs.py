"""Replacing the two tabs that are the bot's. Nothing else in the package writes."""

import json
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from josagye.text import fold
from josagye.workbook.google.answers import Properties, Sheet
from josagye.workbook.snapshot import BOT_TABS

Rows = Sequence[Sequence[str | int | None]]

_MAX_TAB_BYTES = 900_000  # Google advises requests under 2 MB
_MAX_CELL_LENGTH = 25_000  # Google's 50,000, should each character count twice
_MAX_EXACT = 10**15  # a sheet rounds longer numbers


def is_bot_tab(title: str) -> bool:
    return fold(title) in BOT_TABS


def replacements(sheets: list[Sheet], status: Rows, log: Rows) -> list[dict[str, Any]]:
    """The requests of one batch, so that staff never see a tab half written."""
    existing = {fold(sheet.properties.title): sheet.properties for sheet in sheets}
    taken = {sheet.properties.sheet_id for sheet in sheets}
    free_ids = (number for number in count(1) if number not in taken)
    changes = []
    for title, rows in zip(BOT_TABS, (status, log), strict=True):
        data = _rows_that_fit(rows)
        height, width = len(data), max((len(row["values"]) for row in data), default=0)
        if tab := existing.get(title):
            sheet_id = tab.sheet_id
            changes += _growth(tab, height, width)
        else:
            sheet_id = next(free_ids)
            size = {"rowCount": max(height, 1000), "columnCount": max(width, 26)}
            properties = {"title": title, "sheetId": sheet_id, "gridProperties": size}
            changes.append({"addSheet": {"properties": properties}})
        # Whatever the rows do not cover is blanked; staff's colours and widths stay.
        cells = {"range": {"sheetId": sheet_id}, "rows": data, "fields": "userEnteredValue"}
        changes.append({"updateCells": cells})
    return changes


def _growth(tab: Properties, height: int, width: int) -> list[dict[str, Any]]:
    size = tab.grid_properties
    lacking = {"ROWS": height - size.row_count, "COLUMNS": width - size.column_count}
    return [
        {"appendDimension": {"sheetId": tab.sheet_id, "dimension": dimension, "length": length}}
        for dimension, length in lacking.items()
        if length > 0
    ]


def _rows_that_fit(rows: Rows) -> list[dict[str, Any]]:
    data: list[dict[str, Any]] = []
    size = 0
    for row in map(_row, rows):
        size += len(json.dumps(row, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))
        if size > _MAX_TAB_BYTES:
            return [*data, _row([f"너무 길어 아래 {len(rows) - len(data):,}행은 싣지 않았습니다."])]
        data.append(row)
    return data


def _row(values: Iterable[str | int | None]) -> dict[str, Any]:
    return {"values": [_cell(value) for value in values]}


def _cell(value: str | int | None) -> dict[str, Any]:
    """A `stringValue` is never parsed, so a player's `=…` or `1/2` stays as written."""
    if value is None or value == "":
        return {}
    if type(value) is int and abs(value) < _MAX_EXACT:
        return {"userEnteredValue": {"numberValue": value}}
    return {"userEnteredValue": {"stringValue": str(value)[:_MAX_CELL_LENGTH]}}
