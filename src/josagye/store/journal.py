"""Who changed what and why, and the log of dice."""

from typing import Any

from sqlalchemy import bindparam, func, insert, select, true

from josagye.store.sql import DIE, JOURNAL, Rows
from josagye.store.tables import DieRow, JournalRow

_NOTE = insert(JOURNAL)
_ENTRY = select(JOURNAL).where(JOURNAL.c.seq == bindparam("row"))
_NEWEST_FIRST = select(JOURNAL).order_by(JOURNAL.c.seq.desc()).limit(bindparam("most"))
_BY_OPERATORS = _NEWEST_FIRST.where(JOURNAL.c.by_operator == true())

_ROLL = insert(DIE)
_OF_GAME = select(DIE).where(DIE.c.game == bindparam("of"))
_DIE = _OF_GAME.where((DIE.c.move == bindparam("name")) & (DIE.c.sides == bindparam("size")))


class Journal(Rows[JournalRow]):
    def add(self, **values: Any) -> int:
        return self._insert(_NOTE, values)

    def get(self, seq: int) -> JournalRow | None:
        fits_the_column = 0 < seq < 2**31  # an operator typed it
        return self._first(_ENTRY, row=seq) if fits_the_column else None

    def latest(self, most: int, operators_only: bool = False) -> list[JournalRow]:
        return self._all(_BY_OPERATORS if operators_only else _NEWEST_FIRST, most=most)

    def latest_number(self) -> int:
        return self._connection.execute(select(func.max(JOURNAL.c.seq))).scalar() or 0

    def touching(self, record: str, after: int = 0) -> list[JournalRow]:
        """The entries after number `after` that changed the record `kind:key`, oldest first."""
        wanted = (JOURNAL.c.seq > after) & JOURNAL.c.touched.contains(f" {record} ", autoescape=True)
        return self._all(select(JOURNAL).where(wanted).order_by(JOURNAL.c.seq))


class DiceLog(Rows[DieRow]):
    def add(self, **values: Any) -> None:
        self._insert(_ROLL, values)

    def find(self, game_id: str, move: str, sides: int) -> DieRow | None:
        return self._first(_DIE, of=game_id, name=move, size=sides)

    def of_game(self, game_id: str) -> list[DieRow]:
        return self._all(_OF_GAME.order_by(DIE.c.seq), of=game_id)
