"""Reading X's objects. Its guides say "tweet" where its OpenAPI file says "post", so both are read."""

import re
from datetime import UTC, datetime
from typing import Any

from josagye.platforms.base import Unavailable
from josagye.platforms.x.api import Json
from josagye.platforms.x.clock import made_at, time_in
from josagye.text import clean

_ESCAPED = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ESCAPE_OR_SHORT_LINK = re.compile(r"&(?:amp|lt|gt);|https?://t\.co/[A-Za-z0-9]+")
_LEADING_HANDLES = re.compile(r"\A(?:@[A-Za-z0-9_]+(?:\s+|\Z))+")


def field(post: Json, name: str) -> Any:
    return post.get(name) or post.get(name.replace("tweet", "post"))


def versions(post: Json) -> list[str]:
    """Its ids, oldest first: every edit gets a new one."""
    return field(post, "edit_history_tweet_ids") or [post["id"]]


def referred_to(post: Json, how: str) -> str | None:
    return next(
        (other["id"] for other in field(post, "referenced_tweets") or () if other["type"] == how), None
    )


def handles_in(post: Json) -> set[str]:
    """Those whom it mentions, X's own additions to a reply included."""
    listed = {mention.get("username", "") for mention in post.get("entities", {}).get("mentions", ())}
    leading = _LEADING_HANDLES.match(post.get("text", ""))
    return {
        handle.removeprefix("@").lower() for handle in listed.union(leading[0].split() if leading else ())
    }


def plain_text(item: Json) -> str:
    """All of a post or a DM, as its author typed it."""
    whole = field(item, "note_tweet") or item
    links = (link for part in (item, whole) for link in part.get("entities", {}).get("urls", ()))
    typed = _ESCAPED | {
        link["url"]: link["expanded_url"] for link in links if {"url", "expanded_url"} <= link.keys()
    }
    text = _ESCAPE_OR_SHORT_LINK.sub(lambda found: typed.get(found[0], found[0]), whole.get("text", ""))
    return clean(_LEADING_HANDLES.sub("", text))


def has_media(item: Json) -> bool:
    return bool(item.get("attachments", {}).get("media_keys"))


def date_of(item: Json) -> datetime:
    """Of this version: an edit's id tells when its words were written, whatever date stands beside it."""
    moment = time_in(item["id"])
    if "created_at" in item:
        stated = made_at(item["id"], datetime.fromisoformat(item["created_at"]))
        return max(stated, moment) if moment and item["id"] != versions(item)[0] else stated
    if moment:
        return moment
    raise Unavailable("X가 글의 시각(created_at)을 알려 주지 않았습니다")


def number(item: Json) -> int:
    return int(item["id"])


def timestamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
