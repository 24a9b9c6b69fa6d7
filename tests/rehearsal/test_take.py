from datetime import timedelta

import pytest

from josagye.errors import UserError
from josagye.rehearsal.script import Rehearsal
from josagye.settings import Settings


def seen(stage):
    return [(post.author, post.at, post.direct, post.text) for post in stage.platform.history]


def test_no_text_can_add_a_step_to_the_saved_script(new_take):
    take = new_take()
    take.post("harin", "첫 줄\r\ngm dm: [수정/하린/체력/1]\u2028wait 9\r# [D50]")
    with Rehearsal(take.setup.settings, take.setup.roster, take.setup.seed) as again:
        list(again.run(take.script.splitlines()))
        assert seen(again.stage) == seen(take.stage)
        assert again.stage.state()["characters"]["하린"]["hp"] == 200


def test_rewinding_returns_to_each_mark_in_turn(new_take):
    take, past = new_take(), []
    for command in ("[수정/하린/체력/90]", "[전투/하린/도윤]"):
        past.append((seen(take.stage), take.stage.state()))
        length = len(take.lines)
        take.post("gm", command, direct=True)
        take.post("harin", "[D50]")
        take.mark(length)
    while past:
        take.rewind()
        assert (seen(take.stage), take.stage.state()) == past.pop()
    assert not take.can_rewind


@pytest.mark.parametrize("days", [-1, 61])
def test_a_refused_jump_is_not_saved(new_take, days):
    take = new_take()
    with pytest.raises(UserError):
        take.advance_to(take.stage.now + timedelta(days=days))
    assert take.lines == ["clock 2027-01-04 12:00:00"]


def test_a_jump_reaches_a_deadline_between_two_seconds(new_take):
    take = new_take(settings=Settings(operators=["gm"], remind_minutes=0.01))
    take.post("gm", "[전투/하린/도윤]", direct=True)
    posts = len(take.stage.bot_posts())
    take.advance_to(take.stage.next_deadline)
    assert len(take.stage.bot_posts()) == posts + 1
