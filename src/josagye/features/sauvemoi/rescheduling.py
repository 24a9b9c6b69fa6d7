"""Settings that changed while the bot was stopped.

What has not happened yet follows them, and the operators are told of the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from josagye.events import Event, to_operators
from josagye.features.sauvemoi.calendar import has_map, open_map, update_calendar
from josagye.features.sauvemoi.homework import due_time
from josagye.features.sauvemoi.records import CALENDAR, DAYS, TASKS, Task, edit_day, today
from josagye.features.sauvemoi.rules.day import Day
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.context import AT_ONCE, Context, Deadline
from josagye.referee.records import ONLY
from josagye.store.records import RecordType


@dataclass(frozen=True)
class Plan:
    """The settings that a day or a task copies when it opens, or that decide whether it opens."""

    first_day: date | None
    last_day: date | None
    rest_days: tuple[date, ...]
    bracket: time
    battles: time
    homework: time
    homework_period: tuple[date | None, date | None]
    rewards: tuple[str, ...]

    def has_map(self, day: date) -> bool:
        return (self.first_day or date.max) <= day <= (
            self.last_day or date.max
        ) and day not in self.rest_days

    def is_over(self, day: date) -> bool:
        return day > (self.last_day or date.max)


PLAN: RecordType[Plan] = RecordType("plan", Plan, revert="never")  # as last followed


def deadlines(context: Context) -> Iterator[Deadline]:
    if context.records.get(CALENDAR, ONLY) and context.records.get(PLAN, ONLY) != _plan(context):
        yield Deadline(AT_ONCE, "settings", _follow_settings, despite_pause=True)


def _plan(context: Context) -> Plan:
    settings = SauvemoiSettings.of(context.settings)
    schedule, homework = settings.schedule, settings.homework
    return Plan(
        schedule.first_day,
        schedule.last_day,
        schedule.rest_days,
        schedule.bracket,
        schedule.battles,
        schedule.homework,
        (homework.first_day, homework.last_day),
        tuple(sorted(settings.map.pool)),
    )


def _follow_settings(context: Context) -> None:
    """`old` is None on the first start, and for a database that did not yet keep its plan."""
    old, new = context.records.get(PLAN, ONLY), _plan(context)
    context.records.put(PLAN, ONLY, new)
    notes = [
        *_follow_day(context, old, new),
        *_follow_tasks(context, old, new),
        *_follow_end(context, old, new),
    ]
    context.mail.deliver(notes)


def _follow_day(context: Context, old: Plan | None, new: Plan) -> Iterator[Event]:
    day_date = today(context)
    day = context.records.get(DAYS, str(day_date))
    if day_date != context.settings.game_day(context.now) and not (day and not day.finished):
        return  # the clock has days to catch up on, and opens them by the new settings
    had_map = old.has_map(day_date) if old else day is not None
    if has_map(context, day_date) and not had_map:
        yield from _open_late(context, day_date, day)
    elif day and day.phase != "skipped" and not new.has_map(day_date):
        if had_map:
            yield from _call_off(context, day)
    elif day and not day.finished:
        yield from _follow_timetable(context, day, old, new)


def _open_late(context: Context, day_date: date, day: Day | None) -> Iterator[Event]:
    settings = context.settings
    bracket_at = SauvemoiSettings.of(settings).moment(
        day_date, SauvemoiSettings.of(settings).schedule.bracket
    )
    if context.now >= bracket_at or (day and day.bracket):
        yield to_operators("settings.too_late_for_map", date=day_date)
        return
    if day is None:
        open_map(context, day_date)
    else:
        day = edit_day(context, day_date)
        day.phase, day.bracket_at = "lineups", bracket_at
        day.battles_at = SauvemoiSettings.of(settings).moment(
            day_date, SauvemoiSettings.of(settings).schedule.battles
        )
    yield to_operators("settings.map_opened", date=day_date)


def _call_off(context: Context, day: Day) -> Iterator[Event]:
    begun = day.phase == "battles"
    if not begun:
        edit_day(context, day.date).phase = "skipped"
    if not day.finished:
        yield to_operators("settings.map_off", date=day.date, begun=begun)


def _follow_timetable(context: Context, day: Day, old: Plan | None, new: Plan) -> Iterator[Event]:
    if old is None and _moved_by_operator(context, DAYS, str(day.date)):
        return
    day = edit_day(context, day.date)
    for name, pending in (("bracket", day.phase == "lineups"), ("battles", day.phase != "battles")):
        wanted = SauvemoiSettings.of(context.settings).moment(day.date, getattr(new, name))
        if wanted == getattr(day, f"{name}_at") or (old and getattr(old, name) == getattr(new, name)):
            continue
        if followed := pending and wanted > context.now:
            setattr(day, f"{name}_at", wanted)
        day.battles_at = max(day.battles_at, day.bracket_at)
        yield _time_note(name, day.date, getattr(day, f"{name}_at"), followed)
    if old and old.rewards != new.rewards:
        yield to_operators("settings.rewards", date=day.date)


def _follow_tasks(context: Context, old: Plan | None, new: Plan) -> Iterator[Event]:
    period_changed = old is None or old.homework_period != new.homework_period
    for key, task in context.records.live(TASKS).items():
        is_off = not SauvemoiSettings.of(context.settings).homework.covers(task.date)
        if period_changed and not task.entries and (is_off or _is_no_longer_first(task, old, new)):
            _withdraw(context, task)
        elif not is_off and not (
            old.homework == new.homework if old else _moved_by_operator(context, TASKS, key)
        ):
            yield from _follow_due(context, task)
        if period_changed and is_off:
            yield to_operators("settings.task_off", date=task.date, begun=bool(task.entries))


def _is_no_longer_first(task: Task, old: Plan | None, new: Plan) -> bool:
    """The first task is stored ahead of its day, and would hide any that come before it."""
    return bool(old and task.date == old.homework_period[0] != new.homework_period[0])


def _withdraw(context: Context, task: Task) -> None:
    """The clock then opens whichever task the settings call for."""
    context.records.put(TASKS, str(task.date), None)
    update_calendar(
        context, latest_task=max((t.date for t in context.records.all(TASKS).values()), default=None)
    )


def _follow_due(context: Context, task: Task) -> Iterator[Event]:
    wanted = due_time(context, task.date)
    if wanted != task.due:
        if followed := wanted > context.now:
            context.records.edit(TASKS, str(task.date)).due = wanted
        yield _time_note("homework", task.date, wanted if followed else task.due, followed)


def _follow_end(context: Context, old: Plan | None, new: Plan) -> Iterator[Event]:
    """The turn of the last day brings the final tally, unless that turn was over before it was the last."""
    calendar = context.records.need(CALENDAR, ONLY)
    if not (calendar.latest_map and new.is_over(calendar.today)):
        update_calendar(context, tally_owed=False)
    elif not old.is_over(calendar.today) if old else new.is_over(calendar.latest_map):
        update_calendar(context, tally_owed=True)
        yield to_operators("settings.season_over", date=new.last_day)


def _moved_by_operator(context: Context, record_type: RecordType[Any], key: str) -> bool:
    return any(entry.command.startswith("[연장") for entry in context.history.changes_to(record_type, key))


def _time_note(what: str, day: date, at: datetime, followed: bool) -> Event:
    return to_operators("settings.time", what=what, date=day, at=at, followed=followed)
