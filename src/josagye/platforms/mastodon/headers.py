"""What a response's headers tell: the server's rate limits and the next page."""

from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from requests import Response

from josagye.platforms.base import Quota

_SECOND = timedelta(seconds=1)
_USUAL_WAIT = 30 * _SECOND
_LONGEST_WAIT = timedelta(hours=3)  # the window of the posting quota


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
