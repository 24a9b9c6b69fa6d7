import gzip
import os
import sqlite3
from pathlib import Path

import pytest

from josagye.errors import UserError
from josagye.platforms.base import Unavailable
from josagye.reports import backup
from josagye.reports.backup import write_backup
from josagye.reports.restore import restore_backup
from josagye.reports.verify import verify_log
from josagye.store.database import Store
from tests.reports.plays import live, mover, play_out, play_turn, report
from tests.support.club import dm_text, public_text
from tests.support.postgres import database, postgres  # noqa: F401

FILE = Path("saved.db.gz")
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def url(database):  # noqa: F811
    return database


@pytest.fixture
def night(club, url, monkeypatch):
    """A duel after its first turn, on each kind of database, with its worker running."""
    community = live(club, monkeypatch, url)
    play_turn(community)
    return community


def restored(community, url, file=FILE, **options):
    """Stops the bot for the restore. Returns its outcome, and what the bot posts when it starts again."""
    community.do("down\nwait 1")
    community.sandbox.referee.store.unlock()
    outcome = restore_backup(url, file, community.sandbox.now, replace_data=True, **options)
    return outcome, community.do("up")


def test_a_restored_night_plays_on_and_repeats_nothing(night, url):
    write_backup(url, FILE)
    before = night.state
    play_out(night)
    night.do("stranger: [D6]")
    _, posts = restored(night, url)
    assert night.state == before
    assert public_text(posts).startswith("진행을 잠시 멈춥니다") and len(posts) == 1
    assert night.do("wait 3000") == []

    # The first secret came out when the lost duel ended, so the rest is rolled under a new one.
    assert "봉인 " in public_text(night.do("gm dm: [재개]"))
    play_out(night)
    log = report(night)
    found = verify_log(log)
    assert (found.faults, found.checked, log.count("· 열쇠 ")) == ([], 8, 2)
    assert "결산" in log


@on_sqlite
def test_posts_that_were_waiting_are_held_for_an_operator(night, url):
    def unreachable(post):
        raise Unavailable("연결할 수 없습니다")

    platform = night.sandbox.platform
    send, platform.send, platform.settle_seconds = platform.send, unreachable, 5
    night.do(f"restart\n{mover(night)}: [D50]\n{mover(night)}: [공격]")  # the second waits in the inbox
    write_backup(url, FILE)
    platform.send, platform.settle_seconds = send, 0
    assert "D50 → " in public_text(night.do("restart"))
    outcome, posts = restored(night, url)
    assert (outcome.held_posts, len(posts)) == (1, 1)
    assert "이미 올라갔을 수" in dm_text(night.do("gm dm: [현황]"), "gm")
    night.do("gm dm: [전송포기/전부]\ngm dm: [재개]")
    play_out(night)
    assert verify_log(report(night)).passed


@on_sqlite
def test_catching_up_answers_what_came_while_the_bot_was_off(night, url):
    night.do("down")
    write_backup(url, FILE)
    night.do(f"{mover(night)}: [D50]")
    _, (answer,) = restored(night, url, catch_up=True)
    assert "의 D50 → " in answer.text
    play_out(night)
    assert report(night).count("· 열쇠 ") == 1


def test_nothing_is_destroyed_unasked_and_a_restore_can_be_taken_back(night, url):
    write_backup(url, FILE)
    play_turn(night)
    latest = report(night, full=True)
    with pytest.raises(UserError, match="봇을 끈 뒤"):
        restore_backup(url, FILE, night.sandbox.now, replace_data=True)
    night.sandbox.referee.store.unlock()
    with pytest.raises(UserError, match="--replace"):
        restore_backup(url, FILE, night.sandbox.now)
    assert report(night, full=True) == latest

    outcome, _ = restored(night, url)
    assert report(night, full=True) != latest
    restored(night, url, outcome.former_data, catch_up=True)
    assert report(night, full=True) == latest


def test_a_backup_moves_to_the_other_kind_of_database_unchanged(night, url, request):
    def contents(address):
        with Store(address) as store, store.transaction(write=False) as tx:
            tables = (tx.connection.execute(t.select().order_by(*t.primary_key)) for t in backup.TABLES)
            return [sorted(rows, key=lambda row: row[:2]) for rows in tables]

    night.load("상점\n아이템명 | 가격\n사과 | 1")
    night.do("gm dm: [지급/하린/사과/2]")
    with night.sandbox.referee.store.transaction() as tx:
        tx.pictures.add(bytes(range(256)))
    other = request.getfixturevalue("postgres") if url.startswith("sqlite") else "sqlite:///other.db"
    write_backup(url, FILE)
    assert restore_backup(other, FILE, night.sandbox.now, catch_up=True).former_data is None
    assert all(contents(url))
    assert contents(other) == contents(url)


def test_a_backup_is_one_moment_although_the_worker_goes_on(night, url, monkeypatch):
    class Interrupted(tuple):
        def __iter__(self):
            for table in super().__iter__():
                yield table
                if table.name == "record":
                    play_turn(night)

    before = report(night, full=True)
    with monkeypatch.context() as patch:
        patch.setattr(backup, "TABLES", Interrupted(backup.TABLES))
        patch.setattr(backup, "is_empty", lambda store: False)
        write_backup(url, FILE)
    assert report(night, full=True) != before
    night.do("down")
    night.sandbox.referee.store.unlock()
    restore_backup(url, FILE, night.sandbox.now, replace_data=True, catch_up=True)
    assert report(night, full=True) == before


@on_sqlite
def test_a_damaged_file_changes_nothing(night, url):
    write_backup(url, FILE)
    assert os.name != "posix" or FILE.stat().st_mode & 0o077 == 0
    good, before = FILE.read_bytes(), report(night, full=True)
    plain = gzip.decompress(good)
    foreign = sqlite3.connect(":memory:")
    foreign.execute("CREATE TABLE notes (text)")
    flipped = good[:500] + bytes([good[500] ^ 1]) + good[501:]
    scribbled = plain[:-20_000] + b"\xff" * 20_000
    for data in (b"", b"roster", good[:-9], flipped, gzip.compress(b"text"), foreign.serialize(), scribbled):
        FILE.write_bytes(data)
        with pytest.raises(UserError, match="손상된 파일"):
            restored(night, url)
        assert report(night, full=True) == before
    foreign.close()
    FILE.write_bytes(plain)  # as a browser that unpacks downloads would leave it
    assert restored(night, url)[0].former_data.exists()
