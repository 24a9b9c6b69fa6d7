"""The time that X's ids hold."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

_EPOCH = datetime(2010, 11, 4, 1, 42, 54, 657_000, UTC)  # from which an id counts milliseconds
_LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)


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
