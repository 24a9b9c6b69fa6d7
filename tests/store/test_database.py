import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from josagye.errors import UserError
from josagye.messages import Account, Incoming
from josagye.store.database import STORAGE_TROUBLE, LockLost, Store
from josagye.store.engines import database_url
from josagye.store.records import RecordType
from tests.support.postgres import cut_connections

NOTES = RecordType("note", str)
POST = Incoming("1", Account("7", "harin"), datetime(2027, 1, 4, tzinfo=UTC), "[D50]")


def put(store, value):
    with store.transaction() as tx:
        tx.records.put(NOTES, "a", value)


def note(store):
    with store.transaction(write=False) as tx:
        return tx.records.get(NOTES, "a")


def test_the_migrations_build_exactly_the_models(store):
    with store.transaction() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), SQLModel.metadata) == []


def test_several_processes_may_open_a_new_database_at_once(database):
    def open_and_read(_):
        with Store(database) as store:
            return note(store)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(open_and_read, range(4))) == [None] * 4


def test_a_database_of_a_newer_version_is_refused_untouched(store, database):
    with store.transaction() as tx:
        tx.connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="업데이트"):
        Store(database)
    with store.transaction() as tx:
        assert tx.connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


@pytest.mark.parametrize("writer", [True, False])
def test_a_transaction_that_fails_leaves_nothing_in_the_tables_or_in_memory(store, writer):
    put(store, "before")
    if not writer:
        store.unlock()
    with pytest.raises(ZeroDivisionError), store.transaction() as tx:
        tx.inbox.add("mentions", [POST])
        tx.records.put(NOTES, "a", "after")
        tx.records.flush()
        raise ZeroDivisionError
    assert note(store) == "before"
    with store.transaction() as tx:
        assert tx.inbox.get(POST.id) is None


def test_a_refused_commit_does_not_ride_along_with_the_next(store):
    with store.transaction() as tx:
        tx.connection.exec_driver_sql("PRAGMA foreign_keys=ON" if store.file else "SELECT 1")
        tx.connection.exec_driver_sql(
            "CREATE TABLE trap (post VARCHAR REFERENCES inbox (id) DEFERRABLE INITIALLY DEFERRED)"
        )
    with pytest.raises(IntegrityError), store.transaction() as tx:
        tx.records.put(NOTES, "a", "refused")
        tx.connection.exec_driver_sql("INSERT INTO trap VALUES ('1')")
    with store.transaction() as tx:
        tx.inbox.add("mentions", [POST])
    assert note(store) is None


def test_a_full_disk_is_trouble_that_passes():
    with Store() as store:
        with store.transaction() as tx:
            tx.connection.exec_driver_sql("PRAGMA max_page_count=1")
        with pytest.raises(STORAGE_TROUBLE, match="full"):
            put(store, "x" * 100_000)
        with store.transaction() as tx:
            tx.connection.exec_driver_sql("PRAGMA max_page_count=10000")
        put(store, "x" * 100_000)
        assert len(note(store)) == 100_000


def test_a_reader_sees_one_moment_while_the_writer_goes_on(store, database):
    put(store, "before")
    with Store(database) as reader:
        with reader.transaction(write=False) as tx:
            assert tx.inbox.get("1") is None
            put(store, "after")
            assert tx.records.get(NOTES, "a") == "before"
        assert note(reader) == "after"


def test_one_writer_at_a_time_and_the_next_sees_what_the_last_did(store, database):
    put(store, "first")
    with Store(database) as second:
        assert not second.try_lock()
        store.unlock()
        assert second.try_lock()
        assert not store.try_lock()
        put(second, "second")
        second.unlock()
    assert store.try_lock()
    assert note(store) == "second"


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_every_path_to_one_file_shares_its_lock():
    with Store("sqlite:///game.db") as first:
        Path("link.db").symlink_to("game.db")
        with Store("sqlite:///link.db") as second:
            assert first.try_lock()
            assert not second.try_lock()


def test_a_writer_whose_connection_was_cut_cannot_write_over_its_successor(postgres):
    with Store(postgres) as first:
        first.try_lock()
        cut_connections(postgres)
        with Store(postgres) as second:
            assert second.try_lock()
            with pytest.raises(LockLost):
                put(first, "stale")
            assert not first.is_writer
            assert note(second) is None


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_every_spelling_of_a_postgres_address_uses_our_driver(scheme):
    url = database_url(f"{scheme}://bot:pw@db.invalid:5432/game?sslmode=require")
    assert (url.drivername, url.password, url.query) == ("postgresql+psycopg", "pw", {"sslmode": "require"})


@pytest.mark.parametrize(
    "url", ["game.db", "mysql://a/b", "sqlite://", "sqlite:///:memory:", "postgres://a:b"]
)
def test_an_address_that_will_not_do_is_named(url):
    with pytest.raises(UserError, match="DATABASE_URL"):
        Store(url)


def test_a_database_that_cannot_be_opened_is_named_without_its_password(postgres):
    with pytest.raises(UserError, match=r"열 수 없습니다.*_missing") as refusal:
        Store(postgres.replace("josagye@", "josagye:hunter2@") + "_missing?password=hunter2")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("name", ["roster.csv", "no/such/folder.db"])
def test_a_file_that_is_no_database_is_named_and_left_alone(name):
    Path("roster.csv").write_text("name,account\n" * 50)
    with pytest.raises(UserError, match=f"열 수 없습니다.*{Path(name).name}"):
        Store(f"sqlite:///{name}")
    assert Path("roster.csv").read_text() == "name,account\n" * 50


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_new_file_is_for_its_owner_alone_and_outlives_a_power_cut():
    with Store() as store, store.transaction() as tx:
        assert tx.connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert {file.stat().st_mode & 0o077 for file in Path().glob("josagye.db*")} == {0}
    assert sqlite3.connect("josagye.db").execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize(
    ("variable", "host"), [("DYNO", "Heroku"), ("RENDER", "Render"), ("K_SERVICE", "Cloud")]
)
def test_sqlite_is_refused_where_the_disk_is_discarded(monkeypatch, variable, host):
    monkeypatch.setenv(variable, "1")
    monkeypatch.setattr(os.path, "ismount", lambda _: False)
    with pytest.raises(UserError, match=f"(?s){host}.*DATABASE_URL.*postgres://"):
        Store()
    assert not Path("josagye.db").exists()
    with Store(durable=False) as rehearsal:
        assert note(rehearsal) is None


def test_such_a_host_takes_postgres_or_a_file_on_a_volume(monkeypatch, postgres):
    monkeypatch.setenv("FLY_APP_NAME", "bot")
    monkeypatch.setattr(os.path, "ismount", lambda folder: folder == Path.cwd())
    for url in (postgres, "sqlite:///josagye.db"):
        with Store(url) as store:
            assert note(store) is None
