"""CSV and its relatives."""

import csv
import io
import re
from collections.abc import Iterator

from josagye.errors import UserError
from josagye.grids.cells import MAX_COLUMNS, MAX_ROW_NUMBER, SAVE_AGAIN, Cell, Grid, Limits
from josagye.text import decode

_SEPARATORS = ",\t;|"
_OPENING = 20_000  # characters, within which the header is looked for
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\r\n ])', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports stop Excel from converting a value


def text_of(data: bytes, limits: Limits) -> str:
    try:
        return decode(data)
    except UnicodeDecodeError:
        raise UserError(f"{limits.subject} 파일의 글자를 읽을 수 없습니다. {SAVE_AGAIN}") from None


def openings(text: str, limits: Limits) -> dict[str, Grid]:
    """The start of the text under each separator that it may have."""
    declared = _DECLARED_SEPARATOR.match(text)
    separators = (declared[1] if declared else "") + _SEPARATORS
    return {separator: grid_of(text[:_OPENING], separator, limits) for separator in separators}


def grid_of(text: str, separator: str, limits: Limits) -> Grid:
    grid, number = Grid(), 0
    text = text.rstrip(f"{separator} \r\n")  # Excel can write a million empty rows
    suspect = not _well_quoted(text, separator)
    try:
        for number, fields in enumerate(_records(text, separator), start=1):
            if number > MAX_ROW_NUMBER:
                grid.damage = (
                    f"{MAX_ROW_NUMBER:,}행 아래에도 내용이 있습니다. {limits.subject}만 남겨 주세요."
                )
                break
            if not any(fields):
                continue
            if suspect and any(separator in field.replace("\r", "\n").partition("\n")[2] for field in fields):
                grid.damage = _open_quote(number)
            texts = enumerate((_value(field, limits) for field in fields[:MAX_COLUMNS]), start=1)
            if not grid.add(number, {column: Cell(text) for column, text in texts if text}, limits):
                break
    except csv.Error:  # a field longer than the module allows
        grid.damage = _open_quote(number + 1)
    return grid


def _records(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _well_quoted(text: str, separator: str) -> bool:
    """A stray quote is harmless within a line, but one left open swallows the rows below it."""
    try:
        for _ in _records(text, separator, strict=True) if '"' in text else ():
            pass
    except csv.Error:
        return False
    return True


def _value(field: str, limits: Limits) -> str:
    text = limits.cell_text(field) if field else ""
    return kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(text)) else text


def _open_quote(number: int) -> str:
    return f'{number}행에 닫히지 않은 큰따옴표(")나 너무 긴 칸이 있어 그 아래를 읽을 수 없습니다.'
