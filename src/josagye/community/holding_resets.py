"""What a new season can do to holdings. Each goes back to what the sheet gives, through the ledger."""

from collections.abc import Callable
from functools import partial

from josagye.community.changes import Cause, Changes
from josagye.community.holding_records import COMMUNITY, PAID_POSTS, USES
from josagye.community.ledger import EntryKind
from josagye.community.postings import posting
from josagye.community.seasons import NEW_SEASON, SeasonPart
from josagye.referee.context import Context
from josagye.text import fold
from josagye.workbook.model import Extent, Stat, Workbook


def holding_resets(book: Workbook) -> list[SeasonPart]:
    stored = [stat for stat in book.stats.values() if not (stat.of_game or stat.computed)]
    health = [stat for stat in stored if fold(stat.name) == fold(book.health)]
    others = [stat for stat in stored if stat not in health]
    # HP comes after the stats and the worn items, on which its maximum may depend.
    resets: list[tuple[str, object, Callable[[Changes], None]]] = [
        ("stats", others or book.statuses, partial(_reset_stats_and_statuses, others)),
        ("items", book.items, _reset_items),
        ("hp", health, partial(_reset_stats, health)),
        ("money", True, _reset_money),
        ("places", book.places, _leave_places),
        ("counts", True, _reset_counts),
    ]
    return [SeasonPart(key, partial(_in_ledger, key, reset)) for key, applies, reset in resets if applies]


def _in_ledger(key: str, reset: Callable[[Changes], None], context: Context) -> None:
    cause = f"[{NEW_SEASON}/{context.voice.word('season_part', key)}]"
    with posting(context, Cause(cause, context.now)) as changes:
        reset(changes)


def _everyone(changes: Changes) -> list[str]:
    return [who.id for who in changes.context.people.roster]


def _start_over(changes: Changes, who: str, kind: EntryKind, stat: Stat, cell: int | None) -> None:
    """As an import does, this runs no 변할 때."""
    value = changes.default(who, stat) if cell is None else cell
    if change := value - changes.base(who, stat):
        changes.writer.write(who, kind, stat.name, value, change)


def _reset_stats(stats: list[Stat], changes: Changes) -> None:
    for stat in stats:
        for who in [COMMUNITY] if stat.extent is Extent.SHARED else _everyone(changes):
            cell = changes.from_sheet(who).stats.get(fold(stat.name))
            _start_over(changes, who, EntryKind.STAT, stat, cell)


def _reset_stats_and_statuses(stats: list[Stat], changes: Changes) -> None:
    for who in _everyone(changes):
        for status in changes.statuses(who).values():
            changes.put_status(who, status.name, None)
    _reset_stats(stats, changes)


def _reset_money(changes: Changes) -> None:
    for who in _everyone(changes):
        _start_over(changes, who, EntryKind.MONEY, changes.book.money, changes.from_sheet(who).money)


def _reset_items(changes: Changes) -> None:
    for who in _everyone(changes):
        starting = changes.from_sheet(who).items
        for key, item in {**changes.stored(who).items, **starting}.items():
            count = starting[key].count if key in starting else 0
            changes.add_item(who, item.name, count - changes.count(who, item.name))


def _leave_places(changes: Changes) -> None:
    for who in _everyone(changes):
        changes.move(who, None)


def _reset_counts(changes: Changes) -> None:
    """Earlier days' counts limit nothing any more, and posts that were paid for stay paid for."""
    for key, count in changes.context.records.all(USES).items():
        what, day, owner = key.rsplit("|", 2)
        if day in ("", str(changes.today)) and not what.startswith(fold(PAID_POSTS)):
            changes.writer.write(owner, EntryKind.USE, f"{what}|{day}", 0, -count)
