import re
from datetime import timedelta

import pytest

from josagye.platforms.base import RateLimited, Rejected, Unauthorized, Unavailable, Undecided, Unsure
from josagye.worker.outcomes import MOST_ATTEMPTS
from tests.worker.rig import AfterSaving


def limited(rig, seconds, scope="all"):
    return RateLimited("한도", rig.platform.clock + timedelta(seconds=seconds), scope)


def stuck_number(rig):
    return re.search(r"\[재전송/(\d+)\]", rig.told("gm"))[1]


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        (Unavailable("끊김"), 2),
        (Unsure("500"), 2),
        (KeyError("a bug in the adapter"), 2),
        (AfterSaving(Unsure("500")), 1),
        (AfterSaving(KeyError("a bug in the adapter")), 1),
    ],
    ids=repr,
)
@pytest.mark.parametrize("restart", [False, True])
def test_a_reply_goes_up_once_whatever_became_of_the_first_attempt(rig, fault, attempts, restart):
    rig.platform.faults["send"].append(fault)
    rig.say("kim", "[D50]")
    if restart:
        rig.restart()
    rig.wait(30)
    assert [post.parent for post in rig.posts] == [rig.latest.id]
    assert rig.platform.attempts == [rig.platform.attempts[0]] * attempts


def test_an_attempt_has_time_to_land_before_another_is_made(rig):
    rig.platform.faults["send"].append(Unsure("시간 초과"))
    rig.say("kim", "[D50]")
    rig.wait(rig.platform.settle_seconds - 1)
    rig.platform.send(rig.platform.attempts.pop())  # the slow server gets to it
    rig.wait(30)
    assert len(rig.posts) == len(rig.platform.attempts) == 1


def test_nothing_is_sent_again_while_the_server_cannot_be_asked(rig):
    rig.platform.faults["send"].append(AfterSaving(Unsure("502")))
    rig.platform.faults["find"].extend([Unavailable("끊김"), Unsure("502"), limited(rig, 20)])
    rig.say("kim", "[D50]")
    assert rig.say("kim", "[D20]") == []
    rig.wait(30)
    assert [post.text[:4] for post in rig.posts] == ["1D50", "1D20"]


def test_a_long_outage_gives_up_on_nothing(rig):
    rig.platform.faults["send"].extend([Unavailable("끊김")] * 3 * MOST_ATTEMPTS)
    rig.say("kim", "[D50]")
    assert len(rig.wait(300, step=5)) == 1


def test_a_limit_holds_back_its_own_kind_of_post_until_it_ends(rig):
    rig.platform.faults["send"].append(limited(rig, 60, "direct"))
    assert rig.dm("harin", "[상태]") == rig.dm("seoa", "[상태]") == []
    assert len(rig.say("kim", "[D50]")) == 1
    assert rig.wait(56) == []
    assert [(post.direct, post.to) for post in rig.wait(1)] == [(True, ("harin",)), (True, ("seoa",))]


def test_a_limit_that_has_already_ended_is_not_hammered(rig):
    rig.platform.faults["send"].extend([limited(rig, -60)] * 3)
    rig.say("kim", "[D50]")
    assert len(rig.platform.attempts) == 1


def test_a_rejected_dm_goes_to_the_operators_notice_and_never_further(rig):
    rig.platform.faults["send"].append(Rejected("받지 않는 계정"))
    rig.dm("harin", "[상태]")
    assert "받지 않는 계정" in rig.told("gm")
    assert [post.to for post in rig.posts] == [("gm",)]
    assert len(rig.dm("harin", "[도움말]")) >= 1
    rig.dm("gm", f"[재전송/{stuck_number(rig)}]")
    assert rig.told("harin").count("체력 200") == 1
    assert all(post.direct for post in rig.posts)


def test_an_alert_that_is_rejected_brings_no_further_alert(rig):
    rig.platform.faults["send"].extend([Rejected("막힘")] * 5)
    rig.dm("harin", "[상태]")
    rig.wait(30)
    assert [post.to[0].handle for post in rig.platform.attempts] == ["harin", "gm"]


def test_a_judgement_that_may_be_up_is_held_and_the_game_waits_for_the_operator(rig):
    rig.duel()
    rig.platform.faults["send"].append(AfterSaving(Unsure("502")))
    rig.platform.faults["find"].append(Undecided("찾을 수 없음"))
    rig.move("harin", "[공격포기]")
    assert "확인되지 않아" in rig.told("gm")
    assert rig.move("doyun", "[방어포기]") + rig.wait(60) == []
    rig.dm("gm", f"[전송포기/{stuck_number(rig)}]")
    rig.move("doyun", "[방어포기]")
    assert rig.battle["turn"] == 2


def fail_a_judgement(rig):
    """Of 하린's attack, 25 + 30, which 도윤 takes whole."""
    rig.duel()
    rig.chance.queue.append(30)
    rig.move("harin", "[D50] [공격]")
    rig.platform.faults["send"].append(Rejected("막힘"))
    rig.move("doyun", "[방어포기]")


def test_a_refused_judgement_is_sent_again_and_the_game_goes_on(rig):
    fail_a_judgement(rig)
    rig.wait(3600, step=600)
    assert sum("피해 55" in post.text for post in rig.dm("gm", "[재전송/전부]")) == 1
    rig.move("doyun", "[공격포기]")
    assert (rig.battle["turn"], rig.battle["waiting_for"]) == (2, ["하린"])


@pytest.mark.parametrize("correction", ["[되돌리기/도윤]", "[전투취소/도윤]"])
def test_a_refused_judgement_that_was_taken_back_is_never_sent(rig, correction):
    fail_a_judgement(rig)
    rig.dm("gm", correction)
    (answer,) = rig.dm("gm", f"[재전송/{stuck_number(rig)}]")
    assert "보내지 않기로" in answer.text
    assert not any("피해 55" in post.text for post in rig.posts if not post.direct)


def test_a_post_that_always_fails_is_held_and_its_lane_goes_on(rig):
    send = rig.platform.send

    def choke(post):
        rig.platform.faults["send"].extend([Unsure("500")] * ("체력 200" in post.text))
        return send(post)

    rig.platform.send = choke
    rig.dm("harin", "[상태]")
    rig.dm("harin", "[고정피해]")
    rig.wait(1200, step=20)
    assert sum("체력 200" in post.text for post in rig.platform.attempts) == MOST_ATTEMPTS
    assert stuck_number(rig)
    assert "지금 쓸 수 없습니다" in rig.told("harin")


def test_a_post_that_we_cannot_prepare_holds_up_no_other(rig):
    rig.platform.fits = lambda post: 1 / ("체력 200" not in post.text)
    rig.dm("harin", "[상태]")
    assert len([post for post in rig.say("kim", "[D50]") if not post.direct]) == 1
    assert "ZeroDivisionError" in rig.told("gm")


def test_a_revoked_token_stops_the_worker_and_keeps_the_reply(rig):
    rig.platform.faults["send"].append(Unauthorized("토큰"))
    with pytest.raises(Unauthorized):
        rig.say("kim", "[D50]")
    assert len(rig.restart()) == 1


def test_a_split_post_goes_on_after_a_limit_and_a_reply_to_its_first_part_counts(rig):
    rig.duel()
    rig.platform.fits = lambda post: "\n" not in post.text
    rig.platform.faults["send"].extend([None, limited(rig, 30)])
    (first,) = rig.move("harin", "[공격포기]")
    rest = rig.restart(away=30)
    assert "도윤" in rest[-1].text
    assert [part.parent for part in rest] == [part.id for part in (first, *rest[:-1])]
    rig.say("doyun", "[방어포기]", parent=first.id)
    assert rig.battle["turn"] == 2


@pytest.mark.parametrize("direct", [False, True])
def test_deleting_a_post_hides_no_die_and_widens_no_audience(rig, direct):
    rig.platform.faults["send"].append(Unavailable("끊김"))
    rig.say("kim", "[D50]", direct)
    rig.platform.delete(rig.latest.id)
    assert [(post.direct, post.to, post.parent) for post in rig.wait(10)] == [(direct, ("kim",), None)]


@pytest.mark.parametrize("tip_too", [False, True])
def test_a_deleted_move_stands_and_its_judgement_stays_in_the_thread(rig, tip_too):
    rig.duel()
    earlier, tip = (post.id for post in rig.posts[-2:])
    rig.platform.faults["send"].append(Unavailable("끊김"))
    rig.move("harin", "[공격포기]")
    for post_id in (rig.latest.id, tip)[: 1 + tip_too]:
        rig.platform.delete(post_id)
    rig.wait(10)
    assert rig.posts[-1].parent == (earlier if tip_too else tip)
    rig.say("doyun", "[방어포기]", parent=rig.posts[-1].id)
    assert rig.battle["turn"] == 2


def test_a_window_runs_from_when_its_post_went_up(rig):
    rig.duel()
    rig.platform.faults["send"].extend([None, limited(rig, 300)])
    rig.exchange()
    rig.wait(350, step=5)
    assert rig.hp("도윤") == 200
    rig.wait(20)
    assert rig.hp("도윤") == 180


def test_a_move_written_before_its_judgement_was_up_waits_and_does_not_count(rig):
    rig.duel()
    rig.platform.faults["send"].append(limited(rig, 30))
    rig.move("harin", "[공격포기]")
    assert rig.move("doyun", "[방어포기]") == []
    assert "먼저 쓴 글" in rig.wait(30)[-1].text
    assert (rig.battle["turn"], rig.battle["waiting_for"]) == (1, ["도윤"])


def test_a_newcomer_may_reply_to_a_post_whose_receipt_was_lost(rig):
    rig.platform.faults["send"].append(AfterSaving(Unsure("502")))
    rig.platform.faults["find"].extend([Unavailable("끊김")] * 2)
    (lobby,) = rig.say("harin", "[쥐잡기]")
    rig.say("doyun", "[쥐잡기]")
    rig.say("mina", "[참가/도발]", parent=lobby.id)
    rig.wait(15)
    assert "mina" in rig.referee.state(rig.platform.clock)["hunts"][0]["players"]
