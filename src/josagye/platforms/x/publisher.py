"""Public posts: what X is sent, and what is tried next when it says no."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from josagye.messages import Account, Outgoing, Receipt
from josagye.platforms.base import ParentGone, PlatformError, Quota, Rejected, Undecided, Unsure
from josagye.platforms.reasons import with_reason
from josagye.platforms.x import shapes
from josagye.platforms.x.api import Api, Json, Refused
from josagye.platforms.x.clock import made_at
from josagye.platforms.x.doubts import Doubts
from josagye.platforms.x.limits import tightest
from josagye.platforms.x.text import MAX_WEIGHT, tag, weight, without_links
from josagye.platforms.x.timelines import Timelines
from josagye.platforms.x.users import is_handle

log = logging.getLogger(__name__)

_DUPLICATE = "duplicate"
_PARENT_GONE = "deleted|not visible|not found|blocked|repl(y|ies)"
_READ_ONLY = "oauth1-permissions|app permissions"
_LEAVE_UNMENTIONED = timedelta(hours=1)  # a refused request counts against the rate limit too
_LONGEST_ALT_TEXT = 1000


class Publisher:
    def __init__(self, api: Api, me: Account, timelines: Timelines) -> None:
        self._api = api
        self._me = me
        self._timelines = timelines
        self._doubts = Doubts(api.clock)
        self._unmentioned: dict[str, datetime] = {}  # until when, by handle
        self.quota: Quota | None = None

    def fits(self, post: Outgoing) -> bool:
        """A reply reaches its thread without handles, so it is never split to make room for them."""
        handles = [] if _parent(post) else [account.handle for account in post.to]
        text = self._text(post, handles)
        # Nor do they take more than half of any post: a long list is cut instead.
        return weight(text) <= MAX_WEIGHT or weight(self._text(post, [])) <= MAX_WEIGHT // 2

    def send(self, post: Outgoing) -> Receipt:
        reached = self._reached_by_replying(post)
        handles = self._handles_to_add(post, reached)
        media = self._upload(post) if post.image else None
        # The text names its characters and stands without its picture, so either may be left off.
        for named, picture in dict.fromkeys([(handles, media), ((), media), ((), None)]):
            try:
                receipt = self._publish(post, named, picture)
            except Refused as error:
                refusal = error
                continue
            self._unmentioned |= dict.fromkeys(() if named else handles, receipt.at + _LEAVE_UNMENTIONED)
            if post.to:
                self._timelines.note_own(receipt.id, _parent(post), reached.union(named))
            return receipt
        raise _explained(refusal, post)

    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        """Absence is believed, since X refuses a repeat if it was wrong. After such a refusal it is not."""
        ending = tag(post.key)
        try:
            own = self._timelines.own_posts(since)
        except Refused as refusal:
            raise Undecided(f"봇의 글 목록을 읽을 수 없습니다({refusal.status})") from None
        found = [self._receipt(o["id"], shapes.date_of(o)) for o in own if ending in shapes.plain_text(o)]
        if not found and post.key in self._doubts:
            self._doubts.not_found(post.key, since, "X는 이미 올린 글이라는데 봇의 글 목록에는 없습니다")
        self._doubts.end(post.key)
        return found

    def _publish(self, post: Outgoing, handles: Sequence[str], media: str | None) -> Receipt:
        body: Json = {"text": self._text(post, handles)}
        if parent := _parent(post):
            body["reply"] = {"in_reply_to_tweet_id": parent}
        if media:
            body["media"] = {"media_ids": [media]}
        started = self._api.clock.now()
        try:
            answer = self._api.post("/2/tweets", body, "public")
        except Refused as refusal:
            if refusal.says(_DUPLICATE):
                self._doubts.begin(post.key)
                raise Unsure("X가 이미 올린 글이라고 답했습니다") from None
            raise
        self.quota = tightest(answer.headers) or self.quota
        if not (post_id := answer.body.get("data", {}).get("id")):
            raise Unsure("X가 올린 글의 번호를 알려 주지 않았습니다")
        return self._receipt(post_id, made_at(post_id, started, self._api.clock.now()))

    def _text(self, post: Outgoing, handles: Sequence[str]) -> str:
        mentions = "".join(f"@{handle} " for handle in handles)
        return (mentions + without_links(post.text, self._me.handle) + tag(post.key)).strip()

    def _reached_by_replying(self, post: Outgoing) -> frozenset[str]:
        with suppress(PlatformError):  # at worst, someone is named twice
            if post.to and (parent := _parent(post)) and (place := self._timelines.place_of(parent)):
                return place.audience
        return frozenset()

    def _handles_to_add(self, post: Outgoing, reached: frozenset[str]) -> tuple[str, ...]:
        """As many as there is room for."""
        now, handles = self._api.clock.now(), list[str]()
        for handle in dict.fromkeys(account.handle for account in post.to):
            wanted = handle not in reached and self._unmentioned.get(handle, now) <= now
            if wanted and is_handle(handle) and weight(self._text(post, [*handles, handle])) <= MAX_WEIGHT:
                handles.append(handle)
        return tuple(handles)

    def _upload(self, post: Outgoing) -> str | None:
        try:
            media: str | None = self._api.upload(post.image or b"").body.get("data", {}).get("id")
        except PlatformError as error:
            log.warning("그림을 올리지 못해 글만 올립니다: %s", error)
            return None
        if media and post.alt_text:
            metadata = {"alt_text": {"text": post.alt_text[:_LONGEST_ALT_TEXT]}}
            with suppress(PlatformError):
                self._api.post("/2/media/metadata", {"id": media, "metadata": metadata}, "public")
        return media

    def _receipt(self, post_id: str, at: datetime) -> Receipt:
        return Receipt(post_id, at, f"https://x.com/{self._me.handle}/status/{post_id}")


def _parent(post: Outgoing) -> str | None:
    """A DM and the terminal have ids too, but no post can stand under them."""
    return post.reply_to if post.reply_to and post.reply_to.isdecimal() else None


def _explained(refusal: Refused, post: Outgoing) -> PlatformError:
    if refusal.says(_READ_ONLY):
        return Rejected("X 앱에 쓰기 권한이 없습니다. 권한을 바꾸고 액세스 토큰을 다시 발급해 주세요")
    # Deleted, hidden, or not the bot's to reply to. In each case the post can still go up elsewhere.
    if _parent(post) and (refusal.status == 404 or refusal.says(_PARENT_GONE)):
        return ParentGone("답글을 달 글이 지워졌거나, X가 그 글에 답글을 허락하지 않습니다")
    return Rejected(with_reason(f"X가 글을 거절했습니다({refusal.status})", refusal.reason_beside(post.text)))
