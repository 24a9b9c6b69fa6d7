"""Everything that has come in, each input once."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, is_dataclass

from pydantic import TypeAdapter
from sqlalchemy import bindparam, false, insert, select, union_all, update

from josagye.messages import Incoming
from josagye.store.sql import INBOX, OUTBOX, Rows, storable
from josagye.store.tables import InboxRow

LOCAL = "local"  # the feed of the terminal and the console

_POST = TypeAdapter(Incoming)
# Of two with one date, the one from a separate feed of DMs is first: a skill is not late for being read late.
_AS_WRITTEN = (INBOX.c.at, INBOX.c.feed != "dms", INBOX.c.seq)
_INSERT = insert(INBOX)
# The bot's own posts too: a platform cannot tell those of a narrator whose token has been taken away since.
_IDS = (INBOX.c.id, OUTBOX.c.post_id)
_KNOWN = union_all(*(select(ids).where(ids.in_(bindparam("ids", expanding=True))) for ids in _IDS))
_ONE_KNOWN = union_all(*(select(ids).where(ids == bindparam("post")) for ids in _IDS))
_ONE = select(INBOX).where(INBOX.c.id == bindparam("post"))
_WAITING = select(INBOX).where(INBOX.c.handled == false()).order_by(*_AS_WRITTEN)
_UPDATE = update(INBOX).where(INBOX.c.id == bindparam("post"))
_OF_GAME = select(INBOX).where(INBOX.c.game == bindparam("of")).order_by(*_AS_WRITTEN)
_OF_THREAD = select(INBOX).where(INBOX.c.thread == bindparam("of")).order_by(*_AS_WRITTEN)


@dataclass(frozen=True)
class Input:
    feed: str
    post: Incoming


def _input(row: InboxRow) -> Input:
    return Input(row.feed, _POST.validate_json(row.body))


def _body(post: Incoming) -> str:
    """Not Pydantic's dump, which one lone surrogate would fail, and the whole batch with it."""

    def plain(value: object) -> object:
        return {name: storable(v) for name, v in vars(value).items()} if is_dataclass(value) else str(value)

    return json.dumps(post, default=plain, ensure_ascii=False)


class Inbox(Rows[InboxRow]):
    def add(self, feed: str, posts: Iterable[Incoming]) -> int:
        """Store those neither seen nor sent before, as first read. Returns how many they were."""
        fresh: dict[str, Incoming] = {}
        for post in posts:
            fresh.setdefault(post.id, post)
        for known in self._known(fresh):
            del fresh[known]
        rows = [
            {"id": post.id, "feed": feed, "at": post.at, "body": _body(post), "handled": False}
            for post in fresh.values()
        ]
        if rows:
            self._connection.execute(_INSERT, rows)
        return len(rows)

    def get(self, post_id: str) -> InboxRow | None:
        return self._first(_ONE, post=post_id)

    def waiting(self) -> Iterator[Input]:
        """Unhandled inputs in the order in which they were written. Good after the transaction too."""
        return map(_input, self._all(_WAITING))

    def of_game(self, game_id: str) -> list[Input]:
        return [_input(row) for row in self._all(_OF_GAME, of=game_id)]

    def of_thread(self, game_id: str) -> list[Input]:
        return [_input(row) for row in self._all(_OF_THREAD, of=game_id)]

    def mark_handled(self, post_id: str, thread: str | None = None, game: str | None = None) -> None:
        self._connection.execute(_UPDATE, {"post": post_id, "handled": True, "thread": thread, "game": game})

    def _known(self, ids: Collection[str]) -> set[str]:
        if len(ids) == 1:  # the usual case, for which a list of parameters costs more than the query
            return {post_id for post_id in ids if self._first(_ONE_KNOWN, post=post_id)}
        ordered, chunk = list(ids), 400  # databases cap the parameters of one statement
        chunks = (ordered[start : start + chunk] for start in range(0, len(ordered), chunk))
        return {row.id for part in chunks for row in self._all(_KNOWN, ids=part)}
