"""Opening the database, its transactions, and the lock that lets one process write."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Self, cast

from filelock import FileLock, Timeout
from sqlalchemy import Connection, ExceptionContext, event, text
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError

from josagye.store.damage import CannotOpen, FileWatch, Unusable, corrupt, diagnose
from josagye.store.engines import database_url, open_engine, sqlite_file
from josagye.store.inbox import Inbox
from josagye.store.journal import DiceLog, Journal
from josagye.store.ledger import Ledger
from josagye.store.migrate import migrate
from josagye.store.outbox import Additions, Outbox
from josagye.store.pictures import Pictures
from josagye.store.records import Cache, Records

_WRITER_LOCK = 0x6A6F7361  # PostgreSQL's advisory locks are named by number

# The database failed, and not the work that was asked of it: nothing was stored, and it can be tried again.
STORAGE_TROUBLE = (OperationalError, InterfaceError, InternalError)


class Transaction:
    def __init__(self, connection: Connection, cache: Cache, additions: Additions) -> None:
        self.connection = connection
        self.records = Records(connection, cache)
        self.inbox = Inbox(connection)
        self.outbox = Outbox(connection, additions)
        self.journal = Journal(connection)
        self.dice_log = DiceLog(connection)
        self.pictures = Pictures(connection)
        self.ledger = Ledger(connection)


class LockLost(Exception):
    """The writer's lock is gone, with its connection or its file, and another worker may have taken over."""


class Store:
    """One connection, for one thread at a time. Opening it brings the schema up to date."""

    def __init__(self, url: str = "", durable: bool = True) -> None:
        self.url = database_url(url)
        self.file = sqlite_file(self.url)
        self.is_writer = False
        self.durable = durable
        self._syncing = True
        self._cache: Cache = {}
        self._additions = Additions()
        self._watch: FileWatch | None = None
        self._damage: Unusable | None = None
        self._file_lock = FileLock(f"{self.file}.lock", thread_local=False) if self.file else None
        try:
            with ExitStack() as opened:
                engine = open_engine(self.url, durable)
                opened.callback(engine.dispose)
                event.listen(engine, "handle_error", self._note_damage)
                self._connection = opened.enter_context(engine.connect())
                with self._begin(write=True):
                    migrate(self._connection)
                self._opened = opened.pop_all()
        except (DBAPIError, sqlite3.Error, OSError) as error:
            raise diagnose(error, self.file) or self._cannot_open(error) from None

    @contextmanager
    def transaction(self, write: bool = True, sync: bool = True) -> Iterator[Transaction]:
        """All or nothing. Only the writer keeps records in memory, as only it knows they have not changed.

        Without `sync`, a power cut (but no crash) may take the commit back, until a later one syncs.
        That suits work that nobody has seen and that would simply be done again.
        """
        self._refuse_if_damaged()
        try:
            if write and sync != self._syncing and self.file and self.durable:
                self._set_syncing(sync)
            with self._begin(write):
                tx = Transaction(self._connection, self._cache if self.is_writer else {}, self._additions)
                yield tx
                if self._damage:  # whoever caught it cannot have mended it
                    raise self._damage
                tx.records.flush()
        except BaseException as error:
            self._cache = {}
            if not self._connection.invalidated:
                # A commit that SQLite refused leaves its transaction open, and SQLAlchemy leaves it so.
                self._connection.connection.rollback()
            elif self.is_writer and not self.file and isinstance(error, Exception):
                self.is_writer = False
                raise LockLost from error
            raise

    def examine(self) -> None:
        """Raises Unusable unless all of the database can be read, and it can be written to."""
        with self.transaction(write=False) as tx:
            if self.file and tx.connection.scalar(text("PRAGMA quick_check(1)")) != "ok":
                raise corrupt(self.file)
        with self.transaction() as tx:
            tx.connection.execute(text("DELETE FROM record WHERE 1 = 0"))

    def watch_file(self) -> None:
        """For a writer that stays: from here on, every transaction checks that the file is still its own."""
        if self.file:
            self._watch = FileWatch(
                self.file, cast(sqlite3.Connection, self._connection.connection.dbapi_connection)
            )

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
            except OSError as error:
                raise self._cannot_open(error) from None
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
        self._opened.close()
        if self._file_lock:
            self._file_lock.release()
        self.is_writer = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _begin(self, write: bool) -> Iterator[None]:
        """Nothing that the writer reads changes under it, so it needs no snapshot. Its driver begins at
        the first write, which keeps an idle turn cheap and off SQLite's write lock."""
        with self._connection.begin():
            if self.file and not self.is_writer:
                self._connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            elif not write and not self.is_writer:
                self._connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield

    def _note_damage(self, context: ExceptionContext) -> None:
        if damage := diagnose(context.original_exception, self.file):
            self._damage = damage
            raise damage

    def _refuse_if_damaged(self) -> None:
        if self._damage:
            raise self._damage
        try:
            if self._watch and not self._watch.check():
                raise LockLost
        except Unusable as damage:
            self._damage = damage
            raise

    def _set_syncing(self, sync: bool) -> None:
        """The log is written in order, so syncing one commit syncs all before it."""
        cursor = self._connection.connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL" if sync else "PRAGMA synchronous=NORMAL")
        self._syncing = sync

    def _cannot_open(self, error: Exception) -> CannotOpen:
        where = self.file or f"{self.url.host}/{self.url.database}"  # not the address, which has the password
        return CannotOpen(f"데이터베이스를 열 수 없습니다: {where} ({getattr(error, 'orig', error)})")
