"""A date without a year is the one nearest to each import, and so in half a year it comes to mean the next.

A row that has had its time does not get another by being left in the sheet.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from josagye.events import Event, private
from josagye.features.schedule.records import PASSED, Passed
from josagye.features.schedule.timetable import Timetable
from josagye.referee.context import Context
from josagye.workbook.model import ScheduledPost

_MOST_NAMED = 10
_LEEWAY = timedelta(days=2)  # more than a change of the time zone can move a row


def has_had_its_time(context: Context, row: ScheduledPost, at: datetime) -> bool:
    passed = context.records.get(PASSED, _key(row)) if row.lacks_year else None
    return passed is not None and passed.times.get(_text(row), at) < at - _LEEWAY


def note_passing(context: Context, row: ScheduledPost, at: datetime) -> None:
    if row.lacks_year:
        passed = context.records.get(PASSED, _key(row)) or Passed({})
        if _text(row) not in passed.times:
            context.records.put(PASSED, _key(row), Passed({**passed.times, _text(row): at}))


def after_import(context: Context, old: Timetable, new: Timetable) -> Iterator[Event]:
    """A row that is reworded while its date is past is the same row. One reworded later is meant anew."""
    for at, number in new.dated:
        row = new.rows[number]
        if at < context.now and row.lacks_year and _key(row) in context.records.live(PASSED):
            note_passing(context, row, at)
    told = {(_key(row), _text(row)) for row in _left_over(context, old)}
    if rows := [str(row.where) for row in _left_over(context, new) if (_key(row), _text(row)) not in told]:
        yield private("schedule.posted_in_a_past_year", rows=rows[:_MOST_NAMED], count=len(rows))


def _left_over(context: Context, timetable: Timetable) -> Iterator[ScheduledPost]:
    rows = ((timetable.rows[number], at) for at, number in timetable.dated)
    return (row for row, at in rows if has_had_its_time(context, row, at))


def _key(row: ScheduledPost) -> str:
    return f"{row.day:%m-%d} {row.at}"


def _text(row: ScheduledPost) -> str:
    """Not its readers, who change with the roster."""
    return row.post.text.tree.source
