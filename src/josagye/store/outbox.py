"""Everything that is to go out, and what became of it."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from josagye.store.sql import OUTBOX, Rows
from josagye.store.tables import OutboxRow


class Status(StrEnum):
    QUEUED = "queued"  # certainly not posted
    SENDING = "sending"  # an attempt began and its outcome is not known: look before sending again
    SENT = "sent"
    HELD = "held"  # may or may not be up; an operator decides
    FAILED = "failed"
    DROPPED = "dropped"  # given up on purpose
    LOCAL = "local"  # an answer for the terminal or the console


class Priority(IntEnum):
    """Who gives way when the posting quota runs low."""

    MAIN_GAME = 0
    PLAYER = 1
    SIDE_GAME = 2
    CASUAL = 3


_C = OUTBOX.c
_IN_ORDER = (func.coalesce(_C.part_of, _C.seq), _C.seq)
_IS_POST = _C.favourite.is_(None)
_POSTS = select(OUTBOX).where(_IS_POST)
_INSERT = insert(OUTBOX)
_UPDATE = update(OUTBOX).where(_C.seq == bindparam("row"))
_ONE = select(OUTBOX).where(_C.seq == bindparam("row"))
_IS_UNSENT = (_C.status == Status.QUEUED) | (_C.status == Status.SENDING)
_UNSENT = _POSTS.where(_IS_UNSENT).order_by(*_IN_ORDER)
_UNSENT_WITH_FAVOURITES = select(OUTBOX).where(_IS_UNSENT).order_by(*_IN_ORDER)
_WITH_STATUS = _POSTS.where(_C.status == bindparam("wanted")).order_by(*_IN_ORDER)
_BY_POST = select(OUTBOX).where(_C.post_id == bindparam("post"))
_ANSWERS = _POSTS.where(_C.cause == bindparam("post")).order_by(*_IN_ORDER)
_OF_GAME = select(OUTBOX).where(_C.game == bindparam("of")).order_by(*_IN_ORDER)
_BUSY = select(_C.seq).where((_C.lane == bindparam("of")) & _IS_UNSENT)
_UNDECIDED = (_C.status == Status.HELD) | (_C.status == Status.FAILED)
_FIRST_UNSENT = _UNSENT.where(_C.lane == bindparam("of")).limit(1)
_LAST_UNDECIDED = select(OUTBOX).where((_C.lane == bindparam("of")) & _UNDECIDED).order_by(_C.seq.desc())
_LAST_UP = (
    select(OUTBOX)
    .where((_C.lane == bindparam("of")) & _C.post_id.is_not(None))
    .order_by(*(column.desc() for column in _IN_ORDER))
    .limit(1)
)
_TIP = _LAST_UP.where(_C.thread == _C.lane)
_LAST_PART = _LAST_UP.where((_C.seq == bindparam("whole")) | (_C.part_of == bindparam("whole")))
_LATEST = _POSTS.order_by(_C.seq.desc()).limit(bindparam("most"))


@dataclass
class Additions:
    """How many rows this process has queued. Only the writer queues any, so it need not ask the database."""

    count: int = 0


class Outbox(Rows[OutboxRow]):
    """Its lists are of posts. Only `unsent_and_favourites` has the rest."""

    def __init__(self, connection: Connection, additions: Additions) -> None:
        super().__init__(connection)
        self.additions = additions
        self._by_post: dict[str, OutboxRow | None] = {}  # one command asks about its parent several times

    def add(self, **values: Any) -> int:
        self._by_post.clear()
        self.additions.count += 1
        return self._insert(_INSERT, values)

    def update(self, row: OutboxRow, **values: Any) -> None:
        self._by_post.clear()
        self._run(_UPDATE, {"row": row.seq, **values})

    def get(self, seq: int) -> OutboxRow | None:
        return self._first(_ONE, row=seq)

    def unsent(self) -> list[OutboxRow]:
        return self._all(_UNSENT)

    def unsent_and_favourites(self) -> tuple[list[OutboxRow], list[OutboxRow]]:
        """The posts and the favourites that are still to go, in one query."""
        rows = self._all(_UNSENT_WITH_FAVOURITES)
        return [row for row in rows if row.favourite is None], [row for row in rows if row.favourite]

    def is_busy(self, lane: str) -> bool:
        return self._first(_BUSY, of=lane) is not None

    def first_not_up(self, lane: str, undecided_too: bool) -> OutboxRow | None:
        """What a lane is waiting for: its next post, or else the last one left to the operators."""
        row = self._first(_FIRST_UNSENT, of=lane)
        return self._first(_LAST_UNDECIDED, of=lane) if row is None and undecided_too else row

    def with_status(self, status: Status) -> list[OutboxRow]:
        return self._all(_WITH_STATUS, wanted=status)

    def by_post(self, post_id: str) -> OutboxRow | None:
        if post_id not in self._by_post:
            self._by_post[post_id] = self._first(_BY_POST, post=post_id)
        return self._by_post[post_id]

    def caused_by(self, post_id: str) -> list[OutboxRow]:
        return self._all(_ANSWERS, post=post_id)

    def of_game(self, game_id: str) -> list[OutboxRow]:
        return self._all(_OF_GAME, of=game_id)

    def latest(self, most: int) -> list[OutboxRow]:
        return self._all(_LATEST, most=most)

    def tip(self, game_id: str) -> OutboxRow | None:
        """The bot's latest post in a game's thread."""
        return self._first(_TIP, of=game_id)

    def part_before(self, row: OutboxRow) -> OutboxRow | None:
        """The latest part of the same split post that is up."""
        return self._first(_LAST_PART, of=row.lane, whole=row.part_of)
