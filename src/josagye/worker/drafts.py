"""From a row of the outbox to the post that a platform is given."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from josagye.chat.split import split_text
from josagye.errors import trace_without_values
from josagye.messages import Account, Outgoing, Visibility, mentioned_later
from josagye.platforms.base import Platform
from josagye.referee.context import Context
from josagye.referee.feature import Feature
from josagye.store.pictures import STORED
from josagye.store.tables import OutboxRow

log = logging.getLogger(__name__)

_FEW_LINES = 40  # characters
_SAME_IN_EVERY_PART = (
    "created_at cause lane priority visibility recipients courtesy refused thread game die status asker "
    "narrator warning"
)


def outgoing(context: Context, row: OutboxRow) -> Outgoing:
    stored = (Account(**recipient) for recipient in row.recipients)
    to = tuple(account if account.id else context.people.account(account.handle) for account in stored)
    alt_text = row.picture.get("alt", "") if row.picture else ""
    visibility = cast(Visibility, row.visibility)
    return Outgoing(
        row.key,
        row.text,
        visibility,
        to,
        row.reply_to,
        alt_text=alt_text,
        courtesy=row.courtesy,
        warning=row.warning or "",
        narrator=row.narrator,
    )


def with_usable_account(context: Context, row: OutboxRow, platform: Platform) -> OutboxRow:
    """The bot posts for a narrator who cannot. That is stored, as a look must ask the account that tried."""
    if not row.narrator or platform.has_narrator(row.narrator):
        return row
    context.tx.outbox.update(row, narrator=None)
    assert row.seq
    return context.tx.outbox.get(row.seq) or row


def fix_for_sending(context: Context, row: OutboxRow, platform: Platform) -> OutboxRow:
    """Settle a post's parent and cut it to length, once: every attempt must be the same post."""
    outbox = context.tx.outbox
    reply_to = row.reply_to
    if row.part_of and (before := outbox.part_before(row)):
        reply_to = before.post_id
    elif row.follows and (tip := outbox.tip(row.lane)):
        reply_to = tip.post_id
    post = replace(outgoing(context, row), reply_to=reply_to)
    later = replace(post, to=mentioned_later(post.to, post.visibility))
    if not later.to:
        post = _with_room_for_words(post, platform)
    mentioned, left_over = row.recipients[: len(post.to)], row.recipients[len(post.to) :]
    first, *rest = split_text(
        row.text,
        lambda text: platform.fits(replace(post, text=text)),
        lambda text: platform.fits(replace(later, text=text)),
    )
    if not (rest or row.picture or left_over) and reply_to == row.reply_to:
        return row
    if left_over and rest:  # it is cut again in its turn, with room for their handles
        rest = [row.text.strip().removeprefix(first).lstrip()]
    picture = row.picture and {"alt": row.text, **row.picture}
    fixed = {"reply_to": reply_to, "follows": False, "text": first, "recipients": mentioned}
    outbox.update(row, **fixed, picture=picture, cue=None if rest else row.cue)
    same = {name: getattr(row, name) for name in _SAME_IN_EVERY_PART.split()}
    same["recipients"] = row.recipients if later.to else left_over
    for number, text in enumerate(rest, start=1):
        # What waits for the post waits for all of it.
        cue = row.cue if number == len(rest) else None
        part = {"key": f"{row.key}-{number}", "part_of": row.part_of or row.seq, "text": text, "cue": cue}
        outbox.add(**same, **part, reply_to=reply_to, follows=False, attempts=0)
    assert row.seq
    return outbox.get(row.seq) or row


def _with_room_for_words(post: Outgoing, platform: Platform) -> Outgoing:
    """With as many of a crowd's handles as leave a few lines."""
    while len(post.to) > 1 and not platform.fits(replace(post, text=post.text[:_FEW_LINES])):
        post = replace(post, to=post.to[:-1])
    return post


def with_stored_picture(context: Context, post: Outgoing, row: OutboxRow) -> Outgoing:
    if not row.picture or row.picture.get("kind") != STORED:
        return post
    if (image := context.tx.pictures.get(row.picture["digest"])) is None:
        log.error("저장된 그림이 없어 글만 올립니다.")
    return replace(post, image=image)


def with_drawn_picture(post: Outgoing, row: OutboxRow, features: Sequence[Feature]) -> Outgoing:
    """The text stands alone, so a picture that cannot be drawn costs only itself."""
    if not row.picture or row.picture.get("kind") == STORED:
        return post
    try:
        by_kind = {kind: draw for feature in features for kind, draw in feature.pictures.items()}
        return replace(post, image=by_kind[row.picture["kind"]](row.picture))
    except Exception as error:
        log.error("그림을 그리지 못해 글만 올립니다.\n%s", trace_without_values(error))
        return post
