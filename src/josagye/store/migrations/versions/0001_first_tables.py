"""Records, inbox, outbox, journal and the dice ledger."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_MOMENT = sa.DateTime(timezone=True)


def _required(name: str, kind: Any = sa.String, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def upgrade() -> None:
    op.create_table(
        "record",
        _required("kind", primary_key=True),
        _required("key", primary_key=True),
        _required("live", sa.Boolean),
        _required("version", sa.Integer),
        _required("body"),
        sa.Index("ix_record_live", "kind", "live"),
    )
    op.create_table(
        "inbox",
        _required("seq", sa.Integer, primary_key=True),
        _required("id", unique=True),
        _required("feed"),
        _required("at", _MOMENT),
        _required("body"),
        _required("handled", sa.Boolean, index=True),
        sa.Column("thread", sa.String, index=True),
        sa.Column("game", sa.String, index=True),
    )
    op.create_table(
        "outbox",
        _required("seq", sa.Integer, primary_key=True),
        _required("key", unique=True),
        sa.Column("part_of", sa.Integer),
        _required("created_at", _MOMENT),
        sa.Column("cause", sa.String, index=True),
        _required("lane", index=True),
        _required("priority", sa.Integer),
        _required("visibility"),
        _required("recipients", sa.JSON),
        sa.Column("reply_to", sa.String),
        _required("follows", sa.Boolean),
        _required("text"),
        sa.Column("picture", sa.JSON),
        _required("courtesy", sa.Boolean),
        _required("refused", sa.Boolean),
        sa.Column("thread", sa.String),
        sa.Column("game", sa.String, index=True),
        sa.Column("die", sa.String),
        sa.Column("cue", sa.String),
        _required("status", index=True),
        _required("attempts", sa.Integer),
        sa.Column("tried_at", _MOMENT),
        sa.Column("next_try", _MOMENT),
        sa.Column("problem", sa.String),
        sa.Column("post_id", sa.String, index=True),
        sa.Column("url", sa.String),
        sa.Column("posted_at", _MOMENT),
    )
    op.create_table(
        "journal",
        _required("seq", sa.Integer, primary_key=True),
        _required("at", _MOMENT),
        _required("actor"),
        _required("by_operator", sa.Boolean),
        _required("command"),
        _required("reason"),
        _required("touched"),
        sa.Column("changes", sa.JSON),
    )
    op.create_table(
        "die",
        _required("seq", sa.Integer, primary_key=True),
        _required("game"),
        _required("move"),
        _required("sides", sa.Integer),
        _required("face", sa.Integer),
        _required("post_id"),
        _required("fingerprint"),
        sa.Index("ix_die_move", "game", "move", "sides", unique=True),
    )
