"""The tables. A change here needs a migration beside it."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index
from sqlmodel import Field, SQLModel


class RecordRow(SQLModel, table=True):
    """One piece of game state as JSON: a character, a game, a day, a deadline."""

    __tablename__ = "record"
    __table_args__ = (Index("ix_record_live", "kind", "live"),)

    kind: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    live: bool  # still in play, and so worth holding in memory
    version: int
    body: str


class InboxRow(SQLModel, table=True):
    __tablename__ = "inbox"

    seq: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True)
    feed: str
    at: datetime
    body: str
    handled: bool = Field(default=False, index=True)
    thread: str | None = Field(default=None, index=True)  # the game in whose thread it stands
    game: str | None = Field(default=None, index=True)  # the game in whose log it belongs


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"

    seq: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    part_of: int | None = None  # the first part's seq, for the later parts of a split post
    created_at: datetime
    cause: str | None = Field(default=None, index=True)  # the input that it answers
    lane: str = Field(index=True)  # posts of one lane go out in order
    priority: int
    visibility: str
    recipients: list[dict[str, str]] = Field(sa_type=JSON)
    reply_to: str | None = None
    follows: bool = False  # replies to its lane's latest post instead
    text: str
    picture: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    courtesy: bool = False  # nobody asked for it, and a platform may decline it
    refused: bool = False  # it says that a command did not count
    thread: str | None = None
    game: str | None = Field(default=None, index=True)
    die: str | None = None  # the die that it announces
    cue: str | None = None  # what starts once it is up
    status: str = Field(index=True)
    attempts: int = 0
    tried_at: datetime | None = None  # the first attempt
    next_try: datetime | None = None
    problem: str | None = None
    post_id: str | None = Field(default=None, index=True)
    url: str | None = None
    posted_at: datetime | None = None
    asker: str | None = None  # the account that it counts against
    expires_at: datetime | None = None  # when it is dropped, if still unsent
    narrator: str | None = None  # the account that is to post it, if not the bot's own
    warning: str | None = None  # a content warning
    favourite: str | None = None  # it is no post, but a favourite of the post with this id


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"

    digest: str = Field(primary_key=True)
    data: bytes


class JournalRow(SQLModel, table=True):
    __tablename__ = "journal"

    seq: int | None = Field(default=None, primary_key=True)
    at: datetime
    actor: str
    by_operator: bool
    command: str
    reason: str
    touched: str  # " kind:key kind:key "
    changes: list[dict[str, Any]] | None = Field(default=None, sa_type=JSON)  # what taking it back needs


class DieRow(SQLModel, table=True):
    """The log of dice. A die in it is never rolled again."""

    __tablename__ = "die"
    __table_args__ = (Index("ix_die_move", "game", "move", "sides", unique=True),)

    seq: int | None = Field(default=None, primary_key=True)
    game: str
    move: str
    sides: int
    face: int
    post_id: str  # of the post that asked
    fingerprint: str  # of the secret that it derives from


class LedgerRow(SQLModel, table=True):
    """One change to what somebody holds. Its time and cause are in the `posting` record of its number."""

    __tablename__ = "ledger"
    __table_args__ = (Index("ix_ledger_owner", "owner", "number"),)

    number: int = Field(primary_key=True)
    line: int = Field(primary_key=True)
    owner: str  # a character's id, or empty for the community
    kind: str
    name: str
    change: int = Field(sa_type=BigInteger)  # 0 for what is not counted, such as a place
    before: Any = Field(default=None, sa_type=JSON, nullable=True)
    after: Any = Field(default=None, sa_type=JSON, nullable=True)
