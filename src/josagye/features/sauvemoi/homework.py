"""Homework: one task a day, announced on its day and credited at its deadline."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time
from functools import partial

from josagye.events import Refusal, public, to_operators, to_player
from josagye.features.sauvemoi.arguments import SHEET
from josagye.features.sauvemoi.calendar import update_calendar
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.records import CALENDAR, ONE_DAY, TASKS, HandIn, Task
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.features.sauvemoi.status import points_to_spend
from josagye.referee.arguments.kinds import TEXT, Maybe
from josagye.referee.arguments.resolver import takes
from josagye.referee.context import AT_ONCE, Context, Deadline, Postponable
from josagye.referee.records import ONLY
from josagye.referee.request import Request, operator_command
from josagye.referee.when import read_day

_NOON = time(12)


def deadlines(context: Context) -> Iterator[Deadline]:
    tasks, upcoming = _open_tasks(context), _next_task(context)
    for task in tasks:
        if task.told != task.due:
            yield Deadline(AT_ONCE, "notice", partial(_announce_due, task.date), despite_pause=True)
        if not task.announced:
            yield Deadline(_starts(context, task), "task", partial(_announce, task.date))
        yield Deadline(task.due, "homework", partial(_close, task.date), hard=True)
    if upcoming and not tasks:
        yield Deadline(AT_ONCE, "task", partial(_open, upcoming))
    elif upcoming and context.pause.since:
        # A pause holds the deadline, but what is written after it is the next day's homework.
        yield Deadline(tasks[-1].due, "task", partial(_open, upcoming), hard=True, despite_pause=True)


def postponable(context: Context) -> Iterator[Postponable]:
    return (Postponable(task.due, "homework", partial(_postpone, task.date)) for task in _open_tasks(context))


def _postpone(day: date, context: Context, to: datetime) -> None:
    task = context.records.edit(TASKS, str(day))
    task.day_ended, task.due = task.day_ended or task.due, to


def _open_tasks(context: Context) -> list[Task]:
    """Oldest first. There are several only during a pause and just after it."""
    return sorted(context.records.live(TASKS).values(), key=lambda task: task.date)


def open_task(context: Context) -> Task | None:
    return next(iter(_open_tasks(context)), None)


def due_time(context: Context, day: date) -> datetime:
    """A deadline in the small hours falls on the next date; one in the evening, on the task's own."""
    clock = SauvemoiSettings.of(context.settings).schedule.homework
    return datetime.combine(day + ONE_DAY if clock < _NOON else day, clock, context.settings.zone)


def _starts(context: Context, task: Task) -> datetime:
    """When players hear of it: as the game day begins, unless it is due by then."""
    morning = SauvemoiSettings.of(context.settings).moment(
        task.date, SauvemoiSettings.of(context.settings).schedule.map
    )
    return (
        morning if morning < task.due else SauvemoiSettings.of(context.settings).moment(task.date, time.min)
    )


def _is_last(context: Context, day: date) -> bool:
    return not SauvemoiSettings.of(context.settings).homework.covers(day + ONE_DAY)


def _announce(day: date, context: Context) -> None:
    task = context.records.edit(TASKS, str(day))
    task.announced = True
    if context.now < task.due:  # not one that an outage has swallowed
        context.mail.announce(public("homework.opened", date=day, due=task.due, last=_is_last(context, day)))


def _next_task(context: Context) -> date | None:
    calendar, period = context.records.get(CALENDAR, ONLY), SauvemoiSettings.of(context.settings).homework
    if calendar is None or period.first_day is None:
        return None
    if calendar.latest_task:
        day = calendar.latest_task + ONE_DAY
    else:  # tasks that were due before the bot came are not its to close
        day = context.now.astimezone(context.settings.zone).date() - ONE_DAY
        while due_time(context, day) <= context.now:
            day += ONE_DAY
    day = max(day, period.first_day)
    return day if period.covers(day) else None


def _open(day: date, context: Context) -> None:
    context.records.put(TASKS, str(day), Task(day, due_time(context, day), due_time(context, day)))
    update_calendar(context, latest_task=day)


def _close(day: date, context: Context) -> None:
    task = context.records.edit(TASKS, str(day))
    task.closed = True
    roster = Sheets(context).roster
    credited = [who for who in roster if _counts(task.entries.get(who.id))]
    for who in credited:
        Sheets(context).put(replace(who, homework=who.homework + 1))
    done = [(who.name, task.entries[who.id].roll) for who in credited]
    missing = [who.name for who in roster if who not in credited and not who.retired]
    context.mail.deliver([to_operators("homework.closed", date=day, done=done, missing=missing)])
    if _is_last(context, day):
        context.mail.announce(public("homework.over"))
        reminders = (line for who in Sheets(context).roster for line in points_to_spend(context, who))
        context.mail.deliver(reminders, courtesy=True)


def _announce_due(day: date, context: Context) -> None:
    task = context.records.edit(TASKS, str(day))
    task.told = task.due
    context.mail.announce(public("homework.moved", date=day, due=task.due))


def _counts(entry: HandIn | None) -> bool:
    return entry is not None and not entry.rejected


def enter(context: Context, day: date, who: Sheet, entry: HandIn) -> None:
    """After the deadline, the credit follows at once."""
    task = context.records.edit(TASKS, str(day))
    change = _counts(entry) - _counts(task.entries.get(who.id))
    task.entries[who.id] = entry
    if task.closed:
        Sheets(context).put(replace(who, homework=max(0, who.homework + change)))


def recent_tasks(context: Context) -> list[Task]:
    """The latest task and the one before it, oldest first."""
    calendar = context.records.get(CALENDAR, ONLY)
    days = (calendar.latest_task - ONE_DAY, calendar.latest_task) if calendar and calendar.latest_task else ()
    return [task for day in days if (task := context.records.get(TASKS, str(day)))]


def task_written_for(context: Context, who: Sheet, at: datetime) -> Task | None:
    """By the post's date, however late it was read. Time that a pause gave back is for those who need it."""
    still_open = _open_tasks(context)
    for task in sorted((*still_open, *recent_tasks(context)), key=lambda task: task.date):
        if at < (task.day_ended if task.day_ended and who.id in task.entries else task.due):
            return task
    return still_open[-1] if still_open else None


def _judge(accepted: bool, request: Request, who: Sheet, when: str | None) -> None:
    context = request.context
    tasks = recent_tasks(context)
    if when:
        day = read_day(when, context.now.astimezone(context.settings.zone).date())
        tasks = [task] if (task := context.records.get(TASKS, str(day))) else []
    # Without a date: the latest hand-in that this would change, else the latest task.
    changeable = [
        task for task in tasks if who.id in task.entries and _counts(task.entries[who.id]) != accepted
    ]
    task = next(reversed(changeable or tasks), None)
    if task is None:
        raise Refusal("homework.no_such_task")
    entry = task.entries.get(who.id)
    if _counts(entry) == accepted:
        raise Refusal("homework.unchanged", name=who.name, date=task.date, accepted=accepted)
    enter(context, task.date, who, replace(entry or HandIn(None), rejected=not accepted))
    verdict = to_player(who.id, "homework.judged", name=who.name, date=task.date, accepted=accepted)
    context.mail.deliver([verdict])
    request.whisper(verdict)


_name_and_day = takes(SHEET, Maybe(TEXT))

SPECS = (
    operator_command(
        "과제반려", _name_and_day(partial(_judge, False)), "[과제반려/하린]", "[과제반려/하린/어제]"
    ),
    operator_command(
        "과제인정", _name_and_day(partial(_judge, True)), "[과제인정/하린]", "[과제인정/하린/어제]"
    ),
)
