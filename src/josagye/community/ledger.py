"""The ledger: every change to a holding is an entry, and one command's entries are one numbered posting."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum
from functools import partial
from itertools import groupby
from typing import Any

from josagye.referee.context import Context
from josagye.store.records import RecordType
from josagye.store.tables import LedgerRow

_BEYOND_ANY_NUMBER = 2**31 - 1
_READ_AT_ONCE = 20


class EntryKind(StrEnum):
    MONEY = "money"
    STAT = "stat"
    ITEM = "item"
    WORN = "worn"  # its name is the 부위
    STATUS = "status"
    PLACE = "place"
    USE = "use"


@dataclass(frozen=True)
class Entry:
    owner: str
    kind: EntryKind
    name: str
    change: int  # what really changed, within the bounds; 0 for a place or a worn item
    before: Any  # as stored, and so None for a 기본 that had never been changed
    after: Any


@dataclass(frozen=True)
class Posting:
    number: int
    at: datetime
    cause: str  # the command as it was typed, or what a deadline calls itself
    by: str | None = None  # the character whose own command it was
    despite_games: bool = False
    undone: bool = False
    # Of one that takes another back: the first of their chain, and whether that then no longer stands.
    original: int | None = None
    undoes: bool = False
    game_records: tuple[str, ...] = ()  # those that a game's stats are kept in, as `kind:key`


POSTINGS: RecordType[Posting] = RecordType("posting", Posting, is_live=lambda _: False)  # by number


def add_posting(context: Context, entries: Sequence[Entry], **fields: Any) -> Posting:
    posting = Posting(context.next_number(POSTINGS.kind), **fields)
    context.records.add(POSTINGS, str(posting.number), posting)
    context.tx.ledger.add(posting.number, [asdict(entry) for entry in entries])
    context.records.on_rewind(partial(context.tx.ledger.discard, posting.number))
    return posting


def find_posting(context: Context, number: int) -> Posting | None:
    return context.records.get(POSTINGS, str(number))


def entries_of(context: Context, number: int) -> list[Entry]:
    return [_entry(row) for row in context.tx.ledger.numbered(number)]


def history(context: Context, owner: str | None, below: int = _BEYOND_ANY_NUMBER) -> Iterator[Posting]:
    """Those that touched this owner, or anyone, the latest first. Only as many are read as are asked for."""
    while numbers := context.tx.ledger.numbers_of(owner, below, _READ_AT_ONCE):
        yield from (context.records.need(POSTINGS, str(number)) for number in numbers)
        below = numbers[-1]


def whole_ledger(context: Context) -> Iterator[tuple[Posting, list[Entry]]]:
    """For exports, and not for the path of a command."""
    postings = context.records.all(POSTINGS)
    for number, rows in groupby(context.tx.ledger.all(), key=lambda row: row.number):
        yield postings[str(number)], [_entry(row) for row in rows]


def _entry(row: LedgerRow) -> Entry:
    return Entry(row.owner, EntryKind(row.kind), row.name, row.change, row.before, row.after)
