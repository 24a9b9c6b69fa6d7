"""Reading DMs, which X allows 15 times in 15 minutes, and to some apps not at all."""

import logging
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from josagye.messages import Account, Incoming
from josagye.platforms.base import Batch, RateLimited, Unavailable
from josagye.platforms.x import shapes, users
from josagye.platforms.x.api import Api, Json, Refused

log = logging.getLogger(__name__)

READS_A_WINDOW = 15
PATIENCE = timedelta(minutes=20)  # with a failing feed: a little more than a rate limit's window
RETRY_CLOSED = timedelta(minutes=5)
EVENTS = {
    "event_types": "MessageCreate",
    "dm_event.fields": "created_at,sender_id,dm_conversation_id,text,entities,attachments",
}
_ROUTE = "/2/dm_events"
# There is no since_id, and each event is billed again each day: a small page first, large ones if need be.
_PAGE_SIZES = (20, *[100] * 9)
_FRESH = timedelta(minutes=10)
_MARK = " closed"
_ONE_TO_ONE = re.compile(r"\d+-\d+")
_CLOSED = (
    "봇이 DM을 읽지 못해, 이제 DM을 기다리지 않고 판정합니다. 그동안 DM으로 보낼 명령은 운영진이 받아 "
    "josagye say '[대리/이름/명령]'처럼 넣어 주세요."
)
_OPEN_AGAIN = "봇이 DM을 다시 읽습니다."
_PASSED_OVER = (
    "읽지 못하던 동안 온 DM {count}개는 10분이 넘어 처리하지 않았습니다. 봇의 DM함을 확인해 주세요."
)
_OVERRUN = (
    "읽지 않은 DM이 너무 많아 최근 {count}개만 읽었습니다. 답을 받지 못한 분은 다시 보내도록 안내해 주세요."
)


def dm_id(event_id: str) -> str:
    """Nothing promises that a DM's number is no post's."""
    return f"dm-{event_id}"


def can_be_read(api: Api) -> bool | None:
    """None if passing trouble kept X from saying."""
    try:
        api.get(_ROUTE, {"max_results": 1})
    except Unavailable as error:
        return False if _is_no_access(error) else None
    return True


def close(cursor: str | None) -> str:
    """The cursor, marked. The log is told, as a DM to the operators may not get through."""
    if cursor and cursor.endswith(_MARK):
        return cursor
    log.warning(_CLOSED)
    return f"{cursor or 0}{_MARK}"


class DmFeed:
    """While it is closed it reads as empty, so that nothing waits for it.

    The cursor is the newest event's id, marked while the feed is closed so that a restart knows it too.
    """

    def __init__(self, api: Api, me: Account, known_users: users.Users) -> None:
        self._api = api
        self._me = me
        self._users = known_users
        self._failing_since: datetime | None = None
        self._next_try = datetime.min.replace(tzinfo=UTC)  # of a closed feed

    def read(self, cursor: str | None, not_before: datetime, mentions_up_since: datetime | None) -> Batch:
        now = self._api.clock.now()
        known, closed = int((cursor or "0").removesuffix(_MARK)), (cursor or "").endswith(_MARK)
        if closed and now < self._next_try:
            return Batch([], cursor)
        try:
            batch = self._drain(known, not_before)
        except Unavailable as error:
            self._failing_since = self._failing_since or now
            if not (closed or _is_lasting(error, self._failing_since, mentions_up_since, now)):
                raise
            self._next_try = now + RETRY_CLOSED
            return Batch([], close(cursor), "" if closed else _CLOSED)
        self._failing_since = None
        if cursor and not closed:
            return batch
        # Games went on without the older ones, and operators may have entered them by hand since.
        fresh = [post for post in batch.posts if post.at > now - _FRESH]
        stale = len(batch.posts) - len(fresh)
        notes = [_OPEN_AGAIN] * closed + [_PASSED_OVER.format(count=stale)] * bool(stale)
        return replace(batch, posts=fresh, warning=" ".join(notes) or batch.warning)

    def _drain(self, known: int, not_before: datetime) -> Batch:
        started, found = self._api.clock.now(), dict[str, Json]()
        params, warning = EVENTS | {"expansions": "sender_id", **users.FIELDS}, ""
        token = None
        for size in _PAGE_SIZES:
            page = self._api.get(_ROUTE, params | {"max_results": size, "pagination_token": token})
            self._users.note(page.users)
            found |= {event["id"]: event for event in page.items}
            old = (shapes.number(e) <= known or shapes.date_of(e) < not_before for e in page.items[-1:])
            if not (token := page.next_token) or any(old):
                break
        else:
            warning = _OVERRUN.format(count=len(found))
        events = sorted(found.values(), key=shapes.number)
        # The fresh ones are passed on again, in case one turned up behind a later one.
        unread = (e for e in events if shapes.number(e) > known or shapes.date_of(e) > started - _FRESH)
        return Batch(
            [self._incoming(event) for event in unread if self._is_for_the_referee(event, not_before)],
            str(max([known, *map(shapes.number, events)])),
            warning,
            self._api.rest_after(page, started, READS_A_WINDOW),
        )

    def _is_for_the_referee(self, event: Json, not_before: datetime) -> bool:
        if event.get("event_type", "MessageCreate") != "MessageCreate":
            return False
        in_time = shapes.date_of(event) >= not_before.replace(microsecond=0)
        return in_time and event.get("sender_id") not in (None, self._me.id)

    def _incoming(self, event: Json) -> Incoming:
        author = self._users.by_id(event["sender_id"])
        return Incoming(
            dm_id(event["id"]),
            users.account(author),
            shapes.date_of(event),
            shapes.plain_text(event),
            "direct" if _ONE_TO_ONE.fullmatch(event.get("dm_conversation_id", "")) else "group",
            ancestors=(),
            has_media=shapes.has_media(event),
            author_posts=users.post_count(author),
        )


def _is_no_access(error: Exception) -> bool:
    return isinstance(error, Refused) and error.status in (401, 403, 404)


def _is_lasting(error: Exception, since: datetime, mentions_up_since: datetime | None, now: datetime) -> bool:
    if _is_no_access(error):
        return True
    # When all of X is down nobody is kept waiting, and the DMs sent meanwhile must still come first.
    if mentions_up_since is None:
        return False
    next_chance: datetime = error.until if isinstance(error, RateLimited) else now
    return next_chance - max(since, mentions_up_since) > PATIENCE
