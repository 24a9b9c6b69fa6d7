"""A file's bytes to its grids, whichever format it has."""

from collections.abc import Callable

from josagye.errors import UserError
from josagye.grids import delimited
from josagye.grids.cells import SAVE_AGAIN, Grid, Limits

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "옛 엑셀(.xls) 파일이나 암호가 걸린 파일",
    b"%PDF": "PDF 파일",
    b"\x89PNG": "그림 파일",
    b"\xff\xd8\xff": "그림 파일",
}


def is_xlsx(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_grids(data: bytes, limits: Limits, likeness: Callable[[Grid], tuple[int, ...]]) -> list[Grid]:
    """Text is split at the separator under which `likeness` rates its opening highest. Raises UserError."""
    if len(data) > limits.size:
        raise UserError(
            f"{limits.subject} 파일은 {limits.size // 2**20}MB까지 읽을 수 있습니다. {limits.how_to_shrink}"
        )
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise UserError(f"{kind}은 읽을 수 없습니다. {SAVE_AGAIN}")
    if is_xlsx(data):
        from josagye.grids.xlsx import sheets  # openpyxl is slow to load, and the worker seldom needs it

        return sheets(data, limits)
    text = delimited.text_of(data, limits)
    openings = delimited.openings(text, limits)
    separator = max(openings, key=lambda separator: likeness(openings[separator]))
    return [delimited.grid_of(text, separator, limits)]
