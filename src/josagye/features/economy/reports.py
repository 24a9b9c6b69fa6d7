"""The shop's part of the rulebook, and the exports of holdings and the ledger."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.community.ledger import Entry, EntryKind, whole_ledger
from josagye.community.taking_back import stands
from josagye.features.economy.boxes import is_for_everyone
from josagye.formulas import Amounts, describe
from josagye.referee.context import Context
from josagye.referee.reporting import Reports, Row, RulebookSection, RulebookSources, Tally
from josagye.workbook.model import Item, Located, Workbook

_KINDS = {
    EntryKind.MONEY: "소지금",
    EntryKind.STAT: "스탯",
    EntryKind.ITEM: "아이템",
    EntryKind.WORN: "장착",
    EntryKind.STATUS: "상태이상",
    EntryKind.PLACE: "장소",
    EntryKind.USE: "횟수",
}
_SHARED = "(공용)"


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
    yield from ((_SHARED, "스탯", name, value, None) for name, value in holdings.stats(COMMUNITY).items())


def _ledger(context: Context) -> Iterator[Row]:
    name_of, zone = context.people.name_of, context.settings.zone
    for posting, entries in whole_ledger(context):
        at = f"{posting.at.astimezone(zone):%Y-%m-%d %H:%M:%S}"
        head = (posting.number, at, posting.by and name_of(posting.by), posting.cause)
        undone = None if stands(context, posting) else "취소됨"
        for entry in entries:
            owner = name_of(entry.owner) if entry.owner in context.people.characters else entry.owner
            yield *head, owner or _SHARED, *_entry(entry), undone


def _entry(entry: Entry) -> Row:
    name = entry.name.replace("|", " ").strip() if entry.kind is EntryKind.USE else entry.name
    after = entry.after["stacks"] if isinstance(entry.after, dict) else entry.after
    return _KINDS[entry.kind], name, entry.change, after


REPORTS = Reports(
    rulebook=RulebookSection(files(__package__) / "rulebook.md.jinja", _rulebook_values),
    tallies={
        "holdings": Tally("보유", ("이름", "종류", "항목", "수량", "장착 부위"), _holdings),
        "ledger": Tally(
            "거래 내역",
            ("번호", "시각", "보낸 사람", "원인", "이름", "종류", "항목", "증감", "결과", "취소"),
            _ledger,
        ),
    },
)
