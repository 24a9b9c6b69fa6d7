from dataclasses import replace
from datetime import timedelta

import pytest

from josagye.platforms.base import Feed, RateLimited, Unauthorized, Unavailable
from josagye.referee.terminal import local_post, submit
from tests.worker.rig import START

SLOW_DMS = (Feed("mentions"), Feed("dms", min_interval=90))


def test_a_post_delivered_again_or_edited_is_handled_once_as_first_read(rig):
    rig.say("kim", "[D50]")
    rig.platform.deliver(replace(rig.platform.arrivals[-1][2], text="[D100]"))
    rig.wait(10)
    rig.restart()
    assert [post.text.split()[0] for post in rig.posts] == ["1D50"]


def test_only_mentions_from_before_the_very_first_start_are_ignored(rig):
    assert rig.say("kim", "[D50]", at=START - timedelta(seconds=1)) == []
    asked = [rig.platform.mention(f"user{n}", "[D50]").id for n in range(120)]
    assert [post.parent for post in rig.restart(away=86_400)] == asked


def test_the_first_answers_to_a_backlog_do_not_wait_for_the_last(rig):
    for n in range(100):
        rig.platform.mention(f"user{n}", "[D50]")
    rig.worker.read_soon()
    while not rig.posts:
        rig.worker.turn()
    with rig.referee.store.transaction() as tx:
        assert list(tx.inbox.waiting())


@pytest.mark.parametrize("fault", [Unavailable("서버 점검"), KeyError("a bug in the adapter")], ids=repr)
def test_a_failed_read_is_made_good_by_the_next(rig, fault):
    rig.platform.faults["read"].append(fault)
    assert rig.say("kim", "[D50]") == []
    assert len(rig.wait(5)) == 1


def test_a_stream_cannot_make_it_read_past_the_limit(rig):
    rig.platform.faults["read"].append(RateLimited("한도", START + timedelta(seconds=60)))
    assert rig.say("kim", "[D50]") == rig.say("lee", "[D50]") == rig.wait(57) == []
    assert len(rig.wait(1)) == 2


def test_a_revoked_token_stops_the_worker(rig):
    rig.platform.faults["read"].append(Unauthorized("토큰"))
    with pytest.raises(Unauthorized):
        rig.wait(5)


def test_operators_see_one_feed_fail_while_the_other_works(rigged):
    rig = rigged(feeds=SLOW_DMS)
    rig.wait(89)
    rig.platform.faults["read"].extend([None, Unavailable("DM을 읽을 권한이 없습니다")])
    rig.wait(20)
    assert "권한이 없습니다" in submit(rig.referee, local_post("[현황]", at=rig.platform.clock)).text


def test_a_standing_warning_reaches_the_operators_once(rig):
    read = rig.platform.read
    rig.platform.read = lambda *args: replace(read(*args), warning="멘션이 너무 많습니다")
    assert [(post.to, post.text) for post in rig.wait(30)] == [(("gm",), "멘션이 너무 많습니다")]


@pytest.mark.parametrize("same_second", [False, True])
def test_where_dms_are_slow_dice_come_at_once_and_a_declaration_waits_for_them(rigged, same_second):
    rig = rigged(feeds=SLOW_DMS)
    rig.duel(pause=90)
    assert len(rig.move("harin", "[D50]")) == 1
    rig.dm("harin", "[고정피해]")  # only before declaring
    rig.platform.clock -= timedelta(seconds=same_second)
    assert rig.move("harin", "[공격]") == []
    assert len(rig.say("kim", "[D50]")) == 1
    rig.wait(90)
    assert (rig.hp("하린"), rig.hp("도윤")) == (190, 180)
    assert rig.battle["waiting_for"] == ["도윤"]


@pytest.mark.parametrize(("written_after", "hp"), [(59, 200), (61, 180)])
def test_a_window_closes_only_once_slow_dms_are_read_past_it(rigged, written_after, hp):
    rig = rigged(feeds=SLOW_DMS)
    rig.duel(pause=90)
    rig.exchange(pause=90)
    opened = rig.posts[-1].at
    rig.dm("doyun", "[주사위교환]", at=opened + timedelta(seconds=written_after))
    assert rig.battle["turn"] == 1
    rig.wait(90)
    assert (rig.battle["turn"], rig.hp("도윤")) == (2, hp)


def test_a_lineup_written_before_the_deadline_counts_though_read_after_it(rigged):
    schedule = '[schedule]\nfirst_day = 2027-01-04\nmap = "21:00"\nbracket = "21:01"\nbattles = "21:02"'
    rig = rigged(schedule, feeds=SLOW_DMS)
    rig.wait(55)
    rig.dm("harin", "[배치/1 하린]")
    assert rig.wait(30) == []
    rig.wait(100)
    assert rig.referee.state(rig.platform.clock)["map"][0]["winner"] == "기사단"


def test_a_skill_that_shows_up_late_but_within_the_grace_counts(rigged):
    rig = rigged(feeds=(Feed("mentions", grace=10),))
    rig.duel()
    rig.exchange()
    rig.wait(58)
    rig.dm("doyun", "[주사위교환]", late=9)
    rig.wait(20)
    assert (rig.battle["turn"], rig.hp("도윤")) == (2, 200)


@pytest.mark.parametrize("cause", ["the bot", "the server"])
def test_an_outage_reopens_the_window_that_it_cut_short(rig, cause):
    rig.duel()
    rig.exchange()
    if cause == "the bot":
        rig.restart(away=300)
    else:
        rig.platform.faults["read"].extend([Unavailable("점검")] * 10)
        while "다시 셉니다" not in rig.posts[-1].text and rig.hp("도윤") == 200:
            rig.wait(5)
    assert "다시 셉니다" in rig.posts[-1].text
    assert rig.wait(59) == []
    rig.wait(6)
    assert rig.hp("도윤") == 180


def test_a_quick_restart_is_no_outage(rig):
    rig.duel()
    rig.exchange()
    assert rig.restart(away=10) == []
    rig.wait(55)
    assert rig.hp("도윤") == 180


def test_a_post_dated_far_ahead_does_not_stall_its_game(rigged):
    rig = rigged(feeds=SLOW_DMS)
    rig.duel(pause=90)
    rig.move("harin", "[공격포기]", at=START + timedelta(days=365))
    rig.wait(90)
    assert rig.battle["waiting_for"] == ["도윤"]


@pytest.mark.parametrize("dm_at", [None, 30, 61])
def test_a_window_closes_at_the_same_moment_whatever_dms_wake_the_poller(rigged, dm_at):
    rig = rigged("[worker]\npoll_seconds = 25", feeds=(Feed("mentions", grace=2),))
    rig.duel()
    rig.exchange()
    opened = rig.posts[-1].at
    if dm_at:
        rig.wait(dm_at - 1)
        rig.dm("seoa", "[상태]")
    (judgement,) = rig.wait(90)
    assert judgement.at - opened == timedelta(seconds=62)
