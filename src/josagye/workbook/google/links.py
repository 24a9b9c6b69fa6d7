"""Telling a sheet's address from a path."""

import re
from dataclasses import dataclass, field

from josagye.text import clean
from josagye.workbook.google.errors import Unconverted, WrongLink

_WRAPPING = " \t\r\n\xa0<>\"'“”‘’"
# One slash is enough, since `Path` leaves only one.
_ADDRESS = re.compile(r"https?:/+|(?=(?:docs|drive)\.google\.com/)", re.IGNORECASE)
_SHEET = re.compile(
    r"(?:docs\.google\.com/(?:a/[^/]+/)?spreadsheets/(?:u/\d+/)?d/|drive\.google\.com/open\?id=)"
    r"([\w-]+)(?:[/?#&]\S*)?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class SheetLink:
    id: str = field(repr=False)  # whoever has it can read a link-shared sheet

    @property
    def address(self) -> str:
        return f"https://docs.google.com/spreadsheets/d/{self.id}"

    def __str__(self) -> str:
        """Enough for staff to tell their sheets apart."""
        return f"구글 시트({self.id[:5]}…)"


def is_link(source: str) -> bool:
    """Whether it is an address of any kind, and so no path."""
    return bool(_ADDRESS.match(_unwrapped(source)))


def parse_link(source: str) -> SheetLink:
    """Whichever tab the address shows, it means the whole sheet. Raises NeedsMending."""
    rest = _ADDRESS.sub("", _unwrapped(source), count=1)
    if rest.startswith("drive.google.com/file/"):
        raise Unconverted
    if not (found := _SHEET.fullmatch(rest)):
        raise WrongLink("구글 시트의 주소가 아닙니다")
    if found[1] == "e":
        raise WrongLink("'웹에 게시'로 만든 주소는 읽을 수 없습니다")
    return SheetLink(found[1])


def _unwrapped(source: str) -> str:
    return clean(source).strip(_WRAPPING)
