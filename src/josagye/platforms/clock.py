"""The server's time, as far as its answers tell it."""

import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from threading import Lock

from requests import Response

_SECOND = timedelta(seconds=1)


@dataclass(frozen=True)
class _Range:
    """The offsets that one `Date` allows: it is good only to the second, and took a while to arrive."""

    least: timedelta
    most: timedelta

    def distance(self, offset: timedelta) -> timedelta:
        return abs(self.nearest(offset) - offset)

    def nearest(self, offset: timedelta) -> timedelta:
        return min(max(offset, self.least), self.most)


class Clock:
    """Starts from this machine's time and runs on its monotonic clock, so setting the former does nothing.

    It takes two witnesses to move it: two answers in a row, or an answer and this machine's clock.
    """

    def __init__(self, tolerance: timedelta = timedelta()) -> None:
        self._tolerance = tolerance
        self._zero = datetime.now(UTC) - time.monotonic() * _SECOND
        self._offset = timedelta()
        self._doubted: _Range | None = None
        self._lock = Lock()

    def local(self) -> datetime:
        return datetime.now(UTC)

    def steady(self) -> datetime:
        return self._zero + time.monotonic() * _SECOND

    def now(self) -> datetime:
        return self.steady() + self._offset

    def hear(self, response: Response, asked: datetime) -> None:
        """`asked` is by `steady`."""
        # An error page is often a proxy's, and a cached answer is dated when it was stored.
        if response.status_code >= 300 or "Age" in response.headers:
            return
        with suppress(TypeError, ValueError, OverflowError), self._lock:
            written = parsedate_to_datetime(response.headers.get("Date", ""))
            self._weigh(_Range(written - self.steady(), written + _SECOND - asked))

    def _weigh(self, heard: _Range) -> None:
        doubted, self._doubted = self._doubted, None
        if heard.distance(self._offset) <= self._tolerance:
            return
        machine = self.local() - self.steady()
        if heard.distance(machine) <= self._tolerance:
            self._offset = machine
        elif doubted and heard.distance(doubted.nearest(heard.least)) <= _SECOND:
            self._offset = heard.nearest(self._offset)
        else:
            self._doubted = heard
