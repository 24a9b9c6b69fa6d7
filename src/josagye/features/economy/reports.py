"""The shop's part of the rulebook, and the exports of holdings and the ledger."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.community.ledger import whole_ledger
from josagye.community.ledger_rows import LEDGER_HEADERS, SHARED, ledger_rows
from josagye.features.economy.boxes import is_for_everyone
from josagye.formulas import Amounts, describe
from josagye.referee.context import Context
from josagye.referee.reporting import Reports, Row, RulebookSection, RulebookSources, Tally
from josagye.workbook.model import Item, Located, Workbook


def _rulebook_values(sources: RulebookSources) -> Mapping[str, Any]:
    """Items that have a 조건 or no 가격 are left out, as are effects and what a box holds."""
    book = sources.workbook
    assert book
    boxes = [box.command for box in book.boxes.values() if is_for_everyone(box)]
    return {
        "options": book.options,
        "goods": [_good(book, item) for item in book.items.values() if item.price and not item.condition],
        "has_boxes": bool(book.boxes),
        "boxes": [(box.name, _described(book, box.cost), box.daily_limit) for box in boxes],
    }


def _good(book: Workbook, item: Item) -> dict[str, Any]:
    return {
        "item": item,
        "price": _described(book, item.price),
        "modifiers": _described(book, item.modifiers),
        "description": " ".join(item.description.split()),
    }


def _described(book: Workbook, cell: Located[Amounts] | None) -> str:
    return describe(cell.tree, book.names) if cell else ""


def _holdings(context: Context) -> Iterator[Row]:
    holdings = Holdings(context)
    for who in context.people.roster:
        worn = {item.name: item.slot for item in holdings.worn(who.id)}
        yield who.name, "소지금", holdings.book.options.currency, holdings.money(who.id), None
        yield from ((who.name, "스탯", name, value, None) for name, value in holdings.stats(who.id).items())
        for name, count in holdings.items(who.id).items():
            yield who.name, "아이템", name, count, worn.get(name)
    yield from ((SHARED, "스탯", name, value, None) for name, value in holdings.stats(COMMUNITY).items())


def _ledger(context: Context) -> Iterator[Row]:
    for posting, entries in whole_ledger(context):
        yield from ledger_rows(context, posting, entries)


REPORTS = Reports(
    rulebook=RulebookSection(files(__package__) / "rulebook.md.jinja", _rulebook_values),
    tallies={
        "holdings": Tally("보유", ("이름", "종류", "항목", "수량", "장착 부위"), _holdings),
        "ledger": Tally("거래 내역", LEDGER_HEADERS, _ledger),
    },
)
