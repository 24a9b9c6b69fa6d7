"""Walking a list from its newest item back.

Backwards with `max_id` is the one way that all servers page alike: snac2's `min_id` gives the newest page.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from josagye.platforms.base import Quota, Unavailable
from josagye.platforms.mastodon.api import Api, Json
from josagye.platforms.mastodon.entities import MALFORMED, id_of
from josagye.platforms.mastodon.headers import next_max_id, parse_time, rate_limit


def rank(item_id: str) -> tuple[int, str]:
    """Ids are opaque text, and sort by length first."""
    return len(item_id), item_id


def is_older(item: Json, moment: datetime) -> bool:
    try:
        return parse_time(item["created_at"]) < moment
    except MALFORMED:
        return False


@dataclass(frozen=True)
class Page:
    items: dict[str, Json]  # by id
    next: str | None  # the `max_id` of the page after it; None at the end
    rate_limit: Quota | None

    def reaches(self, moment: datetime) -> bool:
        """Whether its last item is from before then."""
        return bool(self.items) and is_older(self.items[min(self.items, key=rank)], moment)


def fetch_page(api: Api, path: str, params: Json, max_id: str | None) -> Page:
    reply = api.get(path, {**params, "max_id": max_id})
    if not isinstance(reply.data, list):
        raise Unavailable("서버의 응답이 올바르지 않습니다")
    items = {}
    for item in reply.data:
        with suppress(*MALFORMED):
            items[id_of(item)] = item
    # Servers drop hidden items after cutting a page, so neither a short page nor an empty one is the end.
    following = min(items, key=rank, default=None) or next_max_id(reply.response)
    if following and max_id and rank(following) >= rank(max_id):
        following = None
    return Page(items, following, rate_limit(reply.response))
