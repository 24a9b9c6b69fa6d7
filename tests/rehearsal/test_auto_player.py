import pytest

from josagye.platforms.embedded import BOT
from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.wiring import configure
from tests.rehearsal.playing import awaited


@pytest.mark.parametrize("pastime", ["[쥐잡기]", "[대련/도윤]"])
def test_a_lineup_that_you_owe_does_not_hold_up_your_game(new_recording, pastime):
    recording = new_recording(4)
    recording.post("harin", pastime)
    for _ in range(3):  # join, start and attack; or be ready, then roll and declare
        assert AutoPlayer(recording, "harin").play_on() is Stop.YOUR_MOVE
        assert not any(move.direct for move in awaited(recording, "harin"))
        recording.post("harin", awaited(recording, "harin")[0].text)
    assert any(post.author not in ("harin", BOT) for post in recording.sandbox.platform.history)


def test_nothing_moves_during_a_pause(new_recording):
    recording = new_recording(settings=configure({"operators": ["gm"]}))
    recording.post("gm", "[전투/하린/도윤] [일시정지]", direct=True)
    assert AutoPlayer(recording, "gm").play_on() is Stop.NOTHING_LEFT
    assert len(recording.lines) == 2


def test_a_jump_has_your_opponent_move_in_time_but_never_you(new_recording):
    recording = new_recording(settings=configure({"operators": ["gm"]}))
    recording.post("gm", "[전투/하린/도윤]", direct=True)
    moment = recording.sandbox.next_deadline
    AutoPlayer(recording, "harin").skip_to(moment)
    assert recording.sandbox.state()["battles"][0]["waiting_for"] == ["하린"]
    assert recording.sandbox.now == moment
