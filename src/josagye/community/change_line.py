"""The short line of what changed, with the sums behind it. It shows a reader only what they may know."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from josagye.community.changes import Changes
from josagye.community.holdings import Holdings
from josagye.community.ledger import Entry, EntryKind
from josagye.events import Event, reply
from josagye.formulas import Kind, Secrecy, Working
from josagye.text import fold
from josagye.workbook.model import Stat

_MOST_SUMS = 6
_LONGEST_SUM = 80
_SHOWN = (EntryKind.MONEY, EntryKind.STAT, EntryKind.ITEM, EntryKind.STATUS)


@dataclass(frozen=True)
class Reader:
    """Who will read it: everyone, one character alone, or operators alone."""

    character: str | None = None
    is_operator: bool = False

    def may_see(self, owner: str, stat: Stat) -> bool:
        is_own = stat.secrecy is Secrecy.OWNER and bool(owner) and owner == self.character
        return self.is_operator or is_own or stat.secrecy is Secrecy.PUBLIC


EVERYONE, OPERATORS = Reader(), Reader(is_operator=True)


def change_line(changes: Changes, reader: Reader, about: str | None = None) -> list[Event]:
    """Empty if there is nothing to show. What `about` holds is told without their name."""
    sums = [_sum(working) for working in changes.trace if _is_shown(changes, working, reader)]
    changed = net_changes(changes, changes.entries, reader, about)
    return [reply("row.changed", sums=sums[:_MOST_SUMS], changes=changed)] if sums or changed else []


def net_changes(
    holdings: Holdings, entries: Iterable[Entry], reader: Reader, about: str | None = None
) -> list[dict[str, Any]]:
    """One for each value, with what it is now. Each owner's stand together, and the first bears the name."""
    totals: dict[str, dict[tuple[EntryKind, str], int]] = {about: {}} if about else {}
    for entry in entries:
        if entry.kind in _SHOWN:
            own = totals.setdefault(entry.owner, {})
            own[entry.kind, entry.name] = own.get((entry.kind, entry.name), 0) + entry.change
    shown = []
    for owner, own in totals.items():
        facts = (
            _facts(holdings, owner, *key, change, reader, about) for key, change in own.items() if change
        )
        name = holdings.name_of(owner) if owner and owner != about else ""
        shown += [{"who": "" if index else name, **each} for index, each in enumerate(filter(None, facts))]
    return shown


def _facts(
    holdings: Holdings, owner: str, kind: EntryKind, name: str, change: int, reader: Reader, about: str | None
) -> dict[str, Any] | None:
    book, now = holdings.book, None
    if kind in (EntryKind.MONEY, EntryKind.STAT):
        stat = book.money if kind is EntryKind.MONEY else book.stats.get(fold(name))
        # A stat that the workbook has dropped may have been a secret one.
        if not (reader.may_see(owner, stat) if stat else reader.is_operator):
            return None
        if stat:
            now = holdings.money(owner) if kind is EntryKind.MONEY else holdings.stat(owner, stat)
    elif kind is EntryKind.ITEM and (reader.is_operator or owner in (about, reader.character)):
        now = holdings.count(owner, name)
    unit = book.options.currency if kind is EntryKind.MONEY else ""
    return {"kind": kind.value, "name": name, "change": change, "now": now, "unit": unit}


def _is_shown(changes: Changes, working: Working[str], reader: Reader) -> bool:
    """Dice, and arithmetic that went into a change. Other tests and locals are staff's own business."""
    if working.label == "글" or any(name.kind is Kind.COLUMN for _, name in working.used):
        return False
    is_change = changes.book.names.of_staff(fold(working.label.rpartition(".")[2])) is not None
    is_arithmetic = is_change and any(sign in working.sum for sign in ("×", "÷", " + ", " - "))
    return (working.rolled or is_arithmetic) and (reader.is_operator or working.visible_to(reader.character))


def _sum(working: Working[str]) -> str:
    text = str(working)
    return text if len(text) <= _LONGEST_SUM else f"{text[: _LONGEST_SUM // 2]}…{text[-_LONGEST_SUM // 4 :]}"
