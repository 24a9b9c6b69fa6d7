from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy.exc import IntegrityError

from josagye.messages import Account, Incoming
from josagye.store.outbox import Status
from josagye.store.records import RecordType

NINE = datetime(2027, 1, 4, 21, 0, 0, 123456, tzinfo=ZoneInfo("Asia/Seoul"))
POST = Incoming("1", Account("7", "harin"), NINE, "[D50]", "direct", "0", ("a", "b"))
AWKWARD = "'); DROP TABLE inbox; -- %s :name %(x)s \\u0000 \\ 🎲 한\u1112\u1161 \uffff\r\n"


def queue(tx, key, **values):
    envelope = {"lane": "duel-1", "priority": 0, "visibility": "direct", "recipients": [], "text": key}
    return tx.outbox.add(key=key, created_at=NINE, **{**envelope, "status": Status.QUEUED, **values})


def test_a_post_is_stored_once_and_as_first_read(store):
    with store.transaction() as tx:
        assert tx.inbox.add("mentions", [POST, replace(POST, text="edited")]) == 1
        assert tx.inbox.add("dms", [replace(POST, text="edited again")]) == 0
        assert [(item.feed, item.post) for item in tx.inbox.waiting()] == [("mentions", POST)]
        assert tx.inbox.get("1").at == NINE


def test_a_backlog_waits_in_the_order_in_which_it_was_written(store):
    posts = [replace(POST, id=str(n), at=NINE - timedelta(seconds=n)) for n in range(1200)]
    with store.transaction() as tx:
        tx.inbox.add("mentions", posts[:700])
        assert tx.inbox.add("mentions", posts) == 500
        tx.inbox.mark_handled("0", thread="duel-1")
        assert [item.post for item in tx.inbox.waiting()] == posts[:0:-1]
        assert [item.post for item in tx.inbox.of_thread("duel-1")] == posts[:1]


@pytest.mark.parametrize(("typed", "kept"), [(AWKWARD, AWKWARD), ("a\0b\ud83dc", "abc")], ids=["odd", "void"])
def test_no_text_fails_a_write_and_only_non_characters_are_dropped(store, typed, kept):
    with store.transaction() as tx:
        tx.inbox.add("mentions", [replace(POST, text=typed, author=Account("7", typed))])
        row = tx.outbox.get(queue(tx, "a", text=typed))
        tx.outbox.update(row, problem=typed)
        entry = {"actor": typed, "command": typed, "reason": typed, "touched": ""}
        number = tx.journal.add(at=NINE, by_operator=True, **entry)
    with store.transaction() as tx:
        (item,) = tx.inbox.waiting()
        row = tx.outbox.get(row.seq)
        texts = {
            item.post.text,
            item.post.author.handle,
            row.text,
            row.problem,
            tx.journal.get(number).reason,
        }
        assert texts == {kept}
        assert tx.outbox.by_post(typed) is None


def test_a_record_keeps_any_character(store):
    notes = RecordType("note", str)
    with store.transaction() as tx:
        tx.records.put(notes, AWKWARD, f"\0{AWKWARD}")
    store.unlock()
    with store.transaction() as tx:
        assert tx.records.get(notes, AWKWARD) == f"\0{AWKWARD}"


def test_a_number_too_large_for_the_journal_is_just_not_in_it(store):
    with store.transaction() as tx:
        assert [tx.journal.get(number) for number in (2**31, 10**30, -(10**30))] == [None] * 3


def test_the_later_parts_of_a_split_post_go_before_the_next_post(store):
    with store.transaction() as tx:
        first = queue(tx, "first", thread="duel-1")
        queue(tx, "next", thread="duel-1")
        queue(tx, "first-1", part_of=first, thread="duel-1")
        rows = tx.outbox.unsent()
        assert [row.key for row in rows] == ["first", "first-1", "next"]
        for row in rows:
            assert tx.outbox.is_busy("duel-1")
            tx.outbox.update(row, status=Status.SENT, post_id=row.key)
            assert tx.outbox.tip("duel-1").key == row.key
        assert not tx.outbox.is_busy("duel-1")


def test_the_ledger_takes_a_die_only_once(store):
    die = {"game": "duel-1", "move": "1/harin", "sides": 50, "post_id": "1", "fingerprint": "f"}
    with store.transaction() as tx:
        tx.dice_log.add(face=37, **die)
    with pytest.raises(IntegrityError), store.transaction() as tx:
        tx.dice_log.add(face=50, **die)
    with store.transaction() as tx:
        assert tx.dice_log.find("duel-1", "1/harin", 50).face == 37
