"""Where in a game's thread a post can stand."""

from collections.abc import Collection

from josagye.store.outbox import Outbox
from josagye.store.tables import OutboxRow


def thread_posts(outbox: Outbox, game_id: str) -> list[OutboxRow]:
    """The bot's posts that are up in a game's thread, oldest first."""
    return [row for row in outbox.of_game(game_id) if row.post_id and row.lane == row.thread == game_id]


def surviving_parent(outbox: Outbox, row: OutboxRow, cut_off: Collection[str]) -> str | None:
    """For a post that has lost its parent: the bot's nearest post further up its game's thread, if any."""
    above = [post.post_id for post in thread_posts(outbox, row.lane)]
    if row.reply_to in above:
        above = above[: above.index(row.reply_to)]
    return next((post_id for post_id in reversed(above) if post_id not in cut_off), None)
