"""The kinds of argument that any feature may need."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from josagye.events import Refusal
from josagye.referee.arguments.resolver import Fit, Kind
from josagye.referee.names import Miss, Names
from josagye.referee.request import Request
from josagye.workbook.limits import MAX_NUMBER
from josagye.workbook.values import parts, split_number

T = TypeVar("T")

# Only what this author may know of, since a bad name is answered with similar ones.
NamesFor = Callable[[Request], Names[T]]

_LONGEST_ECHO = 40


def fit_of_names(names: Names[Any], texts: Sequence[str]) -> Fit | None:
    if any(map(names.candidates, texts)):
        return Fit.SURE
    if not texts:
        return None
    return Fit.NEAR if names.similar(texts[0]) else Fit.UNKNOWN


def listed(names: Names[Any], texts: Sequence[str]) -> list[str]:
    """What stands between commas, unless a comma is part of a name."""
    return [part for text in texts for part in ([text] if names.is_whole(text) else parts(text))]


@dataclass(frozen=True)
class OneOf(Kind[T]):
    """One thing, by any name that it goes by."""

    names: NamesFor[T]

    def fit(self, request: Request, text: str) -> Fit | None:
        return fit_of_names(self.names(request), [text])

    def misses(self, request: Request, texts: Sequence[str]) -> Iterator[Miss]:
        return self.names(request).misses(texts)

    def read(self, request: Request, texts: Sequence[str]) -> T:
        return self.names(request).need(texts[0])


@dataclass(frozen=True)
class ListOf(Kind[list[T]]):
    """Things between commas or slashes, each as often as it is named: `용, 쥐, 쥐`."""

    names: NamesFor[T]
    repeats = True

    def fit(self, request: Request, text: str) -> Fit | None:
        names = self.names(request)
        return fit_of_names(names, listed(names, [text]))

    def misses(self, request: Request, texts: Sequence[str]) -> Iterator[Miss]:
        names = self.names(request)
        return names.misses(listed(names, texts))

    def read(self, request: Request, texts: Sequence[str]) -> list[T]:
        names = self.names(request)
        return names.need_all(listed(names, texts))


@dataclass(frozen=True)
class Number(Kind[int]):
    """A whole number, which may carry a sign, commas and a unit: `-3`, `1,000코인`."""

    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER

    def fit(self, request: Request, text: str) -> Fit | None:
        return Fit.SURE if split_number(text) else Fit.UNKNOWN

    def read(self, request: Request, texts: Sequence[str]) -> int:
        number, unit = split_number(texts[0]) or (None, "")
        if number is None or unit == "%" or number.denominator != 1 or not self.least <= number <= self.most:
            raise Refusal(
                "argument.bad_number", text=texts[0][:_LONGEST_ECHO], least=self.least, most=self.most
            )
        return int(number)


@dataclass(frozen=True)
class Parsed(Kind[T]):
    """Whatever `parse` makes something of, such as dice or a cell. It gives None for any other text."""

    parse: Callable[[str], T | None]

    def fit(self, request: Request, text: str) -> Fit | None:
        return None if self.parse(text) is None else Fit.SURE

    def read(self, request: Request, texts: Sequence[str]) -> T:
        value = self.parse(texts[0])
        assert value is not None  # or it would not have fitted
        return value


class _FreeText(Kind[str]):
    takes_rest = True

    def fit(self, request: Request, text: str) -> Fit:
        return Fit.ANY_TEXT

    def read(self, request: Request, texts: Sequence[str]) -> str:
        return "/".join(texts)


TEXT: Kind[str] = _FreeText()  # the rest of the command, slashes and all, so it is declared last


class _Wrapper(Generic[T]):
    def __init__(self, kind: Kind[T]) -> None:
        self._kind = kind

    def fit(self, request: Request, text: str) -> Fit | None:
        return self._kind.fit(request, text)

    def misses(self, request: Request, texts: Sequence[str]) -> Iterator[Miss]:
        return self._kind.misses(request, texts)


class Maybe(_Wrapper[T], Kind[T | None]):
    """None if it is left out."""

    required = False

    def __init__(self, kind: Kind[T]) -> None:
        super().__init__(kind)
        self.repeats, self.takes_rest = kind.repeats, kind.takes_rest

    def read(self, request: Request, texts: Sequence[str]) -> T | None:
        return self._kind.read(request, texts) if texts else None


# Whatever follows the arguments, which is no reason to refuse: [캐릭터퇴장/서아/개인 사정].
REMARK = Maybe(TEXT)


class Repeated(_Wrapper[T], Kind[list[T]]):
    """A value for each text between slashes, as the sides in `하린, 서아/도윤, 나래`."""

    repeats = True

    def read(self, request: Request, texts: Sequence[str]) -> list[T]:
        return [self._kind.read(request, [text]) for text in texts]
