"""A post from the stream is answered before any read, but only if it depends on no other."""

from dataclasses import replace
from datetime import timedelta

import pytest

from josagye.platforms.base import Unavailable


def stream(rig, *posts, **overrides):
    """Each is streamed at once, and no read finds it for three seconds. Returns what followed at once."""
    for handle, text in posts:
        rig.platform.mention(handle, text, late=3, **overrides)
        rig.worker.hear(rig.platform.arrivals[-1][-1])
    return rig.settle()


@pytest.mark.parametrize("text", ["(굴린다.) [D50]", "[도움말/기본]", "[2D6] [D10]"])
def test_it_is_answered_without_a_read_and_once_however_often_it_comes(rig, text):
    rig.platform.faults["read"].append(Unavailable("읽으면 안 됩니다"))
    (answer,) = stream(rig, ("harin", text))
    assert rig.platform.faults["read"].pop()
    post = rig.platform.arrivals[-1][-1]
    rig.worker.hear(post)
    assert (answer.parent, rig.wait(20, step=5)) == (post.id, [])


@pytest.mark.parametrize("text", ["[상태]", "[D50] [상태]", "[D50] [방오]", "[수신거부]"])
def test_any_other_waits_for_a_read(rig, text):
    assert stream(rig, ("harin", text)) == []
    assert rig.wait(10, step=5)


def test_a_fighters_die_waits_for_a_read(rig):
    rig.duel()
    assert stream(rig, ("harin", "[D50]")) == []
    assert len(stream(rig, ("seoa", "[D50]"))) == 1


def test_nothing_overtakes_a_streamed_post_that_waits_for_a_read(rig):
    assert stream(rig, ("harin", "[수신거부]"), ("harin", "[D50]")) == []
    assert {post.direct for post in rig.wait(10, step=5)} == {True}  # the roll came after opting out


def test_nothing_is_taken_while_a_read_is_owed(rig):
    rig.platform.faults["read"].append(Unavailable("서버에 연결할 수 없습니다"))
    rig.worker.hear(None)
    rig.settle()
    assert stream(rig, ("harin", "[D50]")) == []


def test_the_roll_of_somebody_who_has_just_opted_in_again_is_not_lost(rig):
    rig.dm("harin", "[수신거부]")
    rig.platform.mention("harin", "[수신재개]", direct=True, late=3)  # the stream drops this
    stream(rig, ("harin", "[D50]"))
    assert [post.direct for post in rig.wait(10, step=5)] == [True, False]


def test_it_is_dated_as_a_read_would_date_it(rig):
    now = rig.platform.clock
    assert stream(rig, ("harin", "[D50]"), at=now - timedelta(days=1)) == []  # from before the first start
    rig.worker.hear(
        replace(rig.platform.arrivals[-1][-1], id="ahead", at=now + timedelta(days=1), reply_target="p1")
    )
    rig.settle()
    with rig.referee.store.transaction(write=False) as tx:
        assert tx.inbox.get("ahead").at == now
