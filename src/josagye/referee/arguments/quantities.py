"""Things with a quantity: `사과/2`, `사과*2`, `사과x2`, `사과(2)`, `사과: 2`, `사과 두 개`, `10코인`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from josagye.chat.commands import BadUsage
from josagye.referee.arguments.kinds import NamesFor, Number, fit_of_names, listed
from josagye.referee.arguments.resolver import Fit, Kind
from josagye.referee.names import Miss, Names
from josagye.referee.request import Request
from josagye.workbook.limits import MAX_NUMBER

T = TypeVar("T")

_LONGEST_ENTRY = 200
_NUMERALS = ("한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열")
_IN_WORDS = re.compile(rf"(?<![^ :])({'|'.join(_NUMERALS)}) ?개$")
_COUNT = r"(?P<count>[+-]?\d[\d,.]*)"
_NAME = r"(?P<name>.+?)"
_ALONE = re.compile(rf"[*x×]? ?{_COUNT} ?개?", re.IGNORECASE)
_WITH_NAME = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NAME} ?[*x×:] ?{_COUNT} ?개?",
        rf"{_NAME} ?\( ?{_COUNT} ?개? ?\)",
        rf"{_NAME} {_COUNT}",
        rf"{_NAME} ?{_COUNT} ?개",
        rf"{_COUNT} ?(?:개 )?{_NAME}",
    )
]


@dataclass(frozen=True)
class Quantity(Generic[T]):
    thing: T
    count: int
    counted: bool = True  # False if no number was written, and the count is 1 for want of one


@dataclass(frozen=True)
class _Entry:
    name: str | None
    count: str | None


@dataclass(frozen=True)
class Quantities(Kind[list[Quantity[T]]]):
    """One thing or several, in the order written. A thing named twice comes once, with the sum."""

    names: NamesFor[T]
    number_alone: str | None = None  # the name of what a number with no name counts, such as money
    most: int = MAX_NUMBER
    repeats = True

    def fit(self, request: Request, text: str) -> Fit | None:
        names = self.names(request)
        entries = _entries(names, [text])
        if any(entry.name is None for entry in entries):
            return Fit.SURE
        return fit_of_names(names, [entry.name for entry in entries if entry.name])

    def misses(self, request: Request, texts: Sequence[str]) -> Iterator[Miss]:
        names = self.names(request)
        return names.misses(entry.name for entry in _entries(names, texts) if entry.name)

    def read(self, request: Request, texts: Sequence[str]) -> list[Quantity[T]]:
        names, number = self.names(request), Number(1, self.most)
        found: list[Quantity[T]] = []
        for name, written in self._paired(_entries(names, texts)):
            thing, count = names.need(name), number.read(request, [written or "1"])
            place = next((n for n, earlier in enumerate(found) if earlier.thing == thing), None)
            if place is None:
                found.append(Quantity(thing, count, counted=written is not None))
            else:
                found[place] = Quantity(thing, number.read(request, [str(found[place].count + count)]))
        return found

    def _paired(self, entries: list[_Entry]) -> list[tuple[str, str | None]]:
        """A number by itself counts the name before it, or the one after it if the list opens with one."""
        if len(entries) == 1 and entries[0].name is None and self.number_alone:
            return [(self.number_alone, entries[0].count)]
        step = -1 if entries[0].name is None else 1
        pairs: list[tuple[str, str | None]] = []
        for entry in entries[::step]:
            if entry.name:
                pairs.append((entry.name, entry.count))
            elif pairs and pairs[-1][1] is None:
                pairs[-1] = (pairs[-1][0], entry.count)
            else:
                raise BadUsage
        return pairs[::step]


def _entries(names: Names[Any], texts: Sequence[str]) -> list[_Entry]:
    return [_entry(names, text) for text in listed(names, texts)]


def _entry(names: Names[Any], text: str) -> _Entry:
    """A name that looks as if it held a quantity, such as `물약(2)`, is still that name."""
    if len(text) > _LONGEST_ENTRY or names.is_whole(text):
        return _Entry(text, None)
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    plain = _IN_WORDS.sub(lambda found: f"{_NUMERALS.index(found[1]) + 1}개", plain)
    if alone := _ALONE.fullmatch(plain):
        return _Entry(None, alone["count"])
    readings = [found for pattern in _WITH_NAME if (found := pattern.fullmatch(plain))]
    entries = [*((found["name"], found["count"]) for found in readings), (text, None)]
    return _Entry(*max(entries, key=lambda entry: (names.is_whole(entry[0]), bool(names.find(entry[0])))))
