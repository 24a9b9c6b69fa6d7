"""No die before its commitment is up, whatever becomes of the post that holds it."""

import re

import pytest

from josagye.platforms.base import Rejected, Undecided, Unsure
from josagye.reports.logs import season_log
from josagye.reports.verify import verify_log
from tests.worker.rig import AfterSaving


def stuck_number(rig):
    return re.findall(r"\[재전송/(\d+)\]", rig.told("gm"))[-1]


def open_duel(rig, fault):
    """The fault meets the duel's first post, and none of the DMs beside it."""
    send = rig.platform.send

    def faulty_once(post):
        if post.visibility != "direct":
            rig.platform.send = send
            rig.platform.faults["send"].append(fault)
        return send(post)

    rig.platform.send = faulty_once
    rig.platform.faults["find"].append(Undecided("찾을 수 없음"))
    rig.dm("gm", "[전투/하린/도윤]")


def findings(rig):
    with rig.referee.context(rig.platform.clock, write=False) as context:
        return verify_log(season_log(context))


def finish(rig):
    assert rig.battle["turn"] == 1
    rig.dm("gm", "[몰수/도윤]")
    assert findings(rig).passed


def test_an_operator_moves_after_the_opening_post_failed(rig):
    open_duel(rig, Rejected("막힘"))
    rig.dm("gm", "[대리/하린/선공] [대리/도윤/선공]")
    assert "주사위를 굴리지 않았습니다" in rig.told("gm")
    assert rig.battle["turn"] == 0
    rig.dm("gm", "[대리/도윤/선공]")
    finish(rig)


def test_no_die_in_the_same_breath_as_the_opening(rig):
    rig.dm("gm", "[전투/하린/도윤] [대리/하린/선공] [대리/도윤/선공]")
    assert rig.battle["waiting_for"] == ["도윤"]


@pytest.mark.parametrize("fault", [Rejected("막힘"), AfterSaving(Unsure("502"))], ids=repr)
def test_a_seal_that_is_given_up_is_posted_again(rig, fault):
    open_duel(rig, fault)
    rig.dm("gm", f"[전송포기/{stuck_number(rig)}]")
    rig.move("harin", "[선공]")
    rig.move("doyun", "[선공]")
    finish(rig)


def test_a_secret_that_is_given_up_is_posted_again(rig):
    rig.dm("gm", "[전투/하린/도윤]")
    rig.move("harin", "[선공]")
    rig.move("doyun", "[선공]")
    rig.platform.faults["send"].append(Rejected("막힘"))
    rig.move("harin", "[공격포기]")
    rig.dm("gm", "[전송포기/전부] [대리/도윤/방어포기]")
    rig.platform.faults["send"].append(Rejected("막힘"))
    rig.move("doyun", "[도주]")
    assert any("열쇠" in post.text for post in rig.dm("gm", "[전송포기/전부]"))
    assert findings(rig).passed


@pytest.mark.parametrize("spelling", ["[전송확인/{}/{}]", "[전송확인/{}] {}"])
def test_a_post_in_doubt_is_marked_as_up_and_its_replies_count(rig, spelling):
    open_duel(rig, AfterSaving(Unsure("502")))
    (opening,) = (post for post in rig.posts if not post.direct)
    rig.say("harin", "[선공]", parent=opening.id)
    for wrong in ("https://example.org/@bot", rig.latest.url):
        rig.dm("gm", spelling.format(stuck_number(rig), wrong))
    assert rig.battle["waiting_for"] == ["하린", "도윤"]

    rig.dm("gm", spelling.format(stuck_number(rig), opening.url))
    rig.say("doyun", "[선공]", parent=opening.id)
    finish(rig)
    assert sum("봉인" in post.text for post in rig.posts) == 1
