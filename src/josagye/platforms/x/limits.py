"""What X's rate-limit headers say."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from josagye.platforms.base import Quota

_FAMILIES = ("x-rate-limit", "x-user-limit-24hour", "x-app-limit-24hour")
_SPENT_ON_POLLING = 2 / 3  # the rest is kept for further pages
_WINDOW = timedelta(minutes=15)
_UNKNOWN_REST = timedelta(minutes=1)
_SHORTEST_REST = timedelta(seconds=1)


def tightest(headers: Mapping[str, str]) -> Quota | None:
    return min(_quotas(headers), key=lambda quota: (quota.left, -quota.resets_at.timestamp()), default=None)


def limited_until(headers: Mapping[str, str], now: datetime) -> datetime:
    """After a 429. It may be for a limit that no header tells of."""
    quota = tightest(headers)
    if quota and quota.left == 0:
        return max(quota.resets_at, now + _SHORTEST_REST)
    with suppress(KeyError, ValueError, OverflowError, OSError):
        if quota is None:
            return max(_moment(headers["x-rate-limit-reset"]), now + _SHORTEST_REST)
    return now + _UNKNOWN_REST


def next_read(headers: Mapping[str, str], now: datetime, documented_limit: int) -> datetime:
    """Spreads the reads that are left over what is left of their window."""
    quota = tightest(headers)
    if quota is None:
        return now + _WINDOW / (documented_limit * _SPENT_ON_POLLING)
    return now + (quota.resets_at - now) / (quota.left * _SPENT_ON_POLLING + 1)


def _quotas(headers: Mapping[str, str]) -> Iterator[Quota]:
    for family in _FAMILIES:
        with suppress(KeyError, ValueError, OverflowError, OSError):
            limit, left = int(headers[f"{family}-limit"]), int(headers[f"{family}-remaining"])
            yield Quota(limit, max(0, left), _moment(headers[f"{family}-reset"]))


def _moment(seconds: str) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)
