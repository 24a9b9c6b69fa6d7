"""A player is one player in every game, whatever becomes of their account."""

import pytest

from tests.support.club import dm_text

# Everyone has 12 in everything; the rat is slow and has 12 HP.
START = "dice 6 6 6 6 6 6 6 6  1 1 1 1 1 1 2 2\nharin: [시작]"
OPEN = "{0}: [쥐잡기]\n{0}: [참가/심안]"


def hunt(community):
    return community.state["hunts"][0]


@pytest.mark.parametrize("as_guest", [False, True], ids=["as a character", "under the account's id"])
def test_a_hunt_follows_its_hunter_to_a_new_account(club, as_guest):
    community = club(roster=["하린,other,기사단,5,3,2"] if as_guest else [])
    community.do(f"{OPEN.format('harin')}\n{START}\ngm dm: [계정이전/하린/harin]")
    community.do("gm dm: [계정이전/하린/harin_new]")
    assert hunt(community)["waiting_for"] == ["harin_new"]

    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        tip = context.tx.outbox.tip("hunt-1").post_id
    community.sandbox.platform.write("harin", "[넘기기]", parent=tip)
    community.do("wait 1")
    assert hunt(community)["round"] == 1
    assert "harin_new" in community.do("harin_new: [넘기기]")[-1].to
    assert hunt(community)["round"] == 2

    community.do(OPEN.format("harin"))  # whoever has the old account is somebody else
    assert list(community.state["hunts"][1]["players"]) == ["harin"]
    assert "hunt-1" in dm_text(community.do("gm dm: [되돌리기/하린]"), "gm")


def test_a_guest_who_gets_a_character_is_not_in_two_hunts(club):
    community = club()
    community.do(f"{OPEN.format('ian')}\ngm dm: [캐릭터추가/이안/ian/기사단/4/3/3]\nmina: [쥐잡기]")
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        tip = context.tx.outbox.tip("hunt-2").post_id
    community.sandbox.platform.write("ian", "[참가/도발]", parent=tip)
    community.do("wait 1")
    assert [list(each["players"]) for each in community.state["hunts"]] == [["ian"], []]


def test_no_character_is_deleted_from_under_a_hunt(club):
    community = club()
    added = dm_text(community.do("gm dm: [캐릭터추가/이안/ian/기사단/4/3/3]"), "gm")
    revert = f"gm dm: [실행취소/{added.rpartition('기록 ')[2].rstrip('번)')}]"
    community.do(f"{OPEN.format('ian')}\n{revert}")
    assert "이안" in community.state["characters"]
    community.do(f"gm dm: [해산/이안]\n{revert}")
    assert "이안" not in community.state["characters"]
    assert hunt(community)["master"] == "ian"
