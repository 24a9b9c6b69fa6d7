"""When a workbook's scheduled rows fall due."""

import heapq
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from josagye.workbook.model import ScheduledPost

INSTANT = timedelta(microseconds=1)
_DAY = timedelta(days=1)


class Occurrence(NamedTuple):
    """One time of one row. They sort by time, and then in sheet order."""

    at: datetime
    row: int  # its place in `Workbook.schedule`


class Timetable:
    """Built once for a version of the workbook, so that no command looks through the rows."""

    def __init__(self, rows: Sequence[ScheduledPost], zone: tzinfo) -> None:
        self.rows = rows
        self._zone = zone
        self.dated = sorted(self._occurrence(number, row.day) for number, row in enumerate(rows) if row.day)
        self._repeating = [number for number, row in enumerate(rows) if row.weekdays]
        self._repeats_on = lru_cache(maxsize=16)(self._find_repeats_on)
        self.next_after = lru_cache(maxsize=1)(self._find_next_after)

    def after(self, moment: datetime) -> Iterator[Occurrence]:
        """In order, and without end if any row repeats."""
        return heapq.merge(_later(self.dated, moment), self._repeats_after(moment))

    def between(self, after: datetime, until: datetime) -> Iterator[Occurrence]:
        return takewhile(lambda occurrence: occurrence.at <= until, self.after(after))

    def rows_at(self, moment: datetime) -> list[int]:
        return [occurrence.row for occurrence in self.between(moment - INSTANT, moment)]

    def next_of_each(self, moment: datetime) -> list[Occurrence]:
        """Each row's first time after this, if it has one."""
        repeats = takewhile(lambda each: each.at <= moment + 8 * _DAY, self._repeats_after(moment))
        first = {occurrence.row: occurrence for occurrence in reversed(list(repeats))}
        return [*_later(self.dated, moment), *first.values()]

    def _find_next_after(self, moment: datetime) -> Occurrence | None:
        return next(self.after(moment), None)

    def _repeats_after(self, moment: datetime) -> Iterator[Occurrence]:
        # From the day before, whose last hour a change of the clocks may have pushed past midnight.
        day = moment.astimezone(self._zone).date() - _DAY
        while self._repeating:
            yield from _later(self._repeats_on(day), moment)
            day += _DAY

    def _find_repeats_on(self, day: date) -> list[Occurrence]:
        numbers = (number for number in self._repeating if day.weekday() in self.rows[number].weekdays)
        return sorted(self._occurrence(number, day) for number in numbers)

    def _occurrence(self, number: int, day: date) -> Occurrence:
        """A time that the clocks repeat is its first. One that they skip comes as much later as they skip."""
        return Occurrence(datetime.combine(day, self.rows[number].at, self._zone).astimezone(UTC), number)


def _later(occurrences: Sequence[Occurrence], moment: datetime) -> Iterator[Occurrence]:
    first = bisect_right(occurrences, moment, key=lambda occurrence: occurrence.at)
    return (occurrences[place] for place in range(first, len(occurrences)))
