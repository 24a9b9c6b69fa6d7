"""The API's JSON as our plain types. What is malformed raises one of MALFORMED."""

from datetime import datetime

from josagye.messages import Account, Incoming, Reach
from josagye.platforms.mastodon.api import Json
from josagye.platforms.mastodon.content import plain_text
from josagye.platforms.mastodon.headers import parse_time
from josagye.platforms.mastodon.instance import Instance
from josagye.text import clean

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError)


def id_of(entity: Json) -> str:
    found = entity["id"]
    if not isinstance(found, str | int) or not str(found).isprintable() or found == "":
        raise ValueError("not an id")
    return str(found)


def short_handle(handle: str, instance: Instance) -> str:
    return handle.lower().removesuffix(f"@{instance.host}")


def account_of(entity: Json, instance: Instance) -> Account:
    """From an account or a mention."""
    handle = short_handle(clean(entity["acct"]), instance)
    return Account(id_of(entity), handle, "" if "@" in handle else instance.host)


def mentioned_in(status: Json, instance: Instance) -> list[Account]:
    return [account_of(mention, instance) for mention in status.get("mentions") or ()]


def parent_of(status: Json) -> str | None:
    return str(status.get("in_reply_to_id") or "") or None


def text_of(status: Json, instance: Instance) -> str:
    handles = {m.get("url"): account_of(m, instance).handle for m in status.get("mentions") or ()}
    warning, body = clean(status.get("spoiler_text") or ""), plain_text(status.get("content") or "", handles)
    return f"{warning}\n\n{body}".strip()


def incoming(status: Json, instance: Instance) -> Incoming:
    author, parent = account_of(status["account"], instance), parent_of(status)
    return Incoming(
        id=id_of(status),
        author=author,
        at=_written_at(status),
        text=text_of(status, instance),
        reach=_reach(status, author, instance),
        parent=parent,
        ancestors=None if parent else (),
        has_media=bool(status.get("media_attachments")),
        from_bot=bool(status["account"].get("bot")),
        author_posts=_count(status["account"].get("statuses_count")),
    )


def _count(value: object) -> int | None:
    return value if type(value) is int and value >= 0 else None


def _written_at(status: Json) -> datetime:
    """When it got the words that it has. Else any old post could be edited into one that is in time."""
    created = parse_time(status["created_at"])
    return max(created, parse_time(status["edited_at"])) if status.get("edited_at") else created


def _reach(status: Json, author: Account, instance: Instance) -> Reach:
    visibility = status.get("visibility")
    if visibility in ("public", "unlisted") or (visibility == "private" and instance.followers_only):
        return "public"
    # Where the two cannot be told apart, taking a post for a DM is the mistake that leaks nothing.
    if visibility == "direct" or (visibility == "private" and instance.is_snac):
        readers = {account.id for account in mentioned_in(status, instance)}
        return "direct" if readers <= {instance.bot_id, author.id} else "group"
    return "followers"
