"""The plain types of a post on its way in or out. Platforms convert to and from these at the edge."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from josagye.text import fold

Visibility = Literal["public", "unlisted", "private", "direct"]

# Who could read an incoming post. A "group" is a DM with other people in it, which keeps no secret.
Reach = Literal["public", "followers", "group", "direct"]


@dataclass(frozen=True)
class Account:
    id: str  # the platform's, opaque; empty for a handle that has not been looked up yet
    handle: str
    host: str = ""  # the bot's own server, for an account on it: `harin` is also `harin@host`


@dataclass(frozen=True)
class Incoming:
    id: str  # the same for every delivery and every edit of the post
    author: Account
    at: datetime  # as the platform dated it
    text: str  # plain, with any content warning; mentions as @handle and links in full
    reach: Reach = "public"
    parent: str | None = None
    ancestors: tuple[str, ...] | None = None  # further up the thread, nearest first; None if not known
    has_media: bool = False
    from_bot: bool = False
    reply_target: str | None = None  # where answers go, if not to `id`: an edit's newest version
    attachment: str = ""  # what the terminal or the console sends along: a roster, as JSON
    author_posts: int | None = None  # how many its author had when it was read, DMs aside; None if not told
    reason: str = ""  # the console's, for the journal. Apart from `text`, it is never read as a command


@dataclass(frozen=True)
class Outgoing:
    key: str  # ASCII, unique, and the same on every attempt
    text: str  # at signs already defused; the platform adds the handles of `to`
    visibility: Visibility
    to: tuple[Account, ...] = ()  # exactly one when direct
    reply_to: str | None = None
    image: bytes | None = None  # PNG; the text stands alone where it cannot be sent
    alt_text: str = ""
    courtesy: bool = False  # nobody asked for it, and a platform may decline it
    warning: str = ""  # a content warning
    narrator: str | None = None  # the account that posts it, if not the bot's own


@dataclass(frozen=True)
class Receipt:
    id: str
    at: datetime
    url: str = ""
    unreached: tuple[str, ...] = ()  # handles that the platform did not deliver it to


def narrator_key(name: str) -> str:
    """The same for a name in a sheet and in a variable, where a space must be written as an underscore."""
    return fold(name).replace("_", "")


_CROWD = 8


def mentioned_later(to: tuple[Account, ...], visibility: Visibility) -> tuple[Account, ...]:
    """Whom the parts of a split post mention after the first. A crowd's handles would fill half of each.

    Where the post is not open to all, a mention is what lets somebody read it.
    """
    return () if len(to) >= _CROWD and visibility in ("public", "unlisted") else to
