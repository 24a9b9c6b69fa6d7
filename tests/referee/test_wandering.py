"""Whatever players and operators send, a correction hits its mark and can be taken back, and the day ends."""

import re
from copy import deepcopy

import pytest

from josagye.features.sauvemoi.records import DAYS
from josagye.reports.logs import season_log
from josagye.reports.verify import verify_log
from tests.referee.wanderer import FACTIONS, HANDLES, Wanderer
from tests.referee.witness import Witness

CORRECTIONS = ("되돌리기", "재판정", "수정", "대타", "몰수", "전투취소", "대리")
# Whatever the seed, there is an older duel for a stray undo to hit.
OLDER_DUEL_THEN_AN_ACT = (
    "gm dm: [전투/하린/도윤] [몰수/도윤]",
    "gm dm: [되돌리기/도윤]",
    "gm dm: [몰수/도윤]",
    "harin dm: [배치/1 하린]",
    "gm dm: [되돌리기/하린]",
)


def send(witness, script):
    """Returns the journal number that the operator was given, if any."""
    answer = witness.do(script)
    assert "내부 오류" not in answer, script
    return next(iter(re.findall(r"\(기록 (\d+)번\)", answer)), None)


def finish_duels(witness):
    while running := [battle for battle in witness.community.state["battles"] if not battle["ended"]]:
        assert send(witness, f"gm dm: [몰수/{running[0]['fighters'][0]}]")


@pytest.mark.parametrize("seed", range(4))
def test_a_random_night(club, seed):
    wanderer = Wanderer(club, seed)
    community, chance, taken_back = wanderer.club, wanderer.chance, 0
    witness = Witness(community)
    for line in OLDER_DUEL_THEN_AN_ACT:
        send(witness, line)
    for faction, members in FACTIONS.items():
        send(witness, f"{HANDLES[min(members)]} dm: [배치/{wanderer.lineup(faction)}]")
    for _ in range(6):
        send(witness, f"{chance.choice(list(HANDLES.values()))} dm: [스탯/4/4/2]")
        send(witness, f"gm dm: [되돌리기/{chance.choice(list(HANDLES))}/더]")
    send(witness, "clock 2027-01-04 21:00")
    for _ in range(150):
        if chance.random() < 0.5:
            send(witness, wanderer.players_line())
            continue
        order, before, acts = wanderer.order(), community.state, deepcopy(witness.acts)
        number = send(witness, f"gm dm: [{order}]")
        if number and order.startswith(CORRECTIONS) and community.state != before and chance.random() < 0.6:
            assert send(witness, f"gm dm: [실행취소/{number}]"), order
            after, witness.acts = community.state, acts
            assert (after["characters"], after["hunts"]) == (before["characters"], before["hunts"]), order
            assert after["battles"][: len(before["battles"])] == before["battles"], order
            taken_back += 1
    assert taken_back
    assert {("되돌리기", None), ("되돌리기", "duel")} <= witness.checked

    send(witness, "gm dm: [재개]")
    last_day = community.sandbox.now.date()
    for _ in range(4):
        send(witness, "wait 43200")
        finish_duels(witness)
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        assert [day.date for day in context.records.live(DAYS).values() if day.date <= last_day] == []
        assert verify_log(season_log(context)).faults == []
