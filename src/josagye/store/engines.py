"""From DATABASE_URL to an engine whose commits will still be there tomorrow."""

import os
import sqlite3
import time
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from josagye.errors import UserError
from josagye.store.damage import refuse_if_lost

DEFAULT_URL = "sqlite:///josagye.db"
_BUSY_SECONDS = 5

# Hosts that start every run on a fresh disk, by a variable that each of them sets.
_FORGETFUL_HOSTS = {
    "DYNO": "Heroku",
    "K_SERVICE": "Cloud Run",
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
}
_WITHOUT_VOLUMES = ("Heroku", "Cloud Run")

# Both ends notice a dead peer within a minute. By default it takes hours, and the lock stays taken.
_CLIENT_PATIENCE = {
    "connect_timeout": "5",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
_SERVER_PATIENCE = (
    "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"
)


def database_url(setting: str) -> URL:
    try:
        url = make_url(setting or DEFAULT_URL)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise UserError("DATABASE_URL은 sqlite:///파일이름 또는 postgres://… 꼴이어야 합니다.")


def sqlite_file(url: URL) -> Path | None:
    """Resolved, so that every spelling of one file shares one lock."""
    return Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None


def open_engine(url: URL, durable: bool) -> Engine:
    """Parameters stay out of its error messages, since they hold the game's secrets."""
    if file := sqlite_file(url):
        if durable:
            _refuse_forgetful_disk(file)
        refuse_if_lost(file)
        if not file.exists():
            file.touch(mode=0o600)  # it will hold DMs
        engine = create_engine(url, hide_parameters=True)
        event.listen(engine, "connect", partial(_prepare_sqlite, durable))
        return engine
    try:
        engine = create_engine(url.set(query={**_CLIENT_PATIENCE, **url.query}), hide_parameters=True)
    except ImportError:
        raise UserError('PostgreSQL을 쓰려면 먼저 pip install ".[postgres]"를 실행해 주세요.') from None
    event.listen(engine, "connect", _prepare_postgres)
    return engine


def _refuse_forgetful_disk(file: Path) -> None:
    host = next((name for variable, name in _FORGETFUL_HOSTS.items() if os.environ.get(variable)), None)
    on_volume = any(os.path.ismount(folder) for folder in file.parents[:-1])
    if host and (host in _WITHOUT_VOLUMES or not on_volume):
        volume = "" if host in _WITHOUT_VOLUMES else "볼륨 안의 파일(sqlite:////볼륨/josagye.db)이나 "
        raise UserError(
            f"{host}에서는 재시작할 때마다 디스크가 지워져, SQLite 파일({file})의 기록이 모두 사라집니다.\n"
            f"DATABASE_URL에 {volume}PostgreSQL 주소(postgres://…)를 지정해 주세요."
        )


def _prepare_sqlite(durable: bool, connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = "IMMEDIATE"
    connection.execute(f"PRAGMA busy_timeout={_BUSY_SECONDS * 1000}")
    connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'OFF'}")
    give_up = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            # Two processes that open a new file at once: SQLite fails one without waiting.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)


def _prepare_postgres(connection: Any, _: Any) -> None:
    connection.execute(_SERVER_PATIENCE)
    connection.commit()
