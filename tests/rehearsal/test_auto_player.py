import pytest

from josagye.platforms.embedded import BOT
from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.rehearsal.buttons import buttons_for
from josagye.wiring import configure
from tests.rehearsal.playing import awaited, refusals
from tests.support.workbooks import snapshot

OWN_GAMES = configure({"operators": ["gm"], "games": []})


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


@pytest.mark.parametrize("template", ["basic", "raid", "grid", "duel", "teams"])
def test_stand_ins_play_a_templates_first_battle_to_its_end_unrefused(new_recording, template):
    recording = new_recording(settings=OWN_GAMES, workbook=OWN_GAMES.templates[template].snapshot)
    with recording.context() as context:
        opening = next(button for button in buttons_for(context, "gm") if button.label == "전투시작")
    recording.post("gm", opening.text, direct=True)
    assert AutoPlayer(recording, "spectator").play_on() is Stop.GAME_OVER
    assert recording.sandbox.state()["fights"][0]["winner"] and refusals(recording) == []


HEALER = """
명단
이름 | 아이디 | 체력 | 스킬
미르 | mir    | 50   |
가온 | gaon   | 50   | 치유
누리 | nuri   | 50   |

전투
전투 | 진행
대결 | 동시

행동
행동 | 대상 | 효과          | 사용자
치유 | 아군 | 회복(대상, 9) | 스킬
베기 | 적   | 피해(대상, 1) | 스킬
"""


@pytest.mark.parametrize(("health", "move"), [(26, "[넘기기]"), (25, "[치유/미르]")])
def test_a_stand_in_heals_only_an_ally_at_half_health(new_recording, health, move):
    recording = new_recording(settings=OWN_GAMES, workbook=snapshot(HEALER))
    recording.post("gm", "[전투시작/대결/미르, 가온/누리]", direct=True)
    recording.post("gm", f"[수정/미르/체력/{health}]", direct=True)
    AutoPlayer(recording, "mir").move_once()
    assert recording.lines[-1] == f"gaon: {move}"
