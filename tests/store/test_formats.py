"""A database of release 0.1 opens whole, and play goes on from it.

It holds this night. Every total is 25 + die. In turn 1 of cell 1, 하린 (shield 40) has attacked with
a 10 and 도윤 has countered with a 40; the window is open, and 하린 has sent 주사위교환. 서아 has taken cell 2
unopposed. mina is about to move in a hunt against a rat of 6 HP. The last order set 나래's HP to 120.
"""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from josagye.dice.sources import SeededChance
from josagye.referee.referee import Referee
from josagye.referee.sequencer import Sequencer
from josagye.referee.terminal import local_post, submit
from josagye.store.database import Store
from josagye.wiring import configure

AFTER_THE_WINDOW = datetime.fromisoformat("2027-01-04T21:02:00+09:00")
LAST_ORDER = 28


def test_play_goes_on():
    dump = Path(__file__).with_name("formats") / "0.1.sql"
    with closing(sqlite3.connect("old.db")) as old:
        old.executescript(dump.read_text("utf-8"))
    with Store("sqlite:///old.db") as store:
        chance = SeededChance(0)
        chance.queue.extend([2, 3])  # mina's blow, of which the rat's defence takes 2
        referee = Referee(store, configure({"operators": ["gm"]}), chance)
        Sequencer(referee).run(AFTER_THE_WINDOW, {})
        for order in (f"[실행취소/{LAST_ORDER}]", "[몰수/도윤]", "[대리/mina/스킬]"):
            assert not submit(referee, local_post(order, at=AFTER_THE_WINDOW)).refused
        Sequencer(referee).run(AFTER_THE_WINDOW, {})
        state = referee.state(AFTER_THE_WINDOW)

    harin, doyun, narae = (state["characters"][name] for name in ("하린", "도윤", "나래"))
    assert (harin["hp"], harin["shield"], harin["homework"]) == (200, 40 - (25 + 10), 1)
    assert (doyun["hp"], narae["hp"]) == (200 - (25 + 40), 200)
    assert [cell["winner"] for cell in state["map"]] == ["기사단", "기사단"]
    assert state["loot"]["마법사단"] == {"소모품": 2}
    assert state["hunts"][0]["boss"]["hp"] == 6 - (2 + 3 - 2)
