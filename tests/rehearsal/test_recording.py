from datetime import timedelta

import pytest

from josagye.errors import UserError
from josagye.rehearsal.script import Rehearsal
from josagye.wiring import configure


def seen(sandbox):
    return [(post.author, post.at, post.direct, post.text) for post in sandbox.platform.history]


def test_no_text_can_add_a_step_to_the_saved_script(new_recording):
    recording = new_recording()
    recording.post("harin", "첫 줄\r\ngm dm: [수정/하린/체력/1]\u2028wait 9\r# [D50]")
    with Rehearsal(recording.setup.configuration, recording.setup.roster, recording.setup.seed) as again:
        list(again.run(recording.script.splitlines()))
        assert seen(again.sandbox) == seen(recording.sandbox)
        assert again.sandbox.state()["characters"]["하린"]["hp"] == 200


def test_rewinding_returns_to_each_mark_in_turn(new_recording):
    recording, past = new_recording(), []
    for command in ("[수정/하린/체력/90]", "[전투/하린/도윤]"):
        past.append((seen(recording.sandbox), recording.sandbox.state()))
        length = len(recording.lines)
        recording.post("gm", command, direct=True)
        recording.post("harin", "[D50]")
        recording.mark(length)
    while past:
        recording.rewind()
        assert (seen(recording.sandbox), recording.sandbox.state()) == past.pop()
    assert not recording.can_rewind


@pytest.mark.parametrize("days", [-1, 61])
def test_a_refused_jump_is_not_saved(new_recording, days):
    recording = new_recording()
    with pytest.raises(UserError):
        recording.advance_to(recording.sandbox.now + timedelta(days=days))
    assert recording.lines == ["clock 2027-01-04 12:00:00"]


def test_a_jump_reaches_a_deadline_between_two_seconds(new_recording):
    recording = new_recording(settings=configure({"operators": ["gm"], "remind_minutes": 0.01}))
    recording.post("gm", "[전투/하린/도윤]", direct=True)
    posts = len(recording.sandbox.bot_posts())
    recording.advance_to(recording.sandbox.next_deadline)
    assert len(recording.sandbox.bot_posts()) == posts + 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("seed 3", "첫 clock보다 위"),
        ("roster none", "첫 clock보다 위"),
        ("harin in duel-9: [공격]", "duel-9의 타래가 없습니다"),
        ("workbook packed:eJyrVipJTCpW", "잘렸거나 고쳐졌습니다"),
        ("workbook packed:한글", "잘렸거나 고쳐졌습니다"),
    ],
)
def test_a_spoiled_line_of_a_saved_script_is_explained(line, cause):
    with Rehearsal(configure(), [], 0) as rehearsal, pytest.raises(UserError, match=cause):
        list(rehearsal.run(["clock 2027-01-04 12:00", line]))
