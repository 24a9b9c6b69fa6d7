"""What a response's headers tell: the server's time, its rate limits and the next page."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from urllib.parse import parse_qs, urlsplit

from requests import Response

from josagye.platforms.base import Quota

_SECOND = timedelta(seconds=1)
_TOLERANCE = 2 * _SECOND
_USUAL_WAIT = 30 * _SECOND
_LONGEST_WAIT = timedelta(hours=3)  # the window of the posting quota


class Clock:
    """The server's time. `Date` is only good to the second, so a machine that is about right is believed."""

    def __init__(self) -> None:
        self.offset = timedelta()

    def now(self) -> datetime:
        return datetime.now(UTC) + self.offset

    def compare(self, response: Response, sent: datetime) -> None:
        """`sent` is by this machine's clock."""
        if "Age" in response.headers:  # from a cache, and dated when it was stored
            return
        with suppress(ValueError, TypeError):
            date = parsedate_to_datetime(response.headers.get("Date", ""))
            least, most = date - datetime.now(UTC), date + _SECOND - sent
            if not least - _TOLERANCE <= self.offset <= most + _TOLERANCE:
                in_step = least - _TOLERANCE <= timedelta() <= most + _TOLERANCE
                self.offset = timedelta() if in_step else least + _SECOND / 2


def parse_time(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def rate_limit(response: Response) -> Quota | None:
    try:
        limit, left = (int(response.headers[f"X-RateLimit-{name}"]) for name in ("Limit", "Remaining"))
    except (KeyError, ValueError):
        return None
    resets_at = _reset(response)
    return Quota(limit, left, resets_at) if resets_at else None


def _reset(response: Response) -> datetime | None:
    reset = response.headers.get("X-RateLimit-Reset", "")
    try:
        return datetime.fromtimestamp(int(reset), UTC) if reset.isdigit() else parse_time(reset)
    except (ValueError, OverflowError, OSError):
        return None


def retry_at(response: Response, now: datetime) -> datetime:
    """When a request that was answered with 429 may be made again."""
    seconds = response.headers.get("Retry-After", "")
    if resets_at := _reset(response):
        wait = resets_at - now
    else:
        wait = int(seconds[:6]) * _SECOND if seconds.isdecimal() else _USUAL_WAIT
    return now + min(max(wait, _SECOND), _LONGEST_WAIT)


def next_max_id(response: Response) -> str | None:
    query = parse_qs(urlsplit(response.links.get("next", {}).get("url", "")).query)
    return query["max_id"][0] if "max_id" in query else None
