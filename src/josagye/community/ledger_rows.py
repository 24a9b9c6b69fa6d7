"""The ledger as a table for staff: a row for each entry."""

from collections.abc import Iterable, Iterator

from josagye.community.ledger import Entry, EntryKind, Posting
from josagye.community.taking_back import stands
from josagye.referee.context import Context
from josagye.referee.reporting import Row

LEDGER_HEADERS = ("번호", "시각", "보낸 사람", "원인", "이름", "종류", "항목", "증감", "결과", "취소")
SHARED = "(공용)"

_KINDS = {
    EntryKind.MONEY: "소지금",
    EntryKind.STAT: "스탯",
    EntryKind.ITEM: "아이템",
    EntryKind.WORN: "장착",
    EntryKind.STATUS: "상태이상",
    EntryKind.PLACE: "장소",
    EntryKind.USE: "횟수",
}


def ledger_rows(context: Context, posting: Posting, entries: Iterable[Entry]) -> Iterator[Row]:
    name_of = context.people.name_of
    at = f"{posting.at.astimezone(context.settings.zone):%Y-%m-%d %H:%M:%S}"
    head = (posting.number, at, posting.by and name_of(posting.by), posting.cause)
    undone = None if stands(context, posting) else "취소됨"
    for entry in entries:
        owner = name_of(entry.owner) if entry.owner in context.people.characters else entry.owner
        yield *head, owner or SHARED, *_entry(entry), undone


def _entry(entry: Entry) -> Row:
    name = entry.name.replace("|", " ").strip() if entry.kind is EntryKind.USE else entry.name
    after = entry.after["stacks"] if isinstance(entry.after, dict) else entry.after
    return _KINDS[entry.kind], name, entry.change, after
