"""The one queue, of the sheet's rows and the operators' notices, as operators are shown it."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from josagye.events import Event, to_operators
from josagye.features.schedule import stories
from josagye.features.schedule.notices import NOTICES
from josagye.features.schedule.past_years import has_had_its_time
from josagye.features.schedule.records import DUE, PROGRESS, undecided
from josagye.features.schedule.timetable import Timetable
from josagye.referee.context import Context
from josagye.referee.records import ONLY
from josagye.workbook.model import PostReach, ScheduledPost

MOST_LISTED = 10
_EXCERPT = 30


@dataclass(frozen=True)
class Entry:
    at: datetime
    excerpt: str
    number: str = ""  # by which a command names it: a notice's, or a held row's
    notes: tuple[str, ...] = ()


def held_entries(context: Context) -> list[Entry]:
    rows = context.workbook.schedule if context.workbook else ()
    return [_of_row(rows[owed.row], owed.at, number) for number, owed in undecided(context).items()]


def coming(timetable: Timetable, context: Context) -> list[Entry]:
    """The next few. A repeating row stands once, at its next time, so that it crowds out no other."""
    notices = sorted(
        (
            Entry(notice.at, _excerpt(notice.text), key)
            for key, notice in context.records.live(NOTICES).items()
        ),
        key=lambda entry: entry.at,
    )
    merged = heapq.merge(_coming_rows(timetable, context), notices, key=lambda entry: entry.at)
    return list(islice(merged, MOST_LISTED))


def under_way(context: Context) -> Iterator[Event]:
    """The running stories. These and `overview` are lines of [현황]."""
    for telling in stories.running(context).values():
        yield to_operators("story.running", story=telling, paused=context.pause.wanted)


def overview(timetable: Timetable, context: Context) -> Iterator[Event]:
    yield from under_way(context)
    if held := undecided(context):
        yield to_operators("schedule.overview_held", count=len(held))
    for entry in coming(timetable, context)[:1]:
        yield to_operators("schedule.overview_next", entry=entry)


def _coming_rows(timetable: Timetable, context: Context) -> Iterator[Entry]:
    progress = context.records.get(PROGRESS, ONLY)
    due = [(owed.at, owed.row) for owed in context.records.live(DUE).values()]
    later = timetable.next_of_each(progress.taken_to) if progress else []
    rows = ((timetable.rows[row], at) for at, row in sorted([*due, *later]))
    return (_of_row(row, at) for row, at in rows if not has_had_its_time(context, row, at))


def _of_row(row: ScheduledPost, at: datetime, number: str = "") -> Entry:
    notes = (
        str(row.where),
        "반복" if row.weekdays else "",
        "" if row.reach is PostReach.GENERAL else row.reach.value,
        row.post.narrator,
        "효과" if row.effects else "",
    )
    return Entry(at, _excerpt(row.post.text.tree.source), number, tuple(filter(None, notes)))


def _excerpt(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _EXCERPT else f"{line[:_EXCERPT]}…"
