"""A backup is a gzipped SQLite file, whichever database it came from, so it restores into either.

The gzip gives it a checksum, and keeps anyone from starting a worker on it as it is.
"""

import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select
from sqlalchemy.exc import DBAPIError

from josagye.errors import UserError
from josagye.store.damage import CannotOpen
from josagye.store.database import LockLost, Store
from josagye.store.sql import DIE, INBOX, JOURNAL, LEDGER, OUTBOX, PICTURE, RECORD

TABLES = (RECORD, INBOX, OUTBOX, JOURNAL, DIE, PICTURE, LEDGER)
_NAME_INSIDE = "josagye.db"
_SQLITE_HEADER = b"SQLite format 3\0"
_ROWS_AT_ONCE = 1000
_PICTURES_AT_ONCE = 4  # each may be megabytes


def write_backup(database_url: str, file: Path) -> None:
    """One consistent moment of the database, which a running worker does not wait for."""
    with Store(database_url) as store, explaining_trouble():
        save(store, file)


def save(store: Store, file: Path) -> None:
    if is_empty(store):
        raise UserError(
            "데이터베이스가 비어 있어 백업할 것이 없습니다. 봇을 실행하는 폴더가 맞는지 확인해 주세요."
        )
    if file.exists():
        raise UserError(f"이미 있는 파일입니다: {file}\n백업은 덮어쓰지 않습니다. 다른 이름을 써 주세요.")
    with TemporaryDirectory(prefix="josagye-") as folder:
        plain = Path(folder, _NAME_INSIDE)
        with (
            Store(f"sqlite:///{plain}", durable=False) as copy,
            copy.transaction() as target,
            store.transaction(write=False) as source,
        ):
            copy_tables(source.connection, target.connection)
        try:
            _pack(plain, file)
        except OSError as error:
            raise UserError(f"백업을 저장할 수 없습니다: {file} ({error.strerror})") from None


@contextmanager
def opened(file: Path) -> Iterator[Store]:
    """A scratch copy of a backup, with its schema brought up to date."""
    unusable = UserError(f"josagye backup으로 만든 파일이 아니거나 손상된 파일입니다: {file}")
    with TemporaryDirectory(prefix="josagye-") as folder:
        plain = Path(folder, _NAME_INSIDE)
        try:
            with file.open("rb") as packed, plain.open("wb") as unpacked:
                # Some browsers unpack a .gz as they download it.
                is_plain = packed.peek(len(_SQLITE_HEADER)).startswith(_SQLITE_HEADER)
                shutil.copyfileobj(packed if is_plain else gzip.GzipFile(fileobj=packed), unpacked)
            store = Store(f"sqlite:///{plain}", durable=False)
        except (gzip.BadGzipFile, EOFError, zlib.error, CannotOpen):
            raise unusable from None
        except OSError as error:
            raise UserError(f"백업 파일을 열 수 없습니다: {file} ({error.strerror})") from None
        with store:
            if not _is_sound(store):
                raise unusable
            yield store


@contextmanager
def explaining_trouble() -> Iterator[None]:
    """A damaged file or a full disk is just when these commands are needed, so they say it plainly."""
    try:
        yield
    except (DBAPIError, LockLost) as error:
        cause = str(getattr(error, "orig", "연결이 끊겼습니다")).partition("\n")[
            0
        ]  # the rest may quote a row
        raise UserError(f"데이터베이스를 읽거나 쓰지 못해 아무것도 바꾸지 않았습니다. ({cause})") from None


def new_name(folder: Path, prefix: str = "josagye") -> Path:
    """In the machine's own time, as a file manager would show it."""
    stem = f"{prefix}-{datetime.now(UTC).astimezone():%Y%m%d-%H%M%S}"
    files = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.db.gz" for number in count(1))
    return next(file for file in files if not file.exists())


def is_empty(store: Store) -> bool:
    with store.transaction(write=False) as tx:
        return not any(tx.connection.execute(select(table).limit(1)).first() for table in TABLES)


def copy_tables(source: Connection, target: Connection) -> None:
    """Make `target` hold what `source` holds, and nothing else."""
    for table in TABLES:
        target.execute(delete(table))
        at_once = _PICTURES_AT_ONCE if table is PICTURE else _ROWS_AT_ONCE
        for rows in source.execute(select(table)).mappings().partitions(at_once):
            target.execute(insert(table), [dict(row) for row in rows])
        if target.dialect.name == "postgresql" and "seq" in table.c:
            # Rows that bring their own numbers do not move the counter that numbers new ones.
            counter = func.pg_get_serial_sequence(table.name, "seq")
            target.execute(select(func.setval(counter, func.coalesce(func.max(table.c.seq), 0) + 1, False)))


def _is_sound(store: Store) -> bool:
    try:
        with store.transaction(write=False) as tx:
            verdict = tx.connection.exec_driver_sql("PRAGMA integrity_check").scalar()
        return verdict == "ok" and not is_empty(store)
    except (DBAPIError, CannotOpen):
        return False


def _pack(plain: Path, file: Path) -> None:
    """Whole or not at all, and readable by its owner only: it holds every secret."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, prefix=".josagye-", delete=False) as partial:
        try:
            with plain.open("rb") as source, gzip.GzipFile(_NAME_INSIDE, "wb", fileobj=partial) as packed:
                shutil.copyfileobj(source, packed)
            partial.flush()
            os.fsync(partial.fileno())
            partial.close()
            Path(partial.name).replace(file)
        finally:
            partial.close()
            Path(partial.name).unlink(missing_ok=True)
