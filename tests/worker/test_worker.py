"""Who is obeyed, and what our own faults and the database's may cost."""

import re
import sqlite3
from contextlib import suppress
from datetime import timedelta

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from josagye.errors import UserError
from josagye.messages import Account
from josagye.platforms.base import Unavailable
from josagye.referee.context import AT_ONCE, Deadline
from josagye.referee.feature import Feature
from josagye.referee.records import COUNTERS
from josagye.store.database import STORAGE_TROUBLE


def add_deadlines(rig, source):
    rig.referee.registry.features = (*rig.referee.registry.features, Feature(deadlines=(source,)))


def break_dice(rig):
    def face(*_):
        raise ValueError("a secret in the message")

    rig.chance.face = face


def test_another_bot_is_ignored_unless_it_plays_a_character(rig):
    assert rig.say("echo", "[D50]", from_bot=True) == []
    assert len(rig.say("harin", "[D50]", from_bot=True)) == 1


@pytest.mark.parametrize("author", [Account("99", "harin@elsewhere"), Account("99", "harin")], ids=repr)
def test_a_namesake_or_the_next_owner_of_a_handle_is_a_stranger(rig, author):
    rig.duel()
    assert rig.move("harin", "[공격포기]", author=author) == []
    assert rig.battle["waiting_for"] == ["하린"]


def test_an_operators_namesake_is_refused(rig):
    (answer,) = rig.dm("gm", "[전투/하린/도윤]", author=Account("99", "gm@elsewhere"))
    assert (answer.to, answer.text) == (("gm@elsewhere",), "운영진만 쓸 수 있는 명령입니다.")


def test_a_player_who_changes_handle_plays_on_and_is_mentioned_by_the_new_one(rig):
    rig.duel()
    (judgement,) = rig.move("harin", "[공격포기]", author=Account("harin", "harin_2027"))
    assert set(judgement.to) == {"harin_2027", "doyun"}


def test_a_handle_that_could_not_be_looked_up_is_tried_again(rigged):
    found = {}
    rig = rigged(lookup=lambda handle: found.get(handle))
    found["harin"] = Account("7", "harin")
    rig.wait(660, step=30)
    with rig.referee.context(rig.platform.clock) as context:
        assert context.people.account("harin").id == "7"


@pytest.mark.parametrize("failures", [0, 2])
def test_a_move_under_players_own_talk_is_placed_in_its_thread(rig, failures):
    rig.duel()
    aside = rig.platform.write("doyun", "(노려본다.)", parent=rig.tip)
    rig.platform.faults["ancestors"].extend([Unavailable("끊김")] * failures)
    rig.say("harin", "[공격포기]", parent=aside.id)
    rig.wait(15)
    assert rig.battle["waiting_for"] == ["도윤"]


def test_an_internal_error_costs_one_post_and_tells_no_secret(rig, caplog):
    rig.duel()
    break_dice(rig)
    rig.move("harin", "[D50] [공격] 비밀")
    reference = re.search(r"참조 (\w{6})", rig.told("harin"))[1]
    assert reference in rig.told("gm")
    assert reference in caplog.text
    assert "비밀" not in caplog.text
    assert "a secret in the message\n" not in caplog.text
    assert rig.battle["waiting_for"] == ["하린"]
    del rig.chance.face
    rig.restart()
    rig.move("harin", "[D50] [공격]")
    assert rig.battle["waiting_for"] == ["도윤"]


def test_a_known_fault_cannot_be_used_to_spend_the_quota(rig):
    break_dice(rig)
    for _ in range(20):
        rig.say("kim", "[D50]")
    assert (rig.told("gm").count("내부 오류"), rig.told("kim").count("죄송합니다")) == (1, 10)


@pytest.mark.parametrize("fire", [lambda context: 1 / 0, lambda context: None], ids=["fails", "never ends"])
def test_a_broken_deadline_is_reported_once_and_holds_up_nothing(rig, fire):
    add_deadlines(rig, lambda context: [Deadline(AT_ONCE, "notice", fire, hard=True)])
    rig.duel()
    rig.exchange()
    rig.wait(70)
    assert rig.hp("도윤") == 180
    assert rig.told("gm").count("내부 오류") == 1


def test_commands_still_work_when_the_deadlines_cannot_be_worked_out(rig):
    add_deadlines(rig, lambda context: 1 / 0)
    rig.duel()
    assert rig.told("gm").count("내부 오류") == 1


def test_a_deadline_missed_while_busy_runs_once(rig):
    due = rig.platform.clock + timedelta(seconds=10)

    def once(context):
        if not context.records.get(COUNTERS, "job"):
            yield Deadline(due, "notice", lambda context: context.next_number("job"))

    add_deadlines(rig, once)
    rig.wait(7200, step=3600)
    with rig.referee.context(due) as context:
        assert context.records.get(COUNTERS, "job") == 1


def test_a_receipt_is_kept_though_what_waited_for_it_fails(rig):
    posted = rig.referee.registry.posted
    rig.referee.registry.posted = lambda context, cue, receipt: (
        1 / 0 if cue else posted(context, cue, receipt)
    )
    rig.dm("gm", "[전투/하린/도윤]")
    rig.wait(30)
    assert [post.id for post in rig.posts if not post.direct] == [rig.tip]
    assert rig.told("gm").count("내부 오류") == 1


def test_a_move_is_applied_once_whichever_write_fails(rig):
    rig.duel()
    with rig.referee.store.transaction() as tx:
        connection = tx.connection
    writes_left = 0

    @event.listens_for(connection, "after_cursor_execute")
    def fail(_connection, _cursor, statement, *_):
        nonlocal writes_left
        if statement.startswith(("INSERT", "UPDATE")):
            writes_left -= 1
            if writes_left == 0:
                raise OperationalError(statement, None, sqlite3.OperationalError("disk I/O error"))

    for nth in range(1, 100):  # every write of a move in turn, from the read to the receipt
        writes_left, before = nth, len(rig.posts)
        with suppress(*STORAGE_TROUBLE):
            rig.move("harin", "[공격포기]")
        failed, writes_left = writes_left <= 0, 0
        rig.wait(5)
        assert (rig.battle["waiting_for"], len(rig.posts)) == (["도윤"], before + 1)
        assert "공격하지 않습니다" in rig.posts[-1].text
        rig.dm("gm", "[되돌리기/하린]")
        assert rig.battle["waiting_for"] == ["하린"]
        if not failed:
            break
    assert 8 < nth < 99
    assert len(rig.platform.attempts) == len(rig.posts)


def test_a_post_goes_out_only_after_a_commit_that_outlives_a_power_cut(rig):
    with rig.referee.store.transaction() as tx:
        driver = tx.connection.connection.driver_connection
    send, levels = rig.platform.send, []

    def noting_the_last_commit(post):
        levels.append(driver.execute("PRAGMA synchronous").fetchone()[0])
        return send(post)

    rig.platform.send = noting_the_last_commit
    rig.duel()
    assert levels == [2] * len(rig.posts)  # FULL


def test_a_database_of_another_account_is_refused(rig):
    rig.platform.connect = lambda: "other@elsewhere"
    with pytest.raises(UserError, match=r"다른 봇 계정.*other@elsewhere"):
        rig.restart()
