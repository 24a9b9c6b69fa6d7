"""Opening the database, its transactions, and the lock that lets one process write."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError

from josagye.errors import UserError
from josagye.store.inbox import Inbox
from josagye.store.journal import Journal, Ledger
from josagye.store.migrate import migrate
from josagye.store.outbox import Outbox
from josagye.store.records import Cache, Records

DEFAULT_URL = "sqlite:///josagye.db"
_WRITER_LOCK = 0x6A6F7361  # PostgreSQL's advisory locks are named by number

# The database failed, and not the work that was asked of it: nothing was stored, and it can be tried again.
STORAGE_TROUBLE = (OperationalError, InterfaceError)


class Transaction:
    def __init__(self, connection: Connection, cache: Cache) -> None:
        self.records = Records(connection, cache)
        self.inbox = Inbox(connection)
        self.outbox = Outbox(connection)
        self.journal = Journal(connection)
        self.ledger = Ledger(connection)


class LockLost(Exception):
    """The connection that held the writer's lock is gone, and another worker may have taken over."""


def database_url(setting: str) -> URL:
    try:
        url = make_url(setting or DEFAULT_URL)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise UserError("DATABASE_URL은 sqlite:///파일이름 또는 postgres://… 꼴이어야 합니다.")


class Store:
    """One connection, for one thread at a time. Opening it brings the schema up to date."""

    def __init__(self, url: str = "", durable: bool = True) -> None:
        self.url = database_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.is_writer = False
        self._durable = durable
        self._cache: Cache = {}
        self._file_lock = FileLock(f"{self.file}.lock", thread_local=False) if self.file else None
        try:
            # Parameters stay out of error messages, since they hold the game's secrets.
            self._engine = create_engine(self.url, hide_parameters=True)
        except ModuleNotFoundError:
            raise UserError('PostgreSQL을 쓰려면 먼저 pip install ".[postgres]"를 실행해 주세요.') from None
        if self.file:
            event.listen(self._engine, "connect", self._prepare_sqlite)
        try:
            self._connection = self._engine.connect()
            with self._begin(write=True):
                migrate(self._connection)
        except (DBAPIError, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            raise UserError(f"데이터베이스를 열 수 없습니다: {self.url} ({cause})") from None

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[Transaction]:
        """All or nothing. Only the writer keeps records in memory, as only it knows they have not changed."""
        try:
            with self._begin(write):
                tx = Transaction(self._connection, self._cache if self.is_writer else {})
                yield tx
                tx.records.flush()
        except BaseException as error:
            self._cache = {}
            if self.is_writer and not self.file and self._connection.invalidated:
                self.is_writer = False
                raise LockLost from error
            raise

    def try_lock(self) -> bool:
        """Become the writer, unless another process is. The lock goes when this process does."""
        if self.is_writer:
            return True
        self._cache = {}
        if self._file_lock:
            try:
                self._file_lock.acquire(blocking=False)
            except Timeout:
                return False
            self.is_writer = True
        else:
            # On the connection that writes, so that no write can outlive the lock.
            with self._connection.begin():
                taken = self._connection.scalar(text(f"SELECT pg_try_advisory_lock({_WRITER_LOCK})"))
            self.is_writer = bool(taken)
        return self.is_writer

    def unlock(self) -> None:
        if not self.is_writer:
            return
        self.is_writer = False
        if self._file_lock:
            self._file_lock.release()
        else:
            with self._connection.begin():
                self._connection.execute(text(f"SELECT pg_advisory_unlock({_WRITER_LOCK})"))

    def close(self) -> None:
        self._connection.close()
        self._engine.dispose()
        if self._file_lock:
            self._file_lock.release()
        self.is_writer = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _begin(self, write: bool) -> Iterator[None]:
        with self._connection.begin():
            if self.file:
                # Python's sqlite3 would begin late and not for reads, which breaks atomicity.
                self._connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            elif not write and not self.is_writer:
                self._connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield

    def _prepare_sqlite(self, connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None
        synchronous = "FULL" if self._durable else "OFF"
        for pragma in (
            "busy_timeout=5000",
            "journal_mode=WAL",
            f"synchronous={synchronous}",
            "foreign_keys=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")
