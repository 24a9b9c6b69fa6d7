"""The database is deleted, replaced, damaged or made read-only."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import text

from josagye.cli.setup.checks import Examination
from josagye.dice.sources import SeededChance
from josagye.platforms.embedded import BOT, Embedded
from josagye.settings import Environment
from josagye.store.damage import Unusable
from josagye.store.database import Store
from josagye.wiring import configure
from josagye.worker.service import Service
from tests.support.process import wait_until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete an open file")

FILE = Path("josagye.db")


class Live(Embedded):
    def now(self):
        self.clock = datetime.now(UTC)
        return self.clock

    def answers(self):
        self.now()
        roll = self.write("kim", "[D50]")
        wait_until(lambda: any(post.author == BOT and post.parent == roll.id for post in self.history[:]))
        return roll


@contextmanager
def running(url=""):
    """Yields the platform and the worker's outcome."""
    platform, settings = Live(datetime.now(UTC)), configure({"worker": {"poll_seconds": 0.1}})
    service = Service(lambda: Store(url), settings, platform, SeededChance(0), platform.clock)
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(service.run)
        try:
            yield platform, outcome
        finally:
            service.stop()


def doctors_problems():
    findings = Examination(Environment()).findings()
    return "\n".join(f.what for topic, f in findings if topic == "데이터베이스" and f.level == "problem")


def is_stored(post):
    with Store() as store, store.transaction(write=False) as tx:
        return tx.inbox.get(post.id) is not None


def overwrite(offset, data):
    with FILE.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def test_a_deleted_database_stops_the_worker_and_any_other_and_is_rescued():
    Path("josagye.db.rescued").write_text("from an earlier time")
    with running() as (platform, outcome):
        roll = platform.answers()
        FILE.unlink()
        with pytest.raises(Unusable, match=r"(?s)지워지거나.*josagye\.db\.rescued"):
            outcome.result(30)
    with pytest.raises(Unusable, match="사라졌습니다"):
        Store()
    assert "josagye.db.rescued" in doctors_problems()
    Path("josagye.db.rescued").rename(FILE)
    assert is_stored(roll)


@pytest.mark.parametrize(("put", "cause"), [(os.replace, "바뀌었습니다"), (shutil.copyfile, "덮어썼습니다")])
def test_a_replaced_database_stops_the_worker(put, cause):
    Store("sqlite:///older.db").close()
    with running() as (platform, outcome):
        roll = platform.answers()
        put("older.db", FILE)
        with pytest.raises(Unusable, match=cause):
            outcome.result(30)
    if put is os.replace:  # none of the old file's log has got into the new one
        assert not doctors_problems()
        assert not is_stored(roll)


@pytest.mark.parametrize("suffix", [".lock", "-wal"])
def test_a_deleted_lock_or_log_is_made_again_and_nothing_is_lost(suffix):
    with running() as (platform, _):
        first = platform.answers()
        Path(f"{FILE}{suffix}").unlink()
        wait_until(Path(f"{FILE}{suffix}").exists)
        platform.answers()
        with Store() as second:
            assert not second.try_lock()
    assert is_stored(first)


def zero_a_page():
    with closing(sqlite3.connect(FILE)) as plain:
        (page,) = plain.execute("SELECT rootpage FROM sqlite_master WHERE name = 'journal'").fetchone()
        (size,) = plain.execute("PRAGMA page_size").fetchone()
    overwrite((page - 1) * size, bytes(size))


def make_read_only():
    overwrite(18, b"\3")  # the header's write version, which unlike a file's mode binds root too


@pytest.mark.parametrize(
    ("harm", "words"),
    [(zero_a_page, ("손상", "josagye restore")), (make_read_only, ("읽기 전용", "쓰기 권한"))],
)
def test_the_worker_and_the_doctor_name_the_cause_and_the_cure(harm, words):
    Store().close()
    assert not doctors_problems()
    harm()
    with running() as (_, outcome), pytest.raises(Unusable) as stopped:
        outcome.result(30)
    assert all(word in str(stopped.value) and word in doctors_problems() for word in words)


def test_damage_met_in_play_ends_all_writing_even_if_the_error_is_swallowed():
    Store().close()
    zero_a_page()
    with Store() as store:
        with pytest.raises(Unusable), store.transaction() as tx, pytest.raises(Unusable):
            tx.connection.execute(text("SELECT * FROM journal")).all()
        with pytest.raises(Unusable), store.transaction():
            pass


@pytest.mark.parametrize(
    ("harm", "cause"),
    [("DROP TABLE outbox", "표가 지워졌습니다"), ("SET default_transaction_read_only = on", "읽기 전용")],
)
def test_postgres_too(postgres, harm, cause):
    with Store(postgres) as store:
        with store.transaction() as tx:
            tx.connection.execute(text(harm))
        with pytest.raises(Unusable, match=cause):
            store.examine()
            with store.transaction() as tx:
                tx.outbox.unsent()
