"""Reading DMs, which X allows 15 times in 15 minutes, and to some apps not at all."""

import logging
import re
from dataclasses import replace
from datetime import datetime, timedelta

from josagye.messages import Account, Incoming
from josagye.platforms.base import Batch, RateLimited, Unauthorized, Unavailable
from josagye.platforms.x import shapes, users
from josagye.platforms.x.api import Api, Json, Refused
from josagye.platforms.x.limits import next_read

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
_OVERLAP = timedelta(minutes=30)
_ONE_TO_ONE = re.compile(r"\d+-\d+")
_NO_ACCESS = (403, 404)
_CLOSED = (
    "봇이 DM을 읽지 못해, 이제 DM을 기다리지 않고 판정합니다. 그동안 스킬과 배치는 운영진이 받아 "
    "josagye say '[대리/이름/스킬]'처럼 넣어 주세요."
)
_OPEN_AGAIN = "봇이 DM을 다시 읽습니다. 그동안 온 DM은 지금 처리합니다."
_OVERRUN = (
    "읽지 않은 DM이 너무 많아 최근 {count}개만 읽었습니다. 답을 받지 못한 분은 다시 보내도록 안내해 주세요."
)


def dm_id(event_id: str) -> str:
    """Nothing promises that a DM's number is no post's."""
    return f"dm-{event_id}"


def can_be_read(api: Api) -> bool:
    try:
        api.get(_ROUTE, {"max_results": 1})
    except Unauthorized:  # the keys have just worked for something else
        return False
    except Refused as refusal:
        return refusal.status not in _NO_ACCESS
    except Unavailable:  # passing trouble; if it lasts, the feed closes itself
        pass
    return True


class DmFeed:
    """While it is closed it reads as empty, so that nothing waits for it, and its cursor stays put."""

    def __init__(self, api: Api, me: Account, known_users: users.Users) -> None:
        self._api = api
        self._me = me
        self._users = known_users
        self._failing_since: datetime | None = None
        self._closed_until: datetime | None = None

    def read(self, cursor: str | None, not_before: datetime, mentions_up_since: datetime | None) -> Batch:
        now = self._api.clock.now()
        if self._closed_until and now < self._closed_until:
            return Batch([], cursor)
        try:
            batch = self._drain(cursor, not_before)
        except (Unavailable, Unauthorized) as error:
            self._failing_since = self._failing_since or now
            if not (self._closed_until or _is_lasting(error, self._failing_since, mentions_up_since, now)):
                raise
            warning, self._closed_until = "" if self._closed_until else _CLOSED, now + RETRY_CLOSED
            if warning:  # the DM that carries it may fail as well
                log.warning(warning)
            return Batch([], cursor, warning)
        warning = batch.warning or (_OPEN_AGAIN if self._closed_until else "")
        self._failing_since = self._closed_until = None
        return replace(batch, warning=warning)

    def _drain(self, cursor: str | None, not_before: datetime) -> Batch:
        started, known = self._api.clock.now(), int(cursor or 0)
        found: dict[str, Json] = {}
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
        recent = (e for e in events if shapes.number(e) > known or shapes.date_of(e) > started - _OVERLAP)
        return Batch(
            [self._incoming(event) for event in recent if self._is_for_the_referee(event)],
            str(max(known, shapes.number(events[-1]))) if events else cursor,
            warning,
            next_read(page.headers, started, READS_A_WINDOW),
        )

    def _is_for_the_referee(self, event: Json) -> bool:
        is_message = event.get("event_type", "MessageCreate") == "MessageCreate"
        return is_message and event.get("sender_id", self._me.id) != self._me.id

    def _incoming(self, event: Json) -> Incoming:
        return Incoming(
            dm_id(event["id"]),
            users.account(self._users.by_id(event["sender_id"])),
            shapes.date_of(event),
            shapes.plain_text(event),
            "direct" if _ONE_TO_ONE.fullmatch(event.get("dm_conversation_id", "")) else "group",
            ancestors=(),
            has_media=shapes.has_media(event),
        )


def _is_lasting(error: Exception, since: datetime, mentions_up_since: datetime | None, now: datetime) -> bool:
    if isinstance(error, Unauthorized) or (isinstance(error, Refused) and error.status in _NO_ACCESS):
        return True  # if the keys are dead altogether, reading mentions will say so
    # When all of X is down nobody is kept waiting, and the DMs sent meanwhile must still come first.
    if mentions_up_since is None:
        return False
    next_chance: datetime = error.until if isinstance(error, RateLimited) else now
    return next_chance - max(since, mentions_up_since) > PATIENCE
