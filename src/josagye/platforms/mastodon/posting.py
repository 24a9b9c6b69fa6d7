"""Sending a post, and finding one whose fate is unknown."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from urllib.parse import quote

from josagye.messages import Account, Outgoing, Receipt
from josagye.platforms.base import ParentGone, PlatformError, RateLimited, Rejected, Undecided, Unsure
from josagye.platforms.mastodon.api import Api, Json, MissingScope, Refused
from josagye.platforms.mastodon.emphasis import shield_asterisks
from josagye.platforms.mastodon.entities import (
    MALFORMED,
    id_of,
    mentioned_in,
    parent_of,
    short_handle,
    text_of,
)
from josagye.platforms.mastodon.headers import parse_time, rate_limit
from josagye.platforms.mastodon.instance import Instance
from josagye.platforms.mastodon.paging import fetch_page, is_older, rank
from josagye.platforms.mastodon.quota import THROTTLE_WINDOW, QuotaKeeper
from josagye.platforms.reasons import without_words_of
from josagye.text import clean, links_in

_LINK_LENGTH = 23
_LONGEST_ALT_TEXT = 1500
_MEDIA_WAITS = (0.2, 0.5, 1, 2)  # seconds; a picture that is still not ready is left out
_CLOCK_SLACK = timedelta(seconds=5)
_KEY_IS_KEPT = timedelta(minutes=50)  # a server remembers an Idempotency-Key for an hour
# What a server may turn into formatting: a handle's host, 한참's markup, and a list's numbers.
_FORMATTING = re.compile(
    r"(?<=\w)@[\w.:-]+|\[/?(?:(?:color|bg)[^\]]*|center|left|right)\]|^ *\d+[.)] ", re.MULTILINE
)


def compose(post: Outgoing) -> str:
    """A reply mentions nobody by itself, and Hangul right after a handle would be taken for part of it."""
    return "".join(f"@{account.handle} " for account in post.to) + post.text


def length(post: Outgoing) -> int:
    """Never less than any server counts: some count a link in full, and some as 23 however short it is."""
    text = compose(post)
    return len(post.warning) + len(text) + sum(max(0, _LINK_LENGTH - len(link)) for link in links_in(text))


class Poster:
    def __init__(self, api: Api) -> None:
        self._api = api
        self.quota_keeper = QuotaKeeper()

    def send(self, instance: Instance, post: Outgoing) -> Receipt:
        body: Json = {"status": compose(post), "visibility": post.visibility, "language": "ko"}
        if instance.is_longwhile:
            body["status"] = shield_asterisks(body["status"])
        if post.warning:
            body |= {"spoiler_text": post.warning, "sensitive": True}
        if post.reply_to:
            body["in_reply_to_id"] = post.reply_to
        if post.visibility == "direct":
            body["allowed_mentions"] = [account.id for account in post.to]
        status = None
        if post.image and (media_id := self._upload(post.image, post.alt_text)):
            with suppress(Rejected):
                status = self._publish({**body, "media_ids": [media_id]}, post, instance)
        try:
            status = self._publish(body, post, instance) if status is None else status
            return _receipt(status, post, instance)
        except MALFORMED:
            raise Unsure("서버의 응답이 올바르지 않습니다") from None

    def find(self, instance: Instance, post: Outgoing, since: datetime) -> list[Receipt]:
        if instance.is_snac and post.visibility == "direct":
            raise Undecided("이 서버에서는 DM이 갔는지 확인할 수 없습니다")
        since -= _CLOCK_SLACK
        found = {}
        for status in self._where_it_would_be(instance, post, since):
            with suppress(*MALFORMED):
                if not is_older(status, since) and _could_be(status, post, instance):
                    found[id_of(status)] = status
        try:
            return [_receipt(found[status_id], post, instance) for status_id in sorted(found, key=rank)]
        except MALFORMED:
            raise Undecided("서버의 응답이 올바르지 않습니다") from None

    def _where_it_would_be(self, instance: Instance, post: Outgoing, since: datetime) -> list[Json]:
        if instance.is_longwhile and post.visibility == "direct":
            with suppress(Undecided):
                return self._own_replies(instance, post.reply_to)
            if self._api.clock.now() - since < _KEY_IS_KEPT:
                return []  # sending it again under its key makes no second one
            raise Undecided("이 서버에서는 DM이 갔는지 확인할 수 없습니다")
        try:
            return list(self._own_statuses(instance, since))
        except Refused:
            return self._own_replies(instance, post.reply_to)

    def _publish(self, body: Json, post: Outgoing, instance: Instance) -> Json:
        counts = not (instance.is_longwhile and post.visibility == "direct")
        try:
            reply = self._api.post("/api/v1/statuses", body, quote(post.key, safe=":/"))
        except Refused as error:
            raise _why_refused(error, post) from None
        except RateLimited as error:
            raise self._limited(error, counts, instance) from None
        self.quota_keeper.hear(
            rate_limit(reply.response), self._api.clock.now(), counts, instance.is_mastodon
        )
        status: Json = reply.data
        return status

    def _limited(self, error: RateLimited, counts: bool, instance: Instance) -> RateLimited:
        now = self._api.clock.now()
        if not counts:  # the headers tell of the other quota, so the end of this one is found by trying
            return RateLimited(str(error), min(error.until, now + THROTTLE_WINDOW), "direct")
        self.quota_keeper.run_out(error.until, now)
        return RateLimited(str(error), error.until, "public" if instance.is_longwhile else "all")

    def _upload(self, png: bytes, alt_text: str) -> str | None:
        with suppress(PlatformError, MissingScope, *MALFORMED):
            reply = self._api.upload("/api/v2/media", {"description": alt_text[:_LONGEST_ALT_TEXT]}, png)
            media_id = id_of(reply.data)
            for wait in _MEDIA_WAITS:
                if reply.response.status_code != 200:
                    time.sleep(wait)
                    reply = self._api.get(f"/api/v1/media/{quote(media_id, safe='')}")
            return media_id if reply.response.status_code == 200 else None
        return None

    def _own_statuses(self, instance: Instance, since: datetime) -> Iterator[Json]:
        path, max_id = f"/api/v1/accounts/{instance.bot_id}/statuses", None
        while True:
            page = fetch_page(self._api, path, {"limit": 40}, max_id)
            yield from page.items.values()
            if not (max_id := page.next) or page.reaches(since):
                return

    def _own_replies(self, instance: Instance, parent: str | None) -> list[Json]:
        """For a server that will not list an account's posts."""
        with suppress(Refused, *MALFORMED):
            if parent and (context := self._api.context(parent)):
                return [
                    reply for reply in context["descendants"] if id_of(reply["account"]) == instance.bot_id
                ]
        raise Undecided("서버가 봇의 글 목록을 보여 주지 않습니다")


def _why_refused(error: Refused, post: Outgoing) -> PlatformError:
    said = error.reason.lower()
    # GoToSocial lets an author forbid replies, and says so with 403.
    if post.reply_to and (error.status in (404, 410) or (error.status == 403 and "reply" in said)):
        return ParentGone("답글을 달 글이 지워졌거나 보이지 않습니다")
    if "unexpected" in said:
        return Rejected("받을 사람이 아닌 계정에게도 갈 DM이라 서버가 거절했습니다")
    if "character limit" in said or "too long" in said:
        return Rejected("글이 서버의 글자 수 한도를 넘습니다")
    return Rejected(str(Refused(error.status, without_words_of(post.text, error.reason))))


def _is(mentioned: Account, recipient: Account, instance: Instance) -> bool:
    if recipient.id and mentioned.id != "0":  # snac2 may name an account without its id
        return mentioned.id == recipient.id
    return mentioned.handle == short_handle(recipient.handle, instance)


def _receipt(status: Json, post: Outgoing, instance: Instance) -> Receipt:
    # A handle that the server cannot resolve is skipped without a word.
    reached = [*mentioned_in(status, instance), Account(instance.bot_id, instance.bot_handle)]
    unreached = tuple(to.handle for to in post.to if not any(_is(who, to, instance) for who in reached))
    url = str(status.get("url") or status.get("uri") or "")
    at = parse_time(status["created_at"])
    return Receipt(id_of(status), at, url, unreached if "mentions" in status else ())


def _could_be(status: Json, post: Outgoing, instance: Instance) -> bool:
    # When a parent is deleted its replies forget its id, but not its author.
    orphaned = post.reply_to and not parent_of(status) and status.get("in_reply_to_account_id")
    if status.get("reblog") or (parent_of(status) != post.reply_to and not orphaned):
        return False
    if (post.visibility == "direct") != (status.get("visibility") == "direct"):
        return False
    for_its_recipients = post.visibility != "direct" or all(
        any(_is(who, to, instance) for to in post.to) for who in mentioned_in(status, instance)
    )
    words = f"{post.warning}\n{compose(post)}"
    return for_its_recipients and _gist(text_of(status, instance)) == _gist(words)


def _gist(text: str) -> str:
    """The letters and digits, which are what survives any server's formatting."""
    return "".join(filter(str.isalnum, _FORMATTING.sub("", clean(text)).casefold()))
