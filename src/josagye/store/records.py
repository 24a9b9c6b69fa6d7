"""Typed game state on top of the record table."""

import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, true, update

from josagye.errors import CannotGoOn
from josagye.store.sql import RECORD

T = TypeVar("T")
Cache = dict[str, dict[str, Any]]  # kind to key to value: every live record of the kinds read so far

_OF_KIND = select(RECORD).where(RECORD.c.kind == bindparam("k"))
_LIVE = _OF_KIND.where(RECORD.c.live == true())
_THIS = (RECORD.c.kind == bindparam("k")) & (RECORD.c.key == bindparam("id"))
_ONE, _UPDATE, _DELETE = select(RECORD).where(_THIS), update(RECORD).where(_THIS), delete(RECORD).where(_THIS)
_INSERT = insert(RECORD)


@dataclass(frozen=True, eq=False)
class RecordType(Generic[T]):
    """One kind of record.

    A field may be added to `type` if it has a default. Any other change takes a new entry in `upgrades`,
    each of which turns one version's JSON into the next one's.
    """

    kind: str
    type: Any
    is_live: Callable[[T], bool] | None = None  # None: always
    # How an operator's change to it is taken back: field by field, only if untouched since, or not at all.
    revert: Literal["fields", "whole", "never"] = "fields"
    blank: T | None = None  # what the lack of a record means, if anything
    upgrades: tuple[Callable[[Any], Any], ...] = ()

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def load(self, data: Any, version: int) -> T:
        if version > self.version:
            raise CannotGoOn("더 새로운 josagye가 저장한 데이터베이스입니다. josagye를 업데이트해 주세요.")
        for upgrade in self.upgrades[version - 1 :]:
            data = upgrade(data)
        return self.adapter.validate_python(data)

    def plain(self, value: T | None) -> Any:
        return None if value is None else self.adapter.dump_python(value, mode="json")


@dataclass(frozen=True)
class Change:
    record_type: RecordType[Any]
    key: str
    before: Any
    after: Any


def _write(change: Change) -> tuple[Executable, dict[str, Any]]:
    record_type, where = change.record_type, {"k": change.record_type.kind, "id": change.key}
    if change.after is None:
        return _DELETE, where
    live = record_type.is_live is None or record_type.is_live(change.after)
    row = {
        "live": live,
        "version": record_type.version,
        "body": record_type.adapter.dump_json(change.after).decode(),
    }
    if change.before is None:
        return _INSERT, {"kind": record_type.kind, "key": change.key, **row}
    return _UPDATE, where | row


class Records:
    """One transaction's view. Values are shared with the cache: change them through `put` or `edit` only."""

    def __init__(self, connection: Connection, cache: Cache) -> None:
        self._connection = connection
        self._cache = cache
        self._log: list[tuple[RecordType[Any], str, Any]] = []  # with the value that each write replaced
        self._beside: list[tuple[int, Callable[[], None]]] = []

    def get(self, record_type: RecordType[T], key: str) -> T | None:
        held = self._held(record_type)
        if (
            key in held
            or record_type.is_live is None
            or any((s, k) == (record_type, key) for s, k, _ in self._log)
        ):
            return held.get(key)
        row = self._connection.execute(_ONE, {"k": record_type.kind, "id": key}).first()
        return record_type.load(json.loads(row.body), row.version) if row else None

    def need(self, record_type: RecordType[T], key: str) -> T:
        value = self.get(record_type, key)
        if value is None:
            raise KeyError(f"{record_type.kind}:{key}")
        return value

    def live(self, record_type: RecordType[T]) -> Mapping[str, T]:
        held, is_live = self._held(record_type), record_type.is_live
        return {key: value for key, value in held.items() if is_live(value)} if is_live else held

    def all(self, record_type: RecordType[T]) -> dict[str, T]:
        """History included, so not for the path of every command."""
        written = {key for s, key, _ in self._log if s is record_type}
        stored = {
            key: value for key, value in self._read(record_type, _OF_KIND).items() if key not in written
        }
        return stored | self._held(record_type)

    def put(self, record_type: RecordType[T], key: str, value: T | None) -> None:
        """None deletes."""
        self._log.append((record_type, key, self.get(record_type, key)))
        self._set(record_type, key, value)

    def add(self, record_type: RecordType[T], key: str, value: T) -> None:
        """`put` for a key that cannot exist yet, such as the next number. It spares a query."""
        self._log.append((record_type, key, None))
        self._set(record_type, key, value)

    def edit(self, record_type: RecordType[T], key: str) -> T:
        """A copy to change in place, which is stored as it stands when the transaction ends."""
        value = deepcopy(self.need(record_type, key))
        self.put(record_type, key, value)
        return value

    def mark(self) -> int:
        return len(self._log)

    def rewind(self, mark: int) -> None:
        while len(self._log) > mark:
            self._set(*self._log.pop())
        while self._beside and self._beside[-1][0] > mark:
            self._beside.pop()[1]()

    def on_rewind(self, undo: Callable[[], None]) -> None:
        """Ties a write to another table to the latest `put`: `undo` runs if that is rewound."""
        self._beside.append((self.mark(), undo))

    def changes(self, mark: int = 0) -> list[Change]:
        first = {(record_type, key): before for record_type, key, before in reversed(self._log[mark:])}
        changes = (Change(s, key, before, self._held(s).get(key)) for (s, key), before in first.items())
        return [change for change in changes if change.before != change.after]

    def flush(self) -> None:
        if not self._log:
            return
        writes: dict[Executable, list[dict[str, Any]]] = {}
        for change in self.changes():
            statement, row = _write(change)
            writes.setdefault(statement, []).append(row)
        for statement, rows in writes.items():
            self._connection.execute(statement, rows)
        for record_type, key, _ in self._log:
            held = self._held(record_type)
            if record_type.is_live and key in held and not record_type.is_live(held[key]):
                del held[key]
        self._log.clear()
        self._beside.clear()

    def _set(self, record_type: RecordType[T], key: str, value: T | None) -> None:
        if value is None:
            self._held(record_type).pop(key, None)
        else:
            self._held(record_type)[key] = value

    def _held(self, record_type: RecordType[T]) -> dict[str, T]:
        if record_type.kind not in self._cache:
            self._cache[record_type.kind] = self._read(record_type, _LIVE)
        return self._cache[record_type.kind]

    def _read(self, record_type: RecordType[T], query: Any) -> dict[str, T]:
        rows = self._connection.execute(query, {"k": record_type.kind})
        return {row.key: record_type.load(json.loads(row.body), row.version) for row in rows}
