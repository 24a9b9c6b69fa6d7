"""Sending DMs. Each goes to one person's own conversation, even in answer to a group."""

from collections.abc import Sequence
from datetime import datetime

from josagye.messages import Account, Outgoing, Receipt
from josagye.platforms.base import Rejected, Unsure
from josagye.platforms.reasons import with_reason
from josagye.platforms.x import shapes
from josagye.platforms.x.api import Api, Refused
from josagye.platforms.x.clock import made_at
from josagye.platforms.x.dm_feed import EVENTS, dm_id
from josagye.platforms.x.doubts import Doubts
from josagye.platforms.x.text import tag
from josagye.platforms.x.users import Users

MAX_LENGTH = 10_000
_LOOK_BACK = 20  # events: nothing else is sent to that person while a DM is in doubt
_REMEDY = "받는 사람이 봇을 팔로우하고 DM을 한 번 먼저 보내야 합니다"


class Messenger:
    def __init__(self, api: Api, me: Account, users: Users) -> None:
        self._api = api
        self._me = me
        self._users = users
        self._doubts = Doubts(api.clock)

    def fits(self, post: Outgoing) -> bool:
        return len(_text(post).encode("utf-16-le", "replace")) // 2 <= MAX_LENGTH

    def send(self, post: Outgoing) -> Receipt:
        if post.courtesy:  # X's policy forbids it, and 15 DMs in 15 minutes are needed for answers
            raise Rejected("X에서는 청하지 않은 안내를 DM으로 보내지 않습니다")
        route, started = f"{self._conversation(post)}/messages", self._api.clock.now()
        try:
            answer = self._api.post(route, {"text": _text(post)}, "direct")
            if not (event_id := answer.body.get("data", {}).get("dm_event_id")):
                raise Unsure("X가 보낸 DM의 번호를 알려 주지 않았습니다")
        except Refused as refusal:
            problem = with_reason(
                f"X가 DM을 거절했습니다({refusal.status})", refusal.reason_beside(post.text)
            )
            raise Rejected(f"{problem}. {_REMEDY}") from None
        except Unsure:
            self._doubts.begin(post.key)
            raise
        return Receipt(dm_id(event_id), made_at(event_id, started, self._api.clock.now()))

    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        """Absence is never believed: X may not show a DM that it has, and would take the same one twice."""
        try:
            route = f"{self._conversation(post)}/dm_events"
            events = self._api.get(route, EVENTS | {"max_results": _LOOK_BACK}).items
        except Refused:
            events = []
        found = [
            Receipt(dm_id(event["id"]), shapes.date_of(event))
            for event in sorted(events, key=shapes.number)
            if event.get("sender_id") == self._me.id and event.get("text", "").endswith(tag(post.key))
        ]
        if not found:
            self._doubts.not_found(post.key, since, "DM이 전달되었는지 X에서 확인할 수 없습니다")
        self._doubts.end(post.key)
        return found

    def _conversation(self, post: Outgoing) -> str:
        (reader,) = post.to
        if not (account := reader if reader.id else self._users.by_handle(reader.handle)):
            raise Rejected(f"X에 없는 계정입니다: {reader.handle}")
        return f"/2/dm_conversations/with/{account.id}"


def _text(post: Outgoing) -> str:
    return post.text + tag(post.key)
