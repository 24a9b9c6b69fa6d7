"""The server's own clock is set, and the worker's with it."""

from datetime import timedelta

import pytest

from josagye.platforms.base import Unavailable, Unsure

HOUR = timedelta(hours=1)


@pytest.mark.parametrize("failing", [False, True])
def test_polling_goes_on_after_a_step_back_to_before_the_first_start(rig, failing):
    rig.platform.faults["read"].extend([Unavailable("점검")] * failing)
    rig.wait(5)
    rig.platform.clock -= HOUR
    roll = rig.platform.mention("kim", "[D50]")
    assert [post.parent for post in rig.wait(15)] == [roll.id]


@pytest.mark.parametrize("fault", [Unavailable("점검"), Unsure("응답 없음")], ids=repr)
def test_a_post_that_waits_for_another_try_does_not_wait_out_the_step(rig, fault):
    rig.platform.faults["send"].append(fault)
    assert rig.say("kim", "[D50]") == []
    rig.platform.clock -= HOUR
    assert len(rig.wait(30)) == 1


def test_a_window_keeps_its_length_and_the_next_move_is_not_too_early(rig):
    rig.duel()
    rig.platform.clock -= HOUR
    rig.wait(1)
    rig.chance.queue.extend([30, 10])
    rig.move("harin", "[D50] [공격]")
    rig.move("doyun", "[D50] [방어]")
    rig.wait(20)
    rig.platform.clock -= HOUR
    assert rig.wait(38) == []
    rig.wait(7)
    assert rig.hp("도윤") == 180


@pytest.mark.parametrize("restart", [False, True])
def test_no_window_closes_over_a_post_that_is_unread_after_a_step_back(rig, restart):
    rig.duel()
    rig.exchange()
    rig.platform.faults["read"].extend([Unavailable("점검")] * 6)
    rig.platform.clock -= HOUR
    rig.restart() if restart else rig.settle()
    rig.dm("doyun", "[주사위교환]")
    rig.wait(200, step=5)
    assert (rig.battle["turn"], rig.hp("도윤")) == (2, 200)
