"""A database of release 0.2, taken in the middle of a raid, opens whole and plays on.

It is round 2. 하린 (힘 5) and 서아 (힘 4) have 26 of 30 체력 and 20 coins each. The dragon has 30 left.
It burns both for 4 a round, and loses 2 to poison at the end of this round and the next. 하린 has
declared her one potion (10 체력) on 서아, who has until 21:20. An attack does 힘 + 1D6; a win pays 30.

Outside the raid 도윤 began with 20 coins. He has taken today's 5 for attendance, bought one of the
shop's two potions for 8, found the only key in 창고, and been granted 100 by command 6.
The schedule has posted its row for 21:01, and one is left for 21:10.
"""

from datetime import datetime, timedelta

import pytest

from josagye.referee.sequencer import Sequencer
from josagye.referee.terminal import local_post, submit
from tests.store.released import check_whole, opened, say

NOW = datetime.fromisoformat("2027-01-04T21:02:00+09:00")


@pytest.fixture
def referee(database):
    with opened("0.2-raid", database, {"operators": ["gm"], "games": []}, NOW, dice=[6, 6, 6]) as referee:
        yield referee


def test_it_opens_whole(referee):
    check_whole(referee, "0.2-raid", NOW)


def test_the_raid_is_won_and_pays(referee):
    say(referee, "[대리/서아/공격]", NOW)
    dragon = referee.state(NOW)["fights"][0]["fighters"]["용"]
    assert dragon["stats"]["체력"] == 30 - (4 + 6) - 2

    say(referee, "[대리/하린/공격]", NOW)
    say(referee, "[대리/서아/공격]", NOW)
    harin, seoa = (referee.state(NOW)["characters"][name] for name in ("하린", "서아"))
    assert (harin["stats"]["체력"], harin["money"], harin["items"]) == (26 - 4, 20 + 30, {})
    assert (seoa["stats"]["체력"], seoa["money"]) == (30 - 4, 20 + 30)


def test_the_grant_is_taken_back(referee):
    say(referee, "[실행취소/6]", NOW)
    assert referee.state(NOW)["characters"]["도윤"]["money"] == 20 + 5 - 8


def test_limits_remember_what_was_used(referee):
    def answer(command):
        return submit(referee, local_post(f"[대리/도윤/{command}]", at=NOW)).text

    assert "하루에 1번까지" in answer("출석")
    assert "비어 있습니다" in answer("조사/상자")
    assert "구매했습니다" in answer("구매/물약")
    assert "품절" in answer("구매/물약")
    doyun = referee.state(NOW)["characters"]["도윤"]
    assert (doyun["money"], doyun["items"]) == (20 + 5 - 8 + 100 - 8, {"물약": 2, "열쇠": 1})


def test_the_schedule_and_the_raids_timer_run_on(referee):
    later = NOW + timedelta(minutes=9)
    Sequencer(referee).run(later, {})
    with referee.context(later, write=False) as context:
        scheduled, warning = (post.text for post in context.tx.outbox.unsent())
    assert scheduled == "곧 문을 닫습니다."
    assert "10분 남았습니다" in warning
