"""Tables as CSV and xlsx for Korean Excel, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from unicodedata import east_asian_width, normalize

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from josagye.referee.reporting import Row, Value
from josagye.text import clean

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"\s*(?:[=+\-@].*|[$₩(.]*[0-9][0-9e\s.,:/%+)년월일-]*|true|false)", re.IGNORECASE | re.DOTALL
)
_WIDEST = 40


def to_csv(rows: Iterable[Row]) -> bytes:
    """With a byte-order mark, without which Korean Excel reads UTF-8 as CP949."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(sheets: Mapping[str, Sequence[Row]]) -> bytes:
    """Each sheet's first row is its header."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append([clean(value) if isinstance(value, str) else value for value in row])
        for index, column in enumerate(sheet.iter_cols(), start=1):
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type, cell.number_format = "s", "@"  # or "=…" is saved as a formula
            column[0].font = Font(bold=True)
            width = max(_width(cell.value) for cell in column) + 4
            sheet.column_dimensions[get_column_letter(index)].width = min(width, _WIDEST)
        sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _guarded(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    text = clean(value)
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.fullmatch(normalize("NFKC", text)) else text


def _width(value: object) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in str(value or ""))
