"""The hunt in a rehearsal and in the console."""

from josagye.rehearsal.auto_player import Stop
from josagye.wiring import configure
from tests.rehearsal.playing import play_as, refusals
from tests.web.support import form_of


def test_others_join_your_hunt_and_play_it_out(new_recording):
    recording = new_recording(4, configure())
    recording.post("harin", "[쥐잡기]")
    play_as(recording, "harin", until=Stop.GAME_OVER)
    [hunt] = recording.sandbox.state()["hunts"]
    assert hunt["result"] in ("won", "lost") and len(hunt["players"]) >= 2
    assert refusals(recording) == []


def test_a_hunts_button_moves_the_hunter_and_not_their_duel(duel, request):
    duel.do("doyun: [쥐잡기]\ndoyun: [참가/심안]\ndice 1 1 6 6 1 1 6 6 1 1 1 1 1 1 6 6\ndoyun: [시작]")
    operator = request.getfixturevalue("operator")
    operator.post("/command", form_of(operator.get("/").text.partition("도윤의 쥐잡기")[2], "공격"))
    assert (duel.state["battles"][0]["waiting_for"], duel.state["hunts"][0]["round"]) == (["도윤"], 2)
