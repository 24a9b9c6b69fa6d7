"""Sums of dice and whole numbers, such as `2D6+4`.

Written here because the d20 package takes no injected generator and rejects `D50`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from josagye.text import fold

MAX_DICE = 100
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000_000
MAX_LENGTH = 200

_TERM = re.compile(r"([+-]{0,2})(?:([0-9]*)d([0-9]+)|([0-9]+))")
_ATOM = r"(?:[0-9]*d[0-9]+|[0-9]+)"
_SUM = re.compile(rf"[+-]?{_ATOM}(?:[+-]{{1,2}}{_ATOM})*")
_SIDES_FIRST = re.compile(r"(?<![0-9d])([0-9]+)d(?![0-9d])")  # 20D, as some communities write a D20
_NUMBER_IN_BRACKETS = re.compile(r"(?<=[+-])\(([+-]?[0-9]+)\)")
_D = "[dᄋ]"  # what the D key types on a Korean keyboard, as `fold` leaves it
_LIKE_DICE = re.compile(
    rf"(?<![a-z0-9#])(?:[0-9]+{_D}[0-9%]|{_D}(?:[0-9]+[-+*/×x<>=(]|(?:6|10|20|50|100)(?![0-9a-z])|%))"
    r"|^[0-9]+d[-+*/×<>=]|^(?:주사위|다이스|dice)(?:$|/)"
)
_MINUS_SIGNS = str.maketrans("−–—", "---")


class BadDice(ValueError):
    """Dice notation that is well formed but beyond a limit."""

    def __init__(self, limit: Literal["count", "sides", "size"]) -> None:
        super().__init__(limit)
        self.limit = limit


@dataclass(frozen=True)
class Term:
    sign: int
    count: int  # of dice, or the number itself when there are no sides
    sides: int | None = None


@dataclass(frozen=True)
class Rolled:
    total: int
    working: str  # such as "(3+5)+4"


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return self._join([f"{t.count}D{t.sides}" if t.sides else str(t.count) for t in self.terms])

    def is_single(self, sides: int) -> bool:
        return self.terms == (Term(1, 1, sides),)

    def roll(self, die: Callable[[int], int]) -> Rolled:
        """Roll from left to right; `die` gives one face for a number of sides."""
        groups = [[die(t.sides) for _ in range(t.count)] if t.sides else [t.count] for t in self.terms]
        total = sum(term.sign * sum(faces) for term, faces in zip(self.terms, groups, strict=True))
        bracketed = len(groups) > 1 or self.terms[0].sign < 0
        sums = [("({})" if bracketed and len(g) > 1 else "{}").format("+".join(map(str, g))) for g in groups]
        return Rolled(total, self._join(sums))

    def _join(self, parts: list[str]) -> str:
        signed = (("+" if t.sign > 0 else "-") + part for t, part in zip(self.terms, parts, strict=True))
        return "".join(signed).removeprefix("+")


def looks_like_dice(text: str) -> bool:
    """Whether the inside of a pair of brackets is an attempt at dice, however it is written."""
    if re.search(r"[\[【]", fold(text)):  # the inner pair speaks for itself
        return False
    return any(_LIKE_DICE.search(fold(spelling)) for spelling in (text, *text.split()))


def parse_dice(text: str) -> Expression | None:
    """The expression that `text` spells, or None if it is not dice notation. Raises BadDice."""
    source = _NUMBER_IN_BRACKETS.sub(r"\1", fold(text).translate(_MINUS_SIGNS))
    source = _SIDES_FIRST.sub(r"d\1", source)
    if "d" not in source or not _SUM.fullmatch(source):
        return None
    if len(source) > MAX_LENGTH:
        raise BadDice("size")
    terms = tuple(
        Term((-1) ** signs.count("-"), int(number or count or 1), int(sides) if sides else None)
        for signs, count, sides, number in _TERM.findall(source)
    )
    dice = [(term.count, term.sides) for term in terms if term.sides is not None]
    if any(count == 0 for count, _ in dice) or sum(count for count, _ in dice) > MAX_DICE:
        raise BadDice("count")
    if not all(1 <= sides <= MAX_SIDES for _, sides in dice):
        raise BadDice("sides")
    if any(term.count > MAX_NUMBER for term in terms):
        raise BadDice("size")
    return Expression(terms)
