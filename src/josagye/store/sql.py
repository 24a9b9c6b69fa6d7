"""The tables as SQLAlchemy Core sees them.

Queries are Core statements built once: an ORM session costs several times as much CPU a command.
Their rows have the models' attributes, and are typed as the models.
"""

import re
from collections.abc import Mapping
from typing import Any, Generic, TypeVar, cast

from sqlalchemy import Connection, Executable, Table
from sqlmodel import SQLModel

from josagye.store import tables

RECORD, INBOX, OUTBOX, JOURNAL, DIE, PICTURE, LEDGER = (
    cast(Table, cast(Any, model).__table__)
    for model in (
        tables.RecordRow,
        tables.InboxRow,
        tables.OutboxRow,
        tables.JournalRow,
        tables.DieRow,
        tables.PictureRow,
        tables.LedgerRow,
    )
)

Row = TypeVar("Row", bound=SQLModel)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")  # PostgreSQL takes no NUL, and UTF-8 no lone surrogate


def storable(value: Any) -> Any:
    return _UNSTORABLE.sub("", value) if isinstance(value, str) else value


class Rows(Generic[Row]):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def _all(self, query: Executable, **values: Any) -> list[Row]:
        return cast(list[Row], self._run(query, values).all())

    def _first(self, query: Executable, **values: Any) -> Row | None:
        return cast(Row | None, self._run(query, values).first())

    def _insert(self, statement: Executable, values: Mapping[str, Any]) -> int:
        return int(self._run(statement, values).inserted_primary_key[0])

    def _run(self, statement: Executable, values: Mapping[str, Any]) -> Any:
        return self._connection.execute(statement, {name: storable(value) for name, value in values.items()})
