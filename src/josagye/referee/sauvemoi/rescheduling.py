"""Settings that changed while the bot was stopped.

What has not happened yet follows them, and the operators are told of the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time

from josagye.games.core import Event, to_operators
from josagye.games.sauvemoi.day import Day
from josagye.referee.desk import AT_ONCE, Deadline, Desk
from josagye.referee.sauvemoi.calendar import has_map, open_map, update_calendar
from josagye.referee.sauvemoi.homework import due_time
from josagye.referee.sauvemoi.shelves import CALENDAR, DAYS, TASKS, Task, edit_day, today
from josagye.referee.state import ONLY
from josagye.store.records import Shelf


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


PLAN: Shelf[Plan] = Shelf("plan", Plan, revert="never")  # as last followed


def deadlines(desk: Desk) -> Iterator[Deadline]:
    if desk.records.get(CALENDAR, ONLY) and desk.records.get(PLAN, ONLY) != _plan(desk):
        yield Deadline(AT_ONCE, "settings", _follow_settings, despite_pause=True)


def _plan(desk: Desk) -> Plan:
    schedule, homework = desk.settings.schedule, desk.settings.homework
    return Plan(
        schedule.first_day,
        schedule.last_day,
        schedule.rest_days,
        schedule.bracket,
        schedule.battles,
        schedule.homework,
        (homework.first_day, homework.last_day),
        tuple(sorted(desk.settings.map.pool)),
    )


def _follow_settings(desk: Desk) -> None:
    """`old` is None on the first start, and for a database that did not yet keep its plan."""
    old, new = desk.records.get(PLAN, ONLY), _plan(desk)
    desk.records.put(PLAN, ONLY, new)
    notes = [*_follow_day(desk, old, new), *_follow_tasks(desk, old, new), *_follow_end(desk, old, new)]
    desk.mail.deliver(notes)


def _follow_day(desk: Desk, old: Plan | None, new: Plan) -> Iterator[Event]:
    day_date = today(desk)
    day = desk.records.get(DAYS, str(day_date))
    if day_date != desk.settings.game_day(desk.now) and not (day and not day.finished):
        return  # the clock has days to catch up on, and opens them by the new settings
    had_map = old.has_map(day_date) if old else day is not None
    if has_map(desk, day_date) and not had_map:
        yield from _open_late(desk, day_date, day)
    elif day and day.phase != "skipped" and not new.has_map(day_date):
        if had_map:
            yield from _call_off(desk, day)
    elif day and not day.finished:
        yield from _follow_timetable(desk, day, old, new)


def _open_late(desk: Desk, day_date: date, day: Day | None) -> Iterator[Event]:
    settings = desk.settings
    bracket_at = settings.moment(day_date, settings.schedule.bracket)
    if desk.now >= bracket_at or (day and day.bracket):
        yield to_operators("settings.too_late_for_map", date=day_date)
        return
    if day is None:
        open_map(desk, day_date)
    else:
        day = edit_day(desk, day_date)
        day.phase, day.bracket_at = "lineups", bracket_at
        day.battles_at = settings.moment(day_date, settings.schedule.battles)
    yield to_operators("settings.map_opened", date=day_date)


def _call_off(desk: Desk, day: Day) -> Iterator[Event]:
    begun = day.phase == "battles"
    if not begun:
        edit_day(desk, day.date).phase = "skipped"
    if not day.finished:
        yield to_operators("settings.map_off", date=day.date, begun=begun)


def _follow_timetable(desk: Desk, day: Day, old: Plan | None, new: Plan) -> Iterator[Event]:
    if old is None and _moved_by_operator(desk, f"{DAYS.kind}:{day.date}"):
        return
    day = edit_day(desk, day.date)
    for name, pending in (("bracket", day.phase == "lineups"), ("battles", day.phase != "battles")):
        wanted = desk.settings.moment(day.date, getattr(new, name))
        if wanted == getattr(day, f"{name}_at") or (old and getattr(old, name) == getattr(new, name)):
            continue
        if followed := pending and wanted > desk.now:
            setattr(day, f"{name}_at", wanted)
        day.battles_at = max(day.battles_at, day.bracket_at)
        yield _time_note(name, day.date, getattr(day, f"{name}_at"), followed)
    if old and old.rewards != new.rewards:
        yield to_operators("settings.rewards", date=day.date)


def _follow_tasks(desk: Desk, old: Plan | None, new: Plan) -> Iterator[Event]:
    period_changed = old is None or old.homework_period != new.homework_period
    for key, task in desk.records.live(TASKS).items():
        is_off = not desk.settings.homework.covers(task.date)
        if period_changed and not task.entries and (is_off or _is_no_longer_first(task, old, new)):
            _withdraw(desk, task)
        elif not is_off and not (
            old.homework == new.homework if old else _moved_by_operator(desk, f"{TASKS.kind}:{key}")
        ):
            yield from _follow_due(desk, task)
        if period_changed and is_off:
            yield to_operators("settings.task_off", date=task.date, begun=bool(task.entries))


def _is_no_longer_first(task: Task, old: Plan | None, new: Plan) -> bool:
    """The first task is stored ahead of its day, and would hide any that come before it."""
    return bool(old and task.date == old.homework_period[0] != new.homework_period[0])


def _withdraw(desk: Desk, task: Task) -> None:
    """The clock then opens whichever task the settings call for."""
    desk.records.put(TASKS, str(task.date), None)
    update_calendar(desk, latest_task=max((t.date for t in desk.records.all(TASKS).values()), default=None))


def _follow_due(desk: Desk, task: Task) -> Iterator[Event]:
    wanted = due_time(desk, task.date)
    if wanted != task.due:
        if followed := wanted > desk.now:
            desk.records.edit(TASKS, str(task.date)).due = wanted
        yield _time_note("homework", task.date, wanted if followed else task.due, followed)


def _follow_end(desk: Desk, old: Plan | None, new: Plan) -> Iterator[Event]:
    """The turn of the last day brings the final tally, unless that turn was over before it was the last."""
    calendar = desk.records.need(CALENDAR, ONLY)
    if not (calendar.latest_map and new.is_over(calendar.today)):
        update_calendar(desk, tally_owed=False)
    elif not old.is_over(calendar.today) if old else new.is_over(calendar.latest_map):
        update_calendar(desk, tally_owed=True)
        yield to_operators("settings.season_over", date=new.last_day)


def _moved_by_operator(desk: Desk, record: str) -> bool:
    return any(entry.command.startswith("[연장") for entry in desk.tx.journal.touching(record))


def _time_note(what: str, day: date, at: datetime, followed: bool) -> Event:
    return to_operators("settings.time", what=what, date=day, at=at, followed=followed)
