"""The entries of the ledger. `community/ledger.py` says what they mean."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, insert, select

from josagye.store.sql import LEDGER, Rows
from josagye.store.tables import LedgerRow

_INSERT = insert(LEDGER)
_ALL = select(LEDGER).order_by(LEDGER.c.number, LEDGER.c.line)
_NUMBERED = _ALL.where(LEDGER.c.number == bindparam("wanted"))
_DISCARD = delete(LEDGER).where(LEDGER.c.number == bindparam("wanted"))
_LATEST = (
    select(LEDGER.c.number)
    .distinct()
    .where(LEDGER.c.number < bindparam("below"))
    .order_by(LEDGER.c.number.desc())
    .limit(bindparam("most"))
)
_OF_OWNER = _LATEST.where(LEDGER.c.owner == bindparam("whose"))


class Ledger(Rows[LedgerRow]):
    def add(self, number: int, entries: Sequence[Mapping[str, Any]]) -> None:
        rows = [{"number": number, "line": line, **entry} for line, entry in enumerate(entries)]
        self._connection.execute(_INSERT, rows)

    def discard(self, number: int) -> None:
        """For a command that is refused after all, within the transaction that added its entries."""
        self._run(_DISCARD, {"wanted": number})

    def numbered(self, number: int) -> list[LedgerRow]:
        return self._all(_NUMBERED, wanted=number)

    def numbers_of(self, owner: str | None, below: int, most: int) -> list[int]:
        """The latest first. Everyone's, without an owner."""
        query = _LATEST if owner is None else _OF_OWNER
        return [row.number for row in self._all(query, whose=owner, below=below, most=most)]

    def all(self) -> list[LedgerRow]:
        return self._all(_ALL)
