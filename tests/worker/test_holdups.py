"""A game waits only on itself, whatever holds it is visible, and a fault stays where it arose."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from josagye.errors import CannotGoOn, UserError
from josagye.platforms.base import Quota, Rejected, Unavailable, Unsure
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.request import CommandSpec
from josagye.wiring import FEATURES, configure
from tests.worker.rig import START, AfterSaving

NEARLY_SPENT = Quota(300, 25, START + timedelta(hours=3))


def overview(rig):
    return "\n".join(post.text for post in rig.dm("gm", "[현황]"))


def with_feature(monkeypatch, **parts):
    extra = FeatureDefinition("extra", lambda settings, workbook: Feature(**parts))
    monkeypatch.setattr("tests.worker.rig.configure", partial(configure, features=(extra, *FEATURES)))


def failing(error):
    def fail(*_):
        raise type(error)(*error.args)

    return fail


@pytest.fixture
def held_hunt(rig):
    """하린 is about to fight, and has opened a hunt whose first post waits for the quota."""
    rig.dm("gm", "[전투/하린/도윤]")
    rig.platform.quota = NEARLY_SPENT
    assert [post for post in rig.say("harin", "[쥐잡기]") if not post.direct] == []
    rig.chance.queue.extend([40, 10])
    return rig


@pytest.mark.parametrize("before", ["", "[참가/심안] [시작]"])
@pytest.mark.parametrize("move", ["[선공]", "[D50]", "[선공] [시작]"])
def test_a_held_hunt_does_not_freeze_its_masters_duel(held_hunt, before, move):
    held_hunt.say("harin", before)
    held_hunt.move("harin", move)
    held_hunt.move("doyun", "[선공]")
    assert held_hunt.battle["waiting_for"] == ["하린"]


def test_a_held_hunt_does_not_hold_back_a_secret_skill(held_hunt):
    for handle in ("harin", "doyun"):
        held_hunt.move(handle, "[선공]")
    held_hunt.dm("harin", "[고정피해]")
    assert held_hunt.hp("도윤") == 180


def test_a_held_game_is_shown_and_reported_once(held_hunt):
    held_hunt.wait(600, step=30)
    assert held_hunt.told("gm").count("멈춤: hunt-1(하린)") == 1
    assert "hunt-1(하린), 21:00부터. 게시 한도" in overview(held_hunt)
    held_hunt.platform.quota = None
    held_hunt.wait(1)
    assert "멈춤" not in overview(held_hunt)


def test_posts_behind_a_held_game_are_not_read_again_at_every_turn(held_hunt, monkeypatch):
    for _ in range(10):
        held_hunt.say("harin", "[시작]")
    read, handle = [], held_hunt.referee.handle
    monkeypatch.setattr(held_hunt.referee, "handle", lambda *args: read.append(args) or handle(*args))
    held_hunt.worker.turn()
    assert len(read) == 1


def test_a_game_that_waits_for_a_player_is_not_held(rig):
    rig.duel()
    rig.wait(300, step=30)
    assert "멈춤" not in rig.told("gm") + overview(rig)


def test_a_game_behind_a_refused_post_is_shown_with_the_cure(rig):
    rig.duel()
    rig.platform.faults["send"].append(Rejected("막힘"))
    rig.move("harin", "[공격포기]")
    rig.wait(120, step=30)
    (line,) = [line for line in overview(rig).splitlines() if "멈춤: duel-1" in line]
    assert "막힘" in line
    assert "[재전송/" in line


def test_a_game_is_reported_while_nothing_can_be_read(rig):
    rig.duel()
    rig.platform.faults["read"].extend([Unavailable("502")] * 100)
    rig.wait(180, step=30)
    assert rig.told("gm").count("새 글을 읽지 못하고") == 1


def test_when_only_looking_for_a_post_fails_operators_hear_and_then_decide(rig):
    rig.duel()
    rig.platform.faults["send"].append(AfterSaving(Unsure("502")))
    rig.platform.find = failing(Unavailable("내 글 목록 500"))
    rig.move("harin", "[공격포기]")
    rig.wait(120, step=10)
    assert rig.told("gm").count("내 글 목록 500") == 1
    assert "멈춤: duel-1" in overview(rig)
    assert "[재전송/" in "".join(post.text for post in rig.wait(600, step=30))
    assert len({post.key for post in rig.platform.attempts}) == len(rig.platform.attempts)


def test_a_dm_that_cannot_be_looked_for_is_reported_too(rig):
    rig.platform.faults["send"].append(Unsure("502"))
    rig.platform.find = failing(Unavailable("내 글 목록 500"))
    rig.dm("harin", "[상태]")
    rig.wait(120, step=10)
    assert rig.told("gm").count("내 글 목록 500") == 1


@pytest.mark.parametrize("error", [KeyError("bug"), UserError("설정")], ids=repr)
def test_a_broken_feature_stops_no_other(rigged, monkeypatch, error):
    fail = failing(error)
    with_feature(
        monkeypatch, deadlines=(fail,), overview=fail, posts_needed=fail, specs=(CommandSpec("고장", fail),)
    )
    rig = rigged(quota=replace(NEARLY_SPENT, left=300))
    rig.duel()
    assert "처리되지 않았습니다" in rig.say("kim", "[고장]")[-1].text + rig.told("kim")
    assert len(rig.say("lee", "[2D6]")) == 1
    rig.exchange()
    rig.wait(90, step=10)
    assert rig.hp("도윤") == 180
    assert rig.told("gm").count("내부 오류") == 2  # the clock, and the command
    assert "하린 대 도윤" in overview(rig)
    rig.restart()
    assert rig.told("kim").count("처리되지 않았습니다") == 1


def test_trouble_that_is_no_posts_fault_stops_the_worker_and_keeps_the_post(rigged, monkeypatch):
    errors = [CannotGoOn("데이터베이스")]

    def run(request, command):
        if errors:
            raise errors.pop()
        request.say("people.opted_in")

    with_feature(monkeypatch, specs=(CommandSpec("고장", run),))
    rig = rigged()
    with pytest.raises(CannotGoOn):
        rig.say("kim", "[고장]")
    assert [post.to for post in rig.restart()] == [("kim",)]


def test_a_held_hunt_holds_neither_casual_dice_nor_the_days_commands(held_hunt):
    held_hunt.dm("gm", "[전투취소/하린]")
    held_hunt.chance.queue.clear()
    for text in ("[2D6]", "[배치] [시작]"):
        held_hunt.dm("harin", text)
    with held_hunt.referee.store.transaction(write=False) as tx:
        assert list(tx.inbox.waiting()) == []


def test_one_games_broken_clock_stops_no_other(rig, monkeypatch):
    rig.say("kim", "[쥐잡기]")
    rig.duel()
    monkeypatch.setattr(rig.referee.registry.game_types["hunt"], "window", failing(KeyError("bug")))
    rig.exchange()
    rig.wait(90, step=10)
    assert rig.hp("도윤") == 180
    assert rig.told("gm").count("내부 오류") == 1
