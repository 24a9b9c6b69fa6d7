"""The commands that operators gave to release 0.1 can still be taken back, on either database.

`formats/0.1-commands.sql` holds a running duel (하린 has attacked 도윤 for 25 + 20), a running hunt
(서아 is to move) and the commands listed below. The JSON beside it is the state that 0.1 printed.
"""

from datetime import datetime

import pytest

from tests.store.released import check_whole, opened, say

NOW = datetime.fromisoformat("2027-01-04T21:01:00+09:00")
SETTINGS = {
    "operators": ["gm"],
    "schedule": {"first_day": "2027-01-04", "last_day": "2027-01-08"},
    "homework": {"first_day": "2027-01-04", "last_day": "2027-01-05"},
    "duel": {"reaction_seconds": 0},
}
COMMANDS = {
    8: "a roster that changed 시온 from 4/3/3 to 6/2/2",
    9: "[수정/나래/체력/120]",
    10: "[수정/나래/스킬/정찰]",
    11: "[수정/유리/이름/유리아]",
    12: "[계정이전/유리아/yuria]",
    13: "[캐릭터추가/이안/ian/기사단/4/3/3/반사]",
    14: "[캐릭터퇴장/시온]",
    15: "[전리품/기사단/소모품/+2]",
    16: "[과제인정/나래]",
    17: "[휴전일/2027-01-06]",
    18: "[공지예약/23:00/오늘도 수고하셨습니다]",
    27: "[대리/하린/공격]",
}


@pytest.fixture
def referee(database):
    with opened("0.1-commands", database, SETTINGS, NOW) as referee:
        yield referee


def test_it_opens_whole(referee):
    check_whole(referee, "0.1-commands", NOW)


def test_both_games_play_on(referee):
    say(referee, "[대리/도윤/방어포기]", NOW)
    say(referee, "[대리/서아/심안]", NOW)
    state = referee.state(NOW)
    assert state["characters"]["도윤"]["hp"] == 200 - (25 + 20)
    assert state["hunts"][0]["round"] == 2 or state["hunts"][0]["result"] == "won"


def test_every_command_is_taken_back(referee):
    for number in COMMANDS:  # oldest first, so that each must leave the later ones standing
        say(referee, f"[실행취소/{number}]", NOW)
    state = referee.state(NOW)
    assert list(state["characters"]) == ["하린", "서아", "도윤", "나래", "시온", "유리"]
    narae, sion, yuri = (state["characters"][name] for name in ("나래", "시온", "유리"))
    assert (narae["hp"], narae["skill"], narae["homework"]) == (200, None, 0)
    assert (sion["strength"], sion["judgement"], sion["accuracy"], sion["retired"]) == (4, 3, 3, False)
    assert yuri["account"] == "yuri"
    assert state["loot"] == {}
    assert state["battles"][0]["waiting_for"] == ["하린"]
