"""A file's bytes as rows of text, however it was saved."""

import csv
import io
from collections.abc import Iterator

from josagye.errors import UserError
from josagye.text import decode

MAX_BYTES = 5 * 1024 * 1024

Grid = list[list[str]]


def candidate_grids(data: bytes) -> Iterator[Grid]:
    """Each way of reading the file: a workbook's sheets, or a text under each separator."""
    if len(data) > MAX_BYTES:
        raise UserError(f"명단 파일은 {MAX_BYTES // 2**20}MB까지 읽을 수 있습니다.")
    return _sheets(data) if data.startswith(b"PK\x03\x04") else _texts(data)


def _texts(data: bytes) -> Iterator[Grid]:
    try:
        text = decode(data)
    except UnicodeDecodeError:
        raise UserError(
            "명단 파일의 글자를 읽을 수 없습니다. xlsx나 UTF-8 CSV로 다시 저장해 주세요."
        ) from None
    for separator in ",\t;":
        yield list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def _sheets(data: bytes) -> Iterator[Grid]:
    import openpyxl  # slow to load, and the worker never needs it

    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        yield [
            ["" if cell is None else str(cell) for cell in row] for row in sheet.iter_rows(values_only=True)
        ]
