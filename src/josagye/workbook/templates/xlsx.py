"""A template as a spreadsheet that explains itself."""

import io
import math
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from rich.cells import cell_len

from josagye.grids.cells import column_letter
from josagye.workbook.layout import Table, find_tables
from josagye.workbook.problems import Findings
from josagye.workbook.tabs.kinds import KINDS
from josagye.workbook.templates.header_notes import note_on
from josagye.workbook.templates.markdown import TextTab
from josagye.workbook.templates.template import Template

GUIDE_TAB = "#안내"  # a draft's name, so that the bot does not read it

_HOW_TO = (
    ("고치기", "예시를 지우거나 고쳐 쓰세요. 머리글에 마우스를 올리면 그 열의 설명이 나옵니다."),
    ("필수 열", "머리글의 색이 진한 열만 꼭 있어야 합니다. 쓰지 않는 열과 탭은 지워도 됩니다."),
    ("초안", "이름이 #으로 시작하는 탭은 봇이 읽지 않습니다. 이 탭도 그렇습니다."),
    ("검사", "josagye workbook check 파일이름 : 틀린 칸을 모두 알려 줍니다. 아무것도 바꾸지 않습니다."),
    ("연습", "josagye rehearse --workbook 파일이름 : 계정 없이 봇과 미리 이야기해 봅니다."),
    ("적용", "josagye workbook import 파일이름 : 봇에 적용합니다."),
)
_AS_TEXT = "@"  # or a spreadsheet takes -1D6 for a formula and 1/2 for a date
_DARK, _LIGHT = "2F4858", "DDE7EC"
_FONT = "맑은 고딕"
_WRAPPED = Alignment(vertical="center", wrap_text=True)
_UNDERLINE = Border(bottom=Side("thin", color=_LIGHT))
_NARROWEST, _WIDEST, _LINE_HEIGHT = 10, 56, 16
_ROWS_WITH_LISTS = 2000


def template_as_xlsx(template: Template) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    _write_guide(book.create_sheet(GUIDE_TAB), template)
    tables = {table.tab.grid.name: table for table in find_tables(template.snapshot, KINDS, Findings())}
    for tab in template.tabs:
        sheet = book.create_sheet(tab.name)
        _write_cells(sheet, tab)
        if table := tables.get(tab.name):
            _explain_headers(sheet, tab, table)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _write_guide(sheet: Worksheet, template: Template) -> None:
    sections = {
        template.title: [("", paragraph) for paragraph in template.introduction],
        "쓰는 법": list(_HOW_TO),
        "탭": [(tab.name, tab.about) for tab in template.tabs],
    }
    widths = (16, 100)
    number = 1
    for heading, rows in sections.items():
        for cell in _write_row(sheet, number, ("", heading), widths):
            _colour(cell, strong=True)
        for offset, row in enumerate(rows, start=1):
            _write_row(sheet, number + offset, row, widths)[0].font = Font(_FONT, 10, bold=True, color=_DARK)
        number += len(rows) + 2
    _set_columns(sheet, widths)
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.tabColor = _DARK


def _write_cells(sheet: Worksheet, tab: TextTab) -> None:
    widths = [_width_of(column) for column in zip(*tab.table, strict=True)]
    for number, row in enumerate(tab.table, start=1):
        _write_row(sheet, number, row, widths)
    _set_columns(sheet, widths)
    sheet.freeze_panes = "B2" if len(widths) > 2 else "A2"


def _explain_headers(sheet: Worksheet, tab: TextTab, table: Table) -> None:
    known = {place: header for header, place in table.places.items()}
    for place in range(1, len(tab.headers) + 1):
        note, letter = note_on(table.kind, known.get(place)), column_letter(place)
        cell = sheet[f"{letter}1"]
        _colour(cell, strong=known.get(place) in table.kind.required)
        cell.comment = Comment(note.text, "조사계", height=150, width=340)
        if note.choices:
            # The list only offers: other spellings are read too, and `check` tells of a wrong one.
            choices = DataValidation(type="list", formula1=f'"{",".join(note.choices)}"', allow_blank=True)
            choices.add(f"{letter}2:{letter}{_ROWS_WITH_LISTS}")
            sheet.add_data_validation(choices)


def _write_row(sheet: Worksheet, number: int, texts: Sequence[str], widths: Sequence[int]) -> list[Cell]:
    cells = [sheet[f"{column_letter(place)}{number}"] for place in range(1, len(texts) + 1)]
    for cell, text in zip(cells, texts, strict=True):
        if text:
            cell.value, cell.data_type = text, "s"
        cell.number_format, cell.alignment, cell.border = _AS_TEXT, _WRAPPED, _UNDERLINE
        cell.font = Font(_FONT, 10)
    lines = (
        sum(math.ceil((cell_len(line) + 2) / width) for line in text.split("\n"))
        for text, width in zip(texts, widths, strict=True)
    )
    sheet.row_dimensions[number].height = _LINE_HEIGHT * max(lines) + 6
    return cells


def _set_columns(sheet: Worksheet, widths: Sequence[int]) -> None:
    """The rows that staff add take their format from the column."""
    for place, width in enumerate(widths, start=1):
        column = sheet.column_dimensions[column_letter(place)]
        column.width, column.number_format = width, _AS_TEXT
        column.alignment, column.font = _WRAPPED, Font(_FONT, 10)


def _width_of(texts: Sequence[str]) -> int:
    longest = max(cell_len(line) for text in texts for line in text.split("\n"))
    return min(max(longest + 3, _NARROWEST), _WIDEST)


def _colour(cell: Cell, strong: bool) -> None:
    cell.fill = PatternFill("solid", fgColor=_DARK if strong else _LIGHT)
    cell.font = Font(_FONT, 10, bold=True, color="FFFFFF" if strong else _DARK)
