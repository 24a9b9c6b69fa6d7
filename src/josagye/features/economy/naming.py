"""Finding goods by name. Only a whole name counts, since 사과 must never spend a 황금 사과."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from josagye.community.holdings import Holdings
from josagye.events import Refusal
from josagye.referee.arguments.quantities import Quantities
from josagye.referee.arguments.resolver import Fit, Kind, read_arguments
from josagye.referee.names import Miss, Names, Spellings
from josagye.referee.request import Request
from josagye.text import bare, fold
from josagye.workbook.model import Item, Stat, Workbook
from josagye.workbook.problems import Where

T = TypeVar("T")

MOST_PIECES = 9_999
_LONGEST_ECHO = 40
_HYPHEN = re.compile(r"(?<=[^\s:*(×])\s*-\s*(?=[^\d\s])")


class WholeNames(Names[T]):
    """`look_up` takes a folded name. `shown` is all that may be suggested, and is read only for a slip."""

    def __init__(
        self, look_up: Callable[[str], T | None], shown: Callable[[], Iterable[str]], unknown: str
    ) -> None:
        def refusal(miss: Miss) -> Refusal:
            return Refusal(unknown, text=miss.text, similar=miss.similar)

        super().__init__((), lambda thing: Spellings(str(thing)), refusal)
        self._look_up = look_up
        self._shown = shown

    def candidates(self, text: str) -> list[T]:
        found = self._look_up(fold(text)) or self._look_up(bare(text))
        return [found] if found else []

    def is_whole(self, text: str) -> bool:
        return bool(self.candidates(text))

    def similar(self, text: str) -> str | None:
        return self._suggestions.find(text) or self._suggestions.similar(text)

    def misses(self, texts: Iterable[str]) -> Iterator[Miss]:
        for text in dict.fromkeys(texts):
            if not self.is_whole(text):
                alike = self._suggestions.candidates(text)
                several = next(self._suggestions.misses([text])).candidates if alike[1:] else ()
                yield Miss(text[:_LONGEST_ECHO], several, None if several else self.similar(text))

    @cached_property
    def _suggestions(self) -> Names[str]:
        return Names(self._shown(), Spellings)


def held_item(holdings: Holdings, who: str, key: str) -> Item | None:
    """One whose row the workbook has dropped is a plain item."""
    if (held := holdings.stored(who).items.get(key)) is None:
        return None
    return holdings.book.items.get(key) or Item(held.name, Where(""), is_plain=True)


def money_named(book: Workbook, key: str) -> Stat | None:
    return book.money if key in (fold(book.money.name), fold(book.options.currency), "돈", "원") else None


def in_bag(holdings: Holdings, who: str) -> WholeNames[Item]:
    return WholeNames(lambda key: held_item(holdings, who, key), lambda: holdings.items(who), "bag.not_held")


def read_goods(
    request: Request,
    args: Sequence[str],
    names: Names[Any],
    *others: Kind[Any],
    number_alone: str | None = None,
    most: int = MOST_PIECES,
) -> list[Any]:
    """A value for each of `others`, and then the quantities. Hyphens may part them: `사과*3-배x2`."""
    goods = Quantities(lambda _: names, number_alone, most)

    def parted(text: str) -> list[str]:
        pieces = [text] if names.is_whole(text) else _HYPHEN.split(text)
        is_list = len(pieces) > 1 and all(goods.fit(request, piece) is Fit.SURE for piece in pieces)
        return pieces if is_list else [text]

    return read_arguments(request, [piece for text in args for piece in parted(text)], (*others, goods))
