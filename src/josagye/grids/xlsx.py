"""xlsx files.

openpyxl's full mode makes an object for every cell that a merged range covers, and its read-only mode drops
merges and links and trusts the stored size. The parser under both has none of these faults.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, time, timedelta
from typing import Any

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE, is_date_format
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from josagye.errors import UserError
from josagye.grids.cells import MAX_COLUMNS, SAVE_AGAIN, Cell, Grid, Limits
from josagye.grids.display import displayed

# Korean Excel stores these by number alone, and openpyxl does not know them.
_KOREAN_FORMATS = {
    **dict.fromkeys((27, 30, 31, 34, 35, 36, 50, 52, 53, 55, 56, 57), "yyyy-mm-dd"),
    **dict.fromkeys((28, 29, 51, 54, 58), "mm-dd"),
    **dict.fromkeys((32, 33), "h:mm:ss"),
}
_MAX_RANGE_STEPS = 2_000_000  # honest merges and links do not overlap, and stay far below this
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]*)"\s*(?:[,;]\s*"([^"]*)"\s*\)$)?', re.IGNORECASE)


def sheets(data: bytes, limits: Limits) -> list[Grid]:
    try:
        _check_archive(data, limits)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about drop-down lists and the like, in English
            return list(_Workbook(data, limits).sheets())
    except UserError:
        raise
    except (
        Exception
    ):  # a damaged file fails in zipfile, zlib, the XML parser or openpyxl, each in its own way
        raise UserError(f"xlsx 파일이 아니거나 손상되어 열 수 없습니다. {SAVE_AGAIN}") from None


def _check_archive(data: bytes, limits: Limits) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.unpacked_size:
            raise UserError(
                f"{limits.subject} 파일은 압축을 푼 크기로 {limits.unpacked_size // 2**20}MB까지"
                f" 읽을 수 있습니다. {limits.how_to_shrink}"
            )
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("zipfile cannot bound what this method unpacks")
            with archive.open(part) as source:
                content = source.read(part.file_size + 1)  # no further, whatever the stream really holds
            if part.filename.endswith((".xml", ".rels")) and b"<!ENTITY" in content.replace(b"\0", b""):
                raise ValueError("entities could expand past the limit")


class _Parser(WorkSheetParser):
    """Gives a formula's text along with its stored result."""

    def parse_cell(self, element: Any) -> Any:
        if len(element) == 0 and "r" in element.attrib:
            return None  # only coloured or bordered, as whole sheets can be
        cell: dict[str, Any] = super().parse_cell(element)
        return cell | {"formula": element.findtext(FORMULA_TAG), "is_text": element.get("t") == "str"}


class _Workbook:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self._reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        # Styles only tell dates from numbers, so ones that openpyxl cannot follow are no reason to refuse.
        with suppress(Exception):
            apply_stylesheet(self._reader.archive, self._reader.wb)
        book: Any = self._reader.wb
        self._formats = [self._format(style.numFmtId) for style in book._cell_styles]
        self._dates = {style for style, code in enumerate(self._formats) if is_date_format(code)}
        self._limits = limits
        self._steps = 0

    def _format(self, number: int) -> str:
        own = self._reader.wb._number_formats
        if 0 <= number - BUILTIN_FORMATS_MAX_SIZE < len(own):
            return str(own[number - BUILTIN_FORMATS_MAX_SIZE] or "")
        return _KOREAN_FORMATS.get(number) or BUILTIN_FORMATS.get(number, "")

    def sheets(self) -> Iterator[Grid]:
        found = {part.target: sheet for sheet, part in self._reader.parser.find_sheets()}
        for path, sheet in found.items():
            yield self._fill(Grid(sheet.name, hidden=sheet.state in ("hidden", "veryHidden")), path)

    def _fill(self, grid: Grid, path: str) -> Grid:
        with self._reader.archive.open(path) as source:
            parser: Any = _Parser(
                source,
                self._reader.shared_strings,
                data_only=True,
                epoch=self._reader.wb.epoch,
                date_formats=self._dates,
                timedelta_formats=self._reader.wb._timedelta_formats,
            )
            for number, stored in parser.parse():
                within = (each for each in stored if each and each["column"] <= MAX_COLUMNS)
                cells = {each["column"]: self._cell(each) for each in within}
                if not grid.add(
                    number, {column: cell for column, cell in cells.items() if cell.text}, self._limits
                ):
                    return grid
        self._link(grid, parser.hyperlinks.hyperlink, get_rels_path(path))  # type: ignore[no-untyped-call]
        for merge in parser.merged_cells.mergeCell if parser.merged_cells else ():
            column, numbers = self._left_edge(grid, merge.ref)
            if numbers and (cell := grid.rows[numbers[0]].get(column)):
                for number in numbers[1:]:
                    grid.rows[number][column] = replace(cell, merged=True)
        return grid

    def _link(self, grid: Grid, links: Any, relations_path: str) -> None:
        if not links or relations_path not in self._reader.valid_files:
            return
        targets = {each.id: each.target for each in get_dependents(self._reader.archive, relations_path)}
        for link in links:
            column, numbers = self._left_edge(grid, link.ref)
            for row in (grid.rows[number] for number in numbers if column in grid.rows[number]):
                row[column] = replace(row[column], link=targets.get(link.id, ""))

    def _left_edge(self, grid: Grid, reference: str) -> tuple[int, list[int]]:
        """A range's first column, and those of its rows that hold anything."""
        column, top, _, bottom = range_boundaries(reference)
        span = range(top or 1, (bottom or 0) + 1)
        self._steps += min(len(span), len(grid.rows))
        if self._steps > _MAX_RANGE_STEPS:
            raise ValueError("overlapping ranges")
        shorter, longer = (span, grid.rows) if len(span) < len(grid.rows) else (grid.rows, span)
        return column or 1, [number for number in shorter if number in longer]

    def _cell(self, stored: dict[str, Any]) -> Cell:
        value, formula, tidy = stored["value"], stored["formula"], self._limits.cell_text
        link = _LINK_FORMULA.match(formula or "")
        if value is None and link:
            value = link[2] or link[1]
        if value is None and formula is not None and not stored["is_text"]:
            return Cell(tidy(f"={formula}"), uncalculated=True, formula=tidy(formula))
        style = stored["style_id"] or 0
        text = displayed(value, self._formats[style] if 0 <= style < len(self._formats) else "")
        return Cell(
            tidy(text),
            link[1] if link else "",
            formula=tidy(formula) if formula else "",
            is_date=isinstance(value, date | time | timedelta),
        )
