"""Following the workbook from one version to the next, by an import or by taking one back."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from difflib import SequenceMatcher
from functools import cache, partial

from josagye.events import Event, private
from josagye.features.schedule import past_years, stories
from josagye.features.schedule.firing import take_due
from josagye.features.schedule.listing import MOST_LISTED
from josagye.features.schedule.records import DUE, HELD, PROGRESS, Progress, undecided
from josagye.features.schedule.timetable import INSTANT, Timetable
from josagye.referee.context import Context
from josagye.referee.records import ONLY
from josagye.workbook.model import ScheduledPost


def follow_workbook(context: Context) -> list[Event]:
    """What was owed stays owed, in its new wording. No other time that is already past will fire.

    Returns what the operators should know of it.
    """
    records, just_now = context.records, context.now - INSTANT
    progress = records.get(PROGRESS, ONLY) or Progress(None, just_now)
    if progress.version == context.workbook_number:
        return []
    old, new = _timetable(context, progress.version), _timetable(context, context.workbook_number)
    records.put(PROGRESS, ONLY, replace(progress, version=context.workbook_number))
    take_due(context, old, just_now)
    lines = [private("schedule.dropped", count=lost)] if (lost := _carry_over(context, old, new)) else []
    lines += [*_born_late(old, new, just_now), *past_years.after_import(context, old, new)]
    return [*lines, *stories.after_import(context, progress.version)]


def reconcile(context: Context) -> None:
    follow_workbook(context)


def _timetable(context: Context, version: int | None) -> Timetable:
    rows = () if version is None else context.workbook_numbered(version).schedule
    return Timetable(rows, context.settings.zone)


def _carry_over(context: Context, old: Timetable, new: Timetable) -> int:
    """Points what is owed at the new version's rows. Returns how many have none."""
    records, successors = context.records, cache(partial(_successors, old, new))
    before = len(records.live(DUE)) + len(undecided(context))
    for record_type in (DUE, HELD):
        for key, owed in list(records.live(record_type).items()):
            row = successors(owed.at).get(owed.row)
            records.put(record_type, key, None if row is None else replace(owed, row=row))
    return before - len(records.live(DUE)) - len(undecided(context))


def _successors(old: Timetable, new: Timetable, moment: datetime) -> dict[int, int]:
    """Which row each row of that moment has become: one that reads the same, or else the likest."""
    unclaimed: dict[str, list[int]] = {}
    for row in new.rows_at(moment):
        unclaimed.setdefault(_reading(new.rows[row]), []).append(row)
    found, edited = {}, []
    for row in old.rows_at(moment):
        if same := unclaimed.get(_reading(old.rows[row])):
            found[row] = same.pop(0)
        else:
            edited.append(row)
    free = {row for rows in unclaimed.values() for row in rows}
    pairs = ((before, after) for before in edited for after in sorted(free))
    for before, after in sorted(pairs, key=lambda pair: -_likeness(old.rows[pair[0]], new.rows[pair[1]])):
        if before not in found and after in free:
            found[before] = after
            free.remove(after)
    return found


def _reading(row: ScheduledPost) -> str:
    return " ".join([row.reach, row.post.narrator or "", *row.targets, row.post.text.tree.source])


def _likeness(one: ScheduledPost, other: ScheduledPost) -> float:
    return SequenceMatcher(None, _reading(one), _reading(other)).quick_ratio()


def _born_late(old: Timetable, new: Timetable, until: datetime) -> Iterator[Event]:
    """Whoever has just written such a row is waiting for its post."""
    known = {occurrence.at for occurrence in old.dated}
    if late := [str(new.rows[row].where) for at, row in new.dated if at <= until and at not in known]:
        yield private("schedule.already_past", rows=late[-MOST_LISTED:], count=len(late))
