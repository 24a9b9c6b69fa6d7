"""X's time, as far as its answers tell it."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

_EPOCH = datetime(2010, 11, 4, 1, 42, 54, 657_000, UTC)  # from which an id counts milliseconds
_LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)


class Clock:
    """This machine's clock, moved no further than X's Date headers demand."""

    def __init__(self) -> None:
        self._ahead = timedelta()

    def local(self) -> datetime:
        return datetime.now(UTC)

    def now(self) -> datetime:
        return self.local() + self._ahead

    def hear(self, date: str | None, asked: datetime) -> None:
        """The header was written, to the second, between `asked` and now."""
        with suppress(TypeError, ValueError):
            written = parsedate_to_datetime(date or "")
            self._ahead = min(max(self._ahead, written - self.local()), written + _SECOND - asked)


def made_at(item_id: str, earliest: datetime, latest: datetime | None = None) -> datetime:
    """When a post was made, which X states to the second at best and its id holds to the millisecond.

    The id is believed only where it agrees with what is known, as its layout is no promise.
    """
    moment = time_in(item_id)
    return moment if moment and earliest - _SECOND < moment < (latest or earliest) + _SECOND else earliest


def time_in(item_id: str) -> datetime | None:
    """None if the id is not laid out as X's are."""
    with suppress(OverflowError, ValueError):
        if (moment := _EPOCH + timedelta(milliseconds=int(item_id) >> 22)) > _LONG_AGO:
            return moment
    return None
