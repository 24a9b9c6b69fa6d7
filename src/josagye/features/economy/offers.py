"""What the shop offers a character, and how many pieces of it they may still buy."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from josagye.community.cell_faults import in_cell
from josagye.community.holding_records import Use
from josagye.community.holdings import Holdings
from josagye.community.rows import price
from josagye.formulas import Amounts, Declared, Kind, Run, Secrecy
from josagye.workbook.model import Item, Located


@dataclass(frozen=True)
class Limit:
    kind: Literal["stock", "per_character", "daily"]
    use: Use
    most: int
    left: int


def stock_use(item: Item) -> Use:
    return Use(f"재고/{item.name}")


def purchases_use(item: Item, who: str) -> Use:
    return Use(f"구매/{item.name}", who)


def limits(holdings: Holdings, item: Item, who: str) -> list[Limit]:
    """Pieces are counted only under a limit, so one that staff add later starts from nothing."""
    found: list[tuple[Any, Use, int | None]] = [
        ("stock", stock_use(item), item.stock),
        ("per_character", purchases_use(item, who), item.per_character),
        ("daily", Use(f"구매/{item.name}", who, holdings.today), item.daily_limit),
    ]
    return [
        Limit(kind, use, most, max(most - holdings.used(use), 0))
        for kind, use, most in found
        if most is not None
    ]


def stock_left(holdings: Holdings, item: Item) -> int | None:
    return None if item.stock is None else max(item.stock - holdings.used(stock_use(item)), 0)


def qualifies(holdings: Holdings, item: Item, who: str) -> bool:
    return item.condition is None or in_cell(holdings.book, item.condition, _quiet(holdings, who).holds)


def on_sale(holdings: Holdings, who: str, in_the_open: bool = False) -> Iterator[Item]:
    """In the open, an item with a 조건 is left out: not everyone who reads it may qualify."""
    for item in holdings.book.items.values():
        if item.price and not (in_the_open and item.condition) and qualifies(holdings, item, who):
            yield item


def cost_of(holdings: Holdings, cost: Located[Amounts], who: str, times: int = 1) -> dict[Declared, int]:
    return price(holdings, cost, _quiet(holdings, who), times)


def price_tag(holdings: Holdings, cost: Mapping[Declared, int]) -> str:
    """`5코인, 보석 3개`. What is paid in a secret stat is not shown."""
    units = {Kind.MONEY: holdings.book.options.currency, Kind.ITEM: "개"}
    return ", ".join(
        f"{'' if name.kind is Kind.MONEY else name.name + ' '}{amount}{units.get(name.kind, '')}"
        for name, amount in cost.items()
        if name.kind is Kind.MONEY or name.secrecy is not Secrecy.SECRET
    )


def _quiet(holdings: Holdings, who: str) -> Run[str]:
    """Its sums stay out of the answer."""
    return holdings.nested(who, None)
