"""The schedule's clock: each occurrence is taken once, and then posted or held."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from josagye.events import to_operators
from josagye.features.schedule.listing import MOST_LISTED, held_entries
from josagye.features.schedule.notices import NOTICES
from josagye.features.schedule.past_years import has_had_its_time, note_passing
from josagye.features.schedule.records import DUE, HELD, PROGRESS, Owed
from josagye.features.schedule.rows import run_row
from josagye.features.schedule.timetable import Timetable
from josagye.referee.context import AT_ONCE, Context, Deadline
from josagye.referee.records import ONLY

LATEST = timedelta(hours=1)  # that a row is posted without asking


def deadlines(timetable: Timetable, context: Context) -> Iterator[Deadline]:
    """A pause stops all but what an operator has approved."""
    progress = context.records.get(PROGRESS, ONLY)
    if progress and (coming := timetable.next_after(progress.taken_to)):
        yield Deadline(coming.at, "schedule", lambda context: take_due(context, timetable, context.now))
    if due := context.records.live(DUE):
        key, owed = min(due.items(), key=lambda item: (not item[1].approved, item[1].at, item[1].row))
        at = AT_ONCE if owed.approved else owed.at
        yield Deadline(at, "schedule", partial(_fire, timetable, key), despite_pause=owed.approved)


def take_due(context: Context, timetable: Timetable, until: datetime) -> None:
    progress = context.records.need(PROGRESS, ONLY)
    for at, row in timetable.between(progress.taken_to, until):
        if not has_had_its_time(context, timetable.rows[row], at):
            note_passing(context, timetable.rows[row], at)
            make_due(context, Owed(at, row))
    context.records.put(PROGRESS, ONLY, replace(progress, taken_to=max(progress.taken_to, until)))


def make_due(context: Context, owed: Owed) -> None:
    context.records.put(DUE, str(context.next_number(DUE.kind)), owed)


def _fire(timetable: Timetable, key: str, context: Context) -> None:
    owed = context.records.need(DUE, key)
    if _is_too_late(context, owed):
        _hold_late(context, timetable)
    else:
        context.records.put(DUE, key, None)
        run_row(context, timetable.rows[owed.row], owed.at)


def _is_too_late(context: Context, owed: Owed) -> bool:
    return not owed.approved and context.now - owed.at > LATEST


def _hold_late(context: Context, timetable: Timetable) -> None:
    """All of them at once, so that the operators are asked once."""
    take_due(context, timetable, context.now)
    for key, owed in sorted(context.records.live(DUE).items(), key=lambda item: (item[1].at, item[1].row)):
        if _is_too_late(context, owed):
            context.records.put(DUE, key, None)
            context.records.put(HELD, str(context.next_number(NOTICES.kind)), owed)
    held = held_entries(context)
    context.mail.deliver([to_operators("schedule.held", entries=held[:MOST_LISTED], count=len(held))])
