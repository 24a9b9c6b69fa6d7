"""Reading mentions: none missed, in one request a poll unless there is a backlog.

Each read takes the newest page, which also shows most notifications that appear late, and pages back until it
meets the cursor. Now and then a read is a sweep, and goes on as far back as a late one could have appeared.
"""

import json
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from datetime import datetime, timedelta
from typing import Self

from josagye.messages import Incoming
from josagye.platforms.base import Batch, Quota
from josagye.platforms.mastodon.api import Api, Json
from josagye.platforms.mastodon.entities import MALFORMED, incoming
from josagye.platforms.mastodon.instance import Instance
from josagye.platforms.mastodon.paging import fetch_page, is_older, rank

PATH = "/api/v1/notifications"
_KINDS = ("mention", "direct")  # Whippy Edition has a kind of its own for DMs
_QUERY = {"types[]": _KINDS, "limit": 80, "include_filtered": "true"}  # a stranger's DM is filtered

LATEST = timedelta(minutes=10)  # how late a notification may appear and still be swept up
SWEEP_PAUSE = timedelta(seconds=15)  # for each page that the last sweep took
_ROUNDING = timedelta(seconds=5)  # notifications may be dated to the second, by a clock a little off ours


@dataclass(frozen=True)
class Cursor:
    newest: str = ""
    settled: str = ""  # nothing more will appear at or below this id
    serial: int = 0  # tells apart two cursors of which only one has passed a late notification

    @classmethod
    def parse(cls, text: str | None) -> Self:
        return cls(*json.loads(text or "[]"))

    def __str__(self) -> str:
        return json.dumps(astuple(self))


@dataclass
class _Walk:
    """Outlives a failed read, so that a backlog longer than the rate limit allows is still got through."""

    start: Cursor
    down_to: str
    begun: datetime
    found: dict[str, Json] = field(default_factory=dict)
    resume_at: str | None = None
    pages: int = 0
    rate_limit: Quota | None = None


class Notifications:
    """For one thread at a time."""

    def __init__(self, api: Api) -> None:
        self._api = api
        # The notifications behind each cursor. A batch counts as stored only when its cursor comes back.
        self._handed_over: dict[Cursor, set[str]] = {}
        self._interrupted: _Walk | None = None
        self._last_sweep: tuple[datetime, datetime] | None = None  # when it was, and the next is due

    def read(self, instance: Instance, cursor: str | None, not_before: datetime) -> Batch:
        start, now = Cursor.parse(cursor), self._api.clock.now()
        known, oldest = self._handed_over.get(start), not_before - _ROUNDING
        sweep = known is None or not (self._last_sweep and self._last_sweep[0] <= now < self._last_sweep[1])
        walk = self._drain(start, start.settled if sweep else start.newest, oldest, now)
        settled = start.settled
        if walk.down_to == start.settled:
            self._last_sweep = walk.begun, walk.begun + SWEEP_PAUSE * walk.pages
            old = (key for key, item in walk.found.items() if is_older(item, walk.begun - LATEST))
            settled = max([settled, *old], key=rank)
        mentions = {
            key: item for key, item in walk.found.items() if item.get("type") in _KINDS and item.get("status")
        }
        known = known or set()
        fresh = [
            key for key in sorted(mentions.keys() - known, key=rank) if not is_older(mentions[key], oldest)
        ]
        end = Cursor(max([start.newest, *walk.found], key=rank), settled, start.serial + bool(fresh))
        unsettled = {key for key in known if rank(key) > rank(settled)}
        self._handed_over = {start: known, end: unsettled | mentions.keys()}
        posts = {key: _post(mentions[key], instance) for key in fresh}
        unreadable = sum(post is None and rank(key) > rank(start.newest) for key, post in posts.items())
        return Batch(
            [post for post in posts.values() if post and post.author.id != instance.bot_id],
            str(end),
            f"읽을 수 없는 멘션 {unreadable}개를 건너뛰었습니다." if unreadable else "",
            rest_until(walk.rate_limit, self._api.clock.now()),
        )

    def _drain(self, start: Cursor, down_to: str, oldest: datetime, now: datetime) -> _Walk:
        earlier = self._interrupted
        if earlier is None or earlier.start != start or not earlier.found:
            earlier = self._interrupted = _Walk(start, down_to, now)
            self._walk(earlier, oldest)
        else:
            if earlier.resume_at:
                self._walk(earlier, oldest)
            # A drain must be complete as of this read, so what has come in meanwhile is added.
            meanwhile = _Walk(start, max(earlier.found, key=rank), now)
            self._walk(meanwhile, oldest)
            earlier.found |= meanwhile.found
            earlier.rate_limit = meanwhile.rate_limit
        self._interrupted = None
        return earlier

    def _walk(self, walk: _Walk, oldest: datetime) -> None:
        while True:
            page = fetch_page(self._api, PATH, _QUERY, walk.resume_at)
            walk.found |= page.items
            walk.pages, walk.rate_limit = walk.pages + 1, page.rate_limit
            if not page.next or rank(page.next) <= rank(walk.down_to) or page.reaches(oldest):
                walk.resume_at = None
                return
            walk.resume_at = page.next


def streamed_post(data: bytes, instance: Instance) -> Incoming | None:
    """None unless it is a mention that a read would bring."""
    with suppress(*MALFORMED, RecursionError):
        notification = json.loads(data)
        post = _post(notification, instance) if notification["type"] in _KINDS else None
        return post if post and post.author.id != instance.bot_id else None
    return None


def _post(notification: Json, instance: Instance) -> Incoming | None:
    try:
        return incoming(notification["status"], instance)
    except MALFORMED:
        return None


def rest_until(limit: Quota | None, now: datetime) -> datetime | None:
    """Read freely until a third of the limit is left, then spread that out, leaving room for the replies."""
    if limit is None or limit.left * 3 > limit.limit or limit.resets_at <= now:
        return None
    return now + (limit.resets_at - now) / max(1, limit.left // 3)
