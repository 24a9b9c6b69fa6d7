"""The spreadsheet that the Google stand-in holds: its cells, and what the API and the export make of them."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

from openpyxl import Workbook
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries


class Refusal(Exception):
    def __init__(self, code, status, message):
        self.code, self.body = code, {"error": {"code": code, "message": message, "status": status}}


def invalid(message):
    return Refusal(400, "INVALID_ARGUMENT", message)


def only(body, *allowed):
    if unknown := body.keys() - set(allowed):
        raise invalid(f"Invalid JSON payload received. Unknown name {sorted(unknown)}")
    return body


@dataclass(frozen=True)
class Entry:
    """A cell that is more than its value. A date's value is its count of days from 1899-12-30."""

    value: object
    shown: str = ""
    number_format: str = "General"
    formula: str = ""

    def rendered(self, render, dates):
        plain = str(self.value).upper() if isinstance(self.value, bool) else str(self.value)
        is_date = re.search("[ydh]", self.number_format)
        if render == "FORMULA" and self.formula:
            return self.formula
        if render == "FORMATTED_VALUE" or (is_date and dates == "FORMATTED_STRING"):
            return self.shown or plain
        return f"{plain} (Formula parse error.)" if self.formula and plain.startswith("#") else self.value


@dataclass
class Tab:
    title: str
    id: int
    height: int = 1000
    width: int = 26
    hidden: bool = False
    merges: list = field(default_factory=list)  # such as "A2:A3"
    cells: dict = field(default_factory=dict)  # by row and column, from 1

    def __setitem__(self, reference, value):
        self.put(*coordinate_to_tuple(reference), value)

    def put(self, row, column, value):
        if row > self.height or column > self.width:
            raise invalid(f"Range ({self.title}) exceeds grid limits.")
        if isinstance(value, str) and len(value) > 50_000:
            raise invalid("Your input contains more than the maximum of 50000 characters in a single cell.")
        if value in (None, ""):
            self.cells.pop((row, column), None)
        else:
            self.cells[row, column] = value if isinstance(value, Entry) else Entry(value)

    def fill(self, rows, top=1, left=1):
        for row, values in enumerate(rows, top):
            for column, value in enumerate(values, left):
                if value is not None:
                    self.put(row, column, value)

    def rows(self, render="UNFORMATTED_VALUE", dates="SERIAL_NUMBER", box=None):
        """Ragged, as Google sends them."""
        left, top, right, bottom = box or (1, 1, self.width, self.height)
        rows = []
        for (row, column), entry in sorted(self.cells.items()):
            if top <= row <= bottom and left <= column <= right:
                rows += [[] for _ in range(row - top + 1 - len(rows))]
                rows[-1] += [""] * (column - left - len(rows[-1])) + [entry.rendered(render, dates)]
        return rows

    def described(self, index):
        size = {"rowCount": self.height, "columnCount": self.width}
        properties = {"sheetId": self.id, "title": self.title, "index": index, "gridProperties": size}
        merges = [
            {"startRowIndex": top - 1, "endRowIndex": bottom}
            | {"startColumnIndex": left - 1, "endColumnIndex": right, "sheetId": self.id}
            for left, top, right, bottom in map(range_boundaries, self.merges)
        ]
        hidden = {"hidden": True} if self.hidden else {}
        return {"properties": properties | hidden} | ({"merges": merges} if merges else {})


class Spreadsheet:
    def __init__(self):
        self.tabs = []

    def __getitem__(self, title):
        return {tab.title: tab for tab in self.tabs}[title]

    def add(self, title, rows=(), **options):
        tab = Tab(title, max((tab.id + 1 for tab in self.tabs), default=0), **options)
        tab.fill(rows)
        self.tabs.append(tab)
        return tab

    def locate(self, a1):
        """A range's tab and bounds. The tab's name must be quoted."""
        found = re.fullmatch(r"'((?:[^']|'')+)'(?:!([A-Z\d:]+))?", a1)
        title = found and found[1].replace("''", "'")
        if title not in [tab.title for tab in self.tabs]:
            raise invalid(f"Unable to parse range: {a1}")
        tab = self[title]
        left, top, right, bottom = range_boundaries(found[2]) if found[2] else [None] * 4
        if (right or 0) > tab.width or (bottom or 0) > tab.height:
            raise invalid(f"Range ({a1}) exceeds grid limits.")
        return tab, (left or 1, top or 1, right or tab.width, bottom or tab.height)

    def apply(self, request):
        ((kind, body),) = only(request, "addSheet", "updateCells", "appendDimension").items()
        if kind == "addSheet":
            return self._add_sheet(only(body["properties"], "title", "sheetId", "gridProperties"))
        if kind == "updateCells":
            self._update_cells(only(body, "range", "rows", "fields"))
        else:
            tab = self._by_id(only(body, "sheetId", "dimension", "length")["sheetId"])
            side = {"ROWS": "height", "COLUMNS": "width"}[body["dimension"]]
            setattr(tab, side, getattr(tab, side) + body["length"])
        return {}

    def _add_sheet(self, properties):
        if any(tab.title == properties["title"] or tab.id == properties.get("sheetId") for tab in self.tabs):
            raise invalid("A sheet with that name or id already exists.")
        size = properties.get("gridProperties", {})
        tab = self.add(
            properties["title"], height=size.get("rowCount", 1000), width=size.get("columnCount", 26)
        )
        tab.id = properties.get("sheetId", tab.id)
        return {"addSheet": tab.described(len(self.tabs) - 1)}

    def _update_cells(self, body):
        if body["fields"] != "userEnteredValue":
            raise invalid("The stand-in writes values only.")
        tab = self._by_id(only(body["range"], "sheetId")["sheetId"])
        tab.cells.clear()
        for row, data in enumerate(body.get("rows", []), 1):
            for column, cell in enumerate(only(data, "values").get("values", []), 1):
                entered = only(cell, "userEnteredValue").get("userEnteredValue", {"stringValue": ""})
                ((kind, value),) = only(entered, "stringValue", "numberValue", "boolValue").items()
                if isinstance(value, str) != (kind == "stringValue"):
                    raise invalid(f"Invalid value at '{kind}'")
                tab.put(row, column, value)

    def _by_id(self, number):
        for tab in self.tabs:
            if tab.id == number:
                return tab
        raise invalid(f"No grid with id: {number}")

    def xlsx(self):
        book, plain, patched = Workbook(), io.BytesIO(), io.BytesIO()
        book.remove(book.active)
        for tab in self.tabs:
            sheet = book.create_sheet(tab.title)
            sheet.sheet_state = "hidden" if tab.hidden else "visible"
            for (row, column), entry in tab.cells.items():
                cell = sheet.cell(row, column, entry.value)
                cell.number_format = entry.number_format
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
            for merge in tab.merges:
                sheet.merge_cells(merge)
        book.save(plain)
        tabs = {f"xl/worksheets/sheet{number}.xml": tab for number, tab in enumerate(self.tabs, 1)}
        with zipfile.ZipFile(plain) as source, zipfile.ZipFile(patched, "w") as target:
            for name in source.namelist():
                part = source.read(name)
                target.writestr(name, _with_formulas(part.decode(), tabs[name]) if name in tabs else part)
        return patched.getvalue()


def _with_formulas(xml, tab):
    """openpyxl writes a formula or its result, and Google writes both."""
    for (row, column), entry in tab.cells.items():
        if entry.formula:
            tag = re.search(f'<c r="{get_column_letter(column)}{row}"[^>]*>', xml)[0]
            xml = xml.replace(tag, f"{tag}<f>{escape(entry.formula[1:])}</f>")
    return xml
