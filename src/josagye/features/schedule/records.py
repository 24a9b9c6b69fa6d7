"""What the schedule and the stories store. A post cannot be taken back, so neither can these."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from josagye.referee.context import Context
from josagye.store.records import RecordType


@dataclass(frozen=True)
class Progress:
    """How far the schedule has come. It is a time, and so no sorting or rewording of rows can confuse it."""

    version: int | None  # of the workbook that it follows
    taken_to: datetime  # every occurrence up to this has been taken into DUE, or was never owed


@dataclass(frozen=True)
class Owed:
    """An occurrence whose time has come, and which has not been posted."""

    at: datetime
    row: int  # its place in the schedule of the version that `Progress` names
    approved: bool = False  # an operator wants it posted, however late


@dataclass(frozen=True)
class Telling:
    """A story under way. It keeps the version of the workbook that it began with."""

    name: str
    version: int
    line: int  # the one to post next, or that is on its way; from 1
    length: int
    due: datetime | None  # None while that line is on its way
    followers_only: bool = False


@dataclass(frozen=True)
class StoryOrder:
    """An operator's start or stop of a story, kept so that it can be taken back."""

    key: str  # in TELLINGS
    stopped: Telling | None = None  # None for a start


@dataclass(frozen=True)
class Passed:
    """The rows of one month, day and time, written without a year, that have had their time."""

    times: Mapping[str, datetime]  # by each text that one of them has had


PROGRESS: RecordType[Progress] = RecordType("schedule_progress", Progress, revert="never")
DUE: RecordType[Owed] = RecordType("schedule_due", Owed, revert="never")
# Too late to post unasked. By a number that operators type, from the same counter as the notices'.
HELD: RecordType[Owed] = RecordType("schedule_held", Owed, revert="never")
# By a held one's number. Apart from it, so that dismissing can be taken back.
DISMISSED: RecordType[bool] = RecordType("schedule_dismissed", bool)
TELLINGS: RecordType[Telling] = RecordType("story", Telling, revert="never")
STORY_ORDERS: RecordType[StoryOrder] = RecordType("story_order", StoryOrder, is_live=lambda _: False)
# By folded name, if that story was last told to followers alone.
FOR_FOLLOWERS: RecordType[bool] = RecordType("story_for_followers", bool, revert="never")
PASSED: RecordType[Passed] = RecordType("schedule_passed", Passed, revert="never")


def undecided(context: Context) -> dict[str, Owed]:
    """The held occurrences that wait for an operator, oldest first."""
    held, dismissed = context.records.live(HELD), context.records.live(DISMISSED)
    return {number: held[number] for number in sorted(held, key=int) if number not in dismissed}
