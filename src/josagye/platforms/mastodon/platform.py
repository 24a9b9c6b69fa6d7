"""The parts, put together as a `Platform`."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from threading import Event
from urllib.parse import quote

from josagye.findings import Finding
from josagye.messages import Account, Incoming, Outgoing, Receipt
from josagye.platforms.base import (
    Batch,
    Feed,
    NarratorRefused,
    Platform,
    PlatformError,
    Quota,
    Rejected,
    Unauthorized,
    Undecided,
)
from josagye.platforms.mastodon.api import Api, MissingScope, Refused
from josagye.platforms.mastodon.checkup import check, dropped_senders
from josagye.platforms.mastodon.entities import MALFORMED, account_of, id_of, parent_of, short_handle
from josagye.platforms.mastodon.instance import STOCK_LENGTH, Instance, meet
from josagye.platforms.mastodon.narrators import Narrators
from josagye.platforms.mastodon.notifications import Notifications, streamed_post
from josagye.platforms.mastodon.posting import Poster, length
from josagye.platforms.mastodon.readers import check_readers
from josagye.platforms.mastodon.stream import watch
from josagye.platforms.mastodon.threads import Threads

log = logging.getLogger(__name__)


class Mastodon(Platform):
    feeds = (Feed("notifications", grace=2),)  # mentions and DMs come by the same one
    can_favourite = True

    def __init__(
        self,
        base_url: str,
        access_token: str,
        followers_only: bool = False,
        narrator_tokens: Mapping[str, str] | None = None,
    ) -> None:
        self._followers_only = followers_only
        self._api = Api(base_url, access_token)
        self._notifications = Notifications(self._api)
        self._poster = Poster(self._api)
        self._threads = Threads(self._api)
        self._narrators = Narrators(narrator_tokens or {}, self._api)
        self._met: Instance | None = None

    @property
    def _instance(self) -> Instance:
        self._met = self._met or meet(self._api, self._followers_only)
        return self._met

    def now(self) -> datetime:
        return self._api.clock.now()

    def connect(self) -> str:
        self._met = meet(self._api, self._followers_only)
        self.misses_replies = self._met.is_gotosocial
        self.quota_counts_dms = not self._met.is_longwhile
        with suppress(PlatformError):
            if senders := dropped_senders(self._api):
                log.warning("봇 계정의 알림 정책이 멘션을 버리고 있습니다: %s", ", ".join(senders))
        self._narrators.connect()
        return f"{self._met.bot_id}@{self._met.host}"

    def read(self, feed: str, cursor: str | None, not_before: datetime) -> Batch:
        batch = self._notifications.read(self._instance, cursor, not_before)
        self._threads.note(batch.posts)
        return self._without_narrators(batch)

    def replies(self, post_id: str) -> Batch:
        return self._without_narrators(self._threads.replies(self._instance, post_id))

    def ancestors(self, post: Incoming) -> tuple[str, ...]:
        if not post.parent:
            return ()
        # The post's own context sees past a parent that is hidden from us; the parent's outlives the post.
        context = self._api.context(post.id) or self._api.context(post.parent) or {}
        ids: list[str | None] = [post.parent]
        with suppress(*MALFORMED):
            for status in reversed(context["ancestors"]):
                ids += [id_of(status), parent_of(status)]
        return tuple(dict.fromkeys(filter(None, ids)))

    def lookup(self, handle: str) -> Account | None:
        instance = self._instance
        handle = short_handle(handle, instance)
        with suppress(Refused, *MALFORMED):
            return account_of(self._api.get("/api/v1/accounts/lookup", {"acct": handle}).data, instance)
        # Only a search fetches an account that this server has not met, and only an exact match will do.
        query = {"q": f"@{handle}", "type": "accounts", "resolve": "true"}
        with suppress(Refused, MissingScope, *MALFORMED):
            found = (
                account_of(who, instance) for who in self._api.get("/api/v2/search", query).data["accounts"]
            )
            return next((account for account in found if account.handle == handle), None)
        return None

    def fits(self, post: Outgoing) -> bool:
        return length(post) <= (self._met.max_length if self._met else STOCK_LENGTH)

    def send(self, post: Outgoing) -> Receipt:
        if post.reply_to and self._instance.is_gotosocial:
            self._threads.refuse_if_cut_off(self._instance, post.reply_to)
        if post.visibility == "direct":
            post = replace(post, to=tuple(map(self._identified, post.to)))
        if post.narrator:
            if narrator := self._narrators.get(post.narrator):
                return narrator.send(post)
            raise NarratorRefused("토큰이 없습니다")
        try:
            return self._poster.send(self._instance, post)
        finally:
            self.quota = self._poster.quota_keeper.quota

    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        if not post.narrator:
            return self._poster.find(self._instance, post, since)
        if narrator := self._narrators.get(post.narrator):
            return narrator.find(post, since)
        raise Undecided(f"{post.narrator} 계정의 토큰이 없습니다")

    def has_narrator(self, name: str) -> bool:
        narrator = self._narrators.get(name)
        return narrator is not None and narrator.is_usable

    def quota_of(self, narrator: str | None) -> Quota | None:
        if not narrator:
            return self.quota
        known = self._narrators.get(narrator)
        return known.quota if known else None

    def favourite(self, post_id: str) -> None:
        status = quote(post_id, safe="")
        try:
            self._api.post(f"/api/v1/statuses/{status}/favourite", {}, f"favourite:{status}")
        except (Refused, Unauthorized) as error:  # a token may lack this one scope
            raise Rejected(str(error)) from None

    def checkup(self) -> Sequence[Finding]:
        return check(self._api, self._instance)

    def check_readers(self, readers: Mapping[str, Account]) -> Sequence[Finding]:
        return [*self._narrators.among(readers), *check_readers(self._api, self._instance, readers)]

    def check_narrators(self, wanted: Collection[str] = ()) -> Sequence[Finding]:
        return list(self._narrators.checkup(wanted))

    def watch(self, hear: Callable[[Incoming | None], None], stop: Event) -> None:
        def notified(notification: bytes | None) -> None:
            post = streamed_post(notification, self._instance) if notification else None
            hear(None if post and self._narrators.with_id(post.author.id) else post)

        watch(self._api, self._instance.stream_url, notified, stop)

    def _without_narrators(self, batch: Batch) -> Batch:
        return replace(batch, posts=[p for p in batch.posts if not self._narrators.with_id(p.author.id)])

    def _identified(self, account: Account) -> Account:
        """With its id, by which the server can refuse a DM that would reach anyone else."""
        if account.id:
            return account
        if found := self.lookup(account.handle):
            return Account(found.id, account.handle)
        raise Rejected("받을 계정을 서버에서 찾을 수 없습니다")
