"""Threads on GoToSocial, which notifies nobody of any post below a deleted one."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import quote

from josagye.messages import Incoming
from josagye.platforms.base import Batch, ParentGone, PlatformError
from josagye.platforms.mastodon.api import Api, Json, Refused
from josagye.platforms.mastodon.entities import MALFORMED, id_of, incoming, mentioned_in, parent_of
from josagye.platforms.mastodon.headers import rate_limit
from josagye.platforms.mastodon.instance import Instance
from josagye.platforms.mastodon.notifications import rest_until

_REMEMBERED = 1000


class Threads:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._openers: deque[str] = deque(maxlen=_REMEMBERED)  # posts with nothing above them to check

    def note(self, posts: Iterable[Incoming]) -> None:
        self._openers.extend([post.id for post in posts if not post.parent])

    def replies(self, instance: Instance, post_id: str) -> Batch:
        try:
            reply = self._api.get(f"{_path(post_id)}/context")
        except Refused:  # it is deleted
            return Batch([], None)
        below = reply.data.get("descendants") if isinstance(reply.data, dict) else None
        rest = rest_until(rate_limit(reply.response), self._api.clock.now())
        return Batch(list(_mentions(below or (), instance)), None, rest_until=rest)

    def refuse_if_cut_off(self, instance: Instance, parent: str) -> None:
        """Raises ParentGone if nobody would hear of a reply to `parent`. In doubt, the reply may go."""
        cut_off: set[str] = set()
        with suppress(PlatformError, *MALFORMED):
            cut_off = set() if parent in self._openers else self._cut_off(instance, parent)
        if cut_off:
            raise ParentGone("타래 중간의 글이 지워졌습니다", cut_off)

    def _cut_off(self, instance: Instance, post_id: str) -> set[str]:
        """The posts from this one up to a deleted one, if there is any."""
        above = (self._api.context(post_id) or {})["ancestors"]
        top = above[0] if above else self._api.get(_path(post_id)).data
        replied_to = top.get("in_reply_to_account_id")
        # Between two players, the missing post may only be hidden from the bot.
        if (replied_to or parent_of(top)) and instance.bot_id in (id_of(top["account"]), replied_to):
            return {post_id, *map(id_of, above)}
        return set()


def _path(post_id: str) -> str:
    return f"/api/v1/statuses/{quote(post_id, safe='')}"


def _mentions(statuses: Iterable[Json], instance: Instance) -> Iterator[Incoming]:
    for status in statuses:
        with suppress(*MALFORMED):
            mentioned = {account.id for account in mentioned_in(status, instance)}
            if instance.bot_id in mentioned and id_of(status["account"]) != instance.bot_id:
                yield incoming(status, instance)
