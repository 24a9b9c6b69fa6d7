"""Noticing a database that cannot be played on, and telling the host what to do about it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from secrets import randbelow

from josagye.errors import UserError

_READ_ONLY_STATE, _CORRUPT_STATES = "25006", ("XX001", "XX002")  # PostgreSQL's
_NO_SUCH_TABLE_STATE = "42P01"
_RESTORE = "josagye restore 백업파일로 가장 최근 백업을 되살려 주세요."


class CannotOpen(UserError):
    """The database is out of reach, perhaps only for now."""


class Unusable(CannotOpen):
    """Trying again will not help. The message names the cause and the cure."""


def diagnose(error: BaseException, file: Path | None) -> Unusable | None:
    """What a driver's error says of the database as a whole, if anything."""
    code, state = getattr(error, "sqlite_errorcode", 0) & 0xFF, getattr(error, "sqlstate", None)
    if file and code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return corrupt(file)
    if file and code == sqlite3.SQLITE_READONLY:
        return Unusable(
            f"데이터베이스가 읽기 전용이라 기록할 수 없습니다: {file}\n"
            f"봇을 실행하는 사용자에게 이 폴더와 {_all_parts(file)} 파일의 쓰기 권한을 주세요."
        )
    if state == _READ_ONLY_STATE:
        return Unusable(
            "데이터베이스가 읽기 전용이라 기록할 수 없습니다.\n"
            "용량 한도를 넘지 않았는지, DATABASE_URL이 복제본의 주소가 아닌지 확인해 주세요."
        )
    if state in (*_CORRUPT_STATES, _NO_SUCH_TABLE_STATE):
        return Unusable(
            f"데이터베이스가 손상되었거나 표가 지워졌습니다.\n새 데이터베이스를 지정하고, {_RESTORE}"
        )
    return None


def corrupt(file: Path) -> Unusable:
    return Unusable(f"데이터베이스를 열 수 없습니다. 파일이 손상되었습니다: {file}\n{_start_over(file)}")


def emptied() -> Unusable:
    return Unusable(f"봇이 켜져 있는 동안 데이터베이스의 기록이 사라졌습니다.\n{_RESTORE}")


def refuse_if_lost(file: Path) -> None:
    """A log without its database is no first start: an empty database must not take its place."""
    if not file.exists() and _beside(file, "-wal").exists():
        raise Unusable(
            f"쓰고 있던 데이터베이스 파일이 사라졌습니다: {file}\n{_bring_back(file)}\n"
            f"일부러 지우고 새로 시작하는 것이면 {file.name}-wal 파일도 지워 주세요."
        )


class FileWatch:
    """SQLite goes on writing to a file that has been deleted or replaced, and says nothing."""

    def __init__(self, file: Path, connection: sqlite3.Connection) -> None:
        self._file = file
        self._connection = connection
        # A copy over the file keeps its inode, so the header gets a mark that no earlier copy has.
        self._marks = {self._mark_on_disk(), mark := randbelow(2**31)}
        connection.execute(f"PRAGMA user_version={mark}")
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        if self._mark_on_disk() == mark:  # else a reader has held the checkpoint back
            self._marks = {mark}
        self._inodes = {path: _inode(path) for path in (file, _beside(file, "-wal"), _beside(file, ".lock"))}
        self._written = file.stat().st_mtime_ns

    def check(self) -> bool:
        """Raises Unusable if the file is not ours any more. False if only its log or its lock is gone."""
        file = self._file
        changed = [path for path, inode in self._inodes.items() if _inode(path) != inode]
        if file in changed:
            self._rescue()
            what = "다른 파일로 바뀌었습니다" if file.exists() else "지워지거나 옮겨졌습니다"
            raise Unusable(f"봇이 켜져 있는 동안 데이터베이스가 {what}: {file}\n{_bring_back(file)}")
        if (written := file.stat().st_mtime_ns) != self._written:
            self._written = written
            if self._mark_on_disk() not in (*self._marks, None):  # unreadable is not yet overwritten
                raise Unusable(
                    f"봇이 켜져 있는 동안 데이터베이스를 덮어썼습니다: {file}\n{_start_over(file)}"
                )
        return not changed

    def _mark_on_disk(self) -> int | None:
        # Through SQLite, as closing the file by any other means would drop this process's locks on it.
        address = f"{self._file.as_uri()}?immutable=1"
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as plain:
            plain.execute("PRAGMA writable_schema=ON")  # or a checkpoint under way would look like damage
            return int(plain.execute("PRAGMA user_version").fetchone()[0])
        return None

    def _rescue(self) -> None:
        """The connection still reaches everything. Its log is emptied, or a new file would take it in."""
        with suppress(sqlite3.Error, OSError):
            if (rescued := _rescued(self._file)).exists():  # an earlier one must not be taken for this
                rescued.rename(_beside(rescued, f"-{int(rescued.stat().st_mtime)}"))
            rescued.touch(mode=0o600)
            with closing(sqlite3.connect(rescued)) as copy:
                self._connection.backup(copy)
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _bring_back(file: Path) -> str:
    if (rescued := _rescued(file)).exists() and rescued.stat().st_size:
        return (
            f"사라지기 직전의 기록을 {rescued.name} 파일에 건져 두었습니다. "
            f"이어서 하려면 그 파일을 원래 이름({file.name})으로 바꾸고 봇을 다시 켜 주세요."
        )
    return f"옮긴 파일이면 제자리에 돌려놓아 주세요. 아니면 {_start_over(file)}"


def _start_over(file: Path) -> str:
    return f"봇을 끈 채 {_all_parts(file)} 파일을 다른 폴더로 옮기고, {_RESTORE}"


def _all_parts(file: Path) -> str:
    return ", ".join(file.name + suffix for suffix in ("", "-wal", "-shm"))


def _rescued(file: Path) -> Path:
    return _beside(file, ".rescued")


def _beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None
