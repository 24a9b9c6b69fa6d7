"""The ledger, of everyone or of one character, and what can be granted."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from josagye.community.holdings import Holdings
from josagye.community.ledger import Entry, EntryKind, Posting, entries_of, history
from josagye.community.taking_back import stands
from josagye.referee.context import Context
from josagye.referee.pages.display import Tag
from josagye.referee.workbooks import IMPORT_WORKBOOK
from josagye.web.console.views import Values, cards_of
from josagye.workbook.model import Workbook

_LISTED = 30
_MOST_OWNERS = 8  # of one posting; a first import has everyone


@dataclass(frozen=True)
class Line:
    posting: Posting
    changes: list[tuple[str, list[Tag]]]  # by the owner's name
    others: int  # how many owners it touched besides those shown
    stands: bool

    @property
    def is_import(self) -> bool:
        """That is taken back in the journal, together with its workbook."""
        return self.posting.cause.startswith(f"[{IMPORT_WORKBOOK}")


def view(context: Context, who: str, before: str) -> Values:
    """`who` is a character's id, and `before` the number below which an older page begins."""
    people, book = context.people, context.workbook
    chosen = people.characters.get(who)
    below = [int(before)] if before.isdecimal() and len(before) < 10 else []
    postings = list(islice(history(context, chosen.id if chosen else None, *below), _LISTED + 1))
    return {
        "chosen": chosen,
        "cards_of": partial(cards_of, context),
        "roster": people.roster,
        "names": [each.name for each in people.roster if not each.retired],
        "groups": [*map(people.faction_name, people.factions), "전원"],
        "things": _things(book) if book else {},
        "lines": [_line(context, posting, chosen.id if chosen else None) for posting in postings[:_LISTED]],
        "older": postings[_LISTED - 1].number if len(postings) > _LISTED else None,
    }


def _things(book: Workbook) -> dict[str, list[str]]:
    stats = [stat.name for stat in book.stats.values() if not (stat.computed or stat.of_enemies)]
    return {"돈": [book.money.name], "아이템": [item.name for item in book.items.values()], "스탯": stats}


def _line(context: Context, posting: Posting, only: str | None) -> Line:
    currency = Holdings(context).book.options.currency
    by_owner: dict[str, list[Tag]] = {}
    for entry in entries_of(context, posting.number):
        if tag := _tag(entry, currency):
            by_owner.setdefault(entry.owner, []).append(tag)
    shown = [owner for owner in by_owner if only in (None, owner)][:_MOST_OWNERS]
    changes = [(context.people.name_of(owner) if owner else "공용", by_owner[owner]) for owner in shown]
    return Line(posting, changes, len(by_owner) - len(shown), stands(context, posting))


def _tag(entry: Entry, currency: str) -> Tag | None:
    if entry.kind is EntryKind.PLACE:
        return Tag(f"{entry.after} 도착" if entry.after else f"{entry.before} 떠남")
    if entry.kind is EntryKind.WORN:
        return Tag(f"{entry.after} 장착" if entry.after else f"{entry.before} 해제")
    if entry.kind is EntryKind.USE or not entry.change:
        return None
    text = (
        f"{entry.change:+,}{currency}" if entry.kind is EntryKind.MONEY else f"{entry.name} {entry.change:+,}"
    )
    return Tag(text, "good" if entry.change > 0 else "bad")
