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
class Shelf(Generic[T]):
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
    shelf: Shelf[Any]
    key: str
    before: Any
    after: Any


def _write(change: Change) -> tuple[Executable, dict[str, Any]]:
    shelf, where = change.shelf, {"k": change.shelf.kind, "id": change.key}
    if change.after is None:
        return _DELETE, where
    live = shelf.is_live is None or shelf.is_live(change.after)
    row = {"live": live, "version": shelf.version, "body": shelf.adapter.dump_json(change.after).decode()}
    if change.before is None:
        return _INSERT, {"kind": shelf.kind, "key": change.key, **row}
    return _UPDATE, where | row


class Records:
    """One transaction's view. Values are shared with the cache: change them through `put` or `edit` only."""

    def __init__(self, connection: Connection, cache: Cache) -> None:
        self._connection = connection
        self._cache = cache
        self._log: list[tuple[Shelf[Any], str, Any]] = []  # with the value that each write replaced

    def get(self, shelf: Shelf[T], key: str) -> T | None:
        held = self._held(shelf)
        if key in held or shelf.is_live is None or any((s, k) == (shelf, key) for s, k, _ in self._log):
            return held.get(key)
        row = self._connection.execute(_ONE, {"k": shelf.kind, "id": key}).first()
        return shelf.load(json.loads(row.body), row.version) if row else None

    def need(self, shelf: Shelf[T], key: str) -> T:
        value = self.get(shelf, key)
        if value is None:
            raise KeyError(f"{shelf.kind}:{key}")
        return value

    def live(self, shelf: Shelf[T]) -> Mapping[str, T]:
        held, is_live = self._held(shelf), shelf.is_live
        return {key: value for key, value in held.items() if is_live(value)} if is_live else held

    def all(self, shelf: Shelf[T]) -> dict[str, T]:
        """History included, so not for the path of every command."""
        written = {key for s, key, _ in self._log if s is shelf}
        stored = {key: value for key, value in self._read(shelf, _OF_KIND).items() if key not in written}
        return stored | self._held(shelf)

    def put(self, shelf: Shelf[T], key: str, value: T | None) -> None:
        """None deletes."""
        self._log.append((shelf, key, self.get(shelf, key)))
        self._set(shelf, key, value)

    def edit(self, shelf: Shelf[T], key: str) -> T:
        """A copy to change in place, which is stored as it stands when the transaction ends."""
        value = deepcopy(self.need(shelf, key))
        self.put(shelf, key, value)
        return value

    def mark(self) -> int:
        return len(self._log)

    def rewind(self, mark: int) -> None:
        while len(self._log) > mark:
            self._set(*self._log.pop())

    def changes(self, mark: int = 0) -> list[Change]:
        first = {(shelf, key): before for shelf, key, before in reversed(self._log[mark:])}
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
        for shelf, key, _ in self._log:
            held = self._held(shelf)
            if shelf.is_live and key in held and not shelf.is_live(held[key]):
                del held[key]
        self._log.clear()

    def _set(self, shelf: Shelf[T], key: str, value: T | None) -> None:
        if value is None:
            self._held(shelf).pop(key, None)
        else:
            self._held(shelf)[key] = value

    def _held(self, shelf: Shelf[T]) -> dict[str, T]:
        if shelf.kind not in self._cache:
            self._cache[shelf.kind] = self._read(shelf, _LIVE)
        return self._cache[shelf.kind]

    def _read(self, shelf: Shelf[T], query: Any) -> dict[str, T]:
        rows = self._connection.execute(query, {"k": shelf.kind})
        return {row.key: shelf.load(json.loads(row.body), row.version) for row in rows}
