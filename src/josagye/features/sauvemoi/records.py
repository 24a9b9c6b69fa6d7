"""What a Sauvemoi season stores."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from josagye.features.sauvemoi.rules.day import Day
from josagye.features.sauvemoi.rules.duel_state import Action, Duel
from josagye.referee.context import Context
from josagye.referee.game_type import Game, game_record_type
from josagye.referee.records import ONLY
from josagye.store.records import RecordType

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Calendar:
    today: date  # the latest game day to have begun
    latest_map: date | None = None
    latest_task: date | None = None
    hold_reported: bool = False  # the operators know that today is holding up the next map
    tally_owed: bool = False  # the settings ended the season after its last day had turned
    tally_after: date | None = None  # the last map of an earlier season, whose cells no longer count


@dataclass(frozen=True)
class Verdict:
    """The season's winner, as operators named it and as players last heard."""

    winner: str | None = None
    told: str | None = None


@dataclass(frozen=True)
class Log:
    """Enough of a hand-in for its author to know which post it was."""

    opening: str
    links: int
    picture: bool


@dataclass
class HandIn:
    roll: int | None  # None if excused
    rejected: bool = False
    log: Log | None = None


@dataclass
class Task:
    """One day's homework."""

    date: date
    due: datetime
    told: datetime  # the deadline as players know it
    entries: dict[str, HandIn] = field(default_factory=dict)
    closed: bool = False
    announced: bool = False
    day_ended: datetime | None = None  # the deadline as it was, if a pause put it off


@dataclass(frozen=True)
class LootEntry:
    """What was given, spent or distributed. Loot from the maps is read off the maps themselves."""

    faction: str
    item: str
    count: int
    posting: int | None = None  # the trade that put it in a bag; it counts only while that stands


@dataclass(frozen=True)
class Challenge:
    challenger: str
    at: datetime


DUELS: RecordType[Game[Duel, Action]] = game_record_type("duel", Game[Duel, Action])
DAYS: RecordType[Day] = RecordType(
    "day", Day, is_live=lambda day: not day.finished or day.told != day.timetable
)
CALENDAR: RecordType[Calendar] = RecordType("calendar", Calendar)
REST_DAYS: RecordType[bool] = RecordType("rest_day", bool)  # those that operators declared, by date
VERDICT: RecordType[Verdict] = RecordType("verdict", Verdict, blank=Verdict())
TASKS: RecordType[Task] = RecordType("task", Task, is_live=lambda task: not task.closed)
LOOT: RecordType[LootEntry] = RecordType("loot", LootEntry, is_live=lambda _: False)
CHALLENGES: RecordType[Challenge] = RecordType(
    "challenge", Challenge, revert="never"
)  # by who was challenged


def today(context: Context) -> date:
    calendar = context.records.get(CALENDAR, ONLY)
    return calendar.today if calendar else context.settings.game_day(context.now)


def todays_map(context: Context) -> Day | None:
    day = context.records.get(DAYS, str(today(context)))
    return day if day and day.phase != "skipped" else None


def latest_map(context: Context) -> Day | None:
    calendar = context.records.get(CALENDAR, ONLY)
    return context.records.get(DAYS, str(calendar.latest_map)) if calendar and calendar.latest_map else None


def edit_day(context: Context, day: date) -> Day:
    return context.records.edit(DAYS, str(day))
