import pytest

# Harin is to move in both: in the hunt by an agility of 12, in the duel by a die of 40.
BOTH = """\
harin: [쥐잡기]
harin: [참가/심안]
dice 1 1 6 6 1 1 6 6 1 1 1 1 1 1 6 6
harin: [시작]
gm dm: [전투/하린/도윤]
dice 40 12
harin: [선공]
doyun: [선공]"""


@pytest.mark.parametrize(
    ("text", "duel_waits_for", "hunt_round"), [("[D50] [공격]", "도윤", 1), ("[넘기기]", "하린", 2)]
)
def test_a_mention_goes_to_the_game_whose_commands_it_holds(club, text, duel_waits_for, hunt_round):
    community = club()
    community.do(f"{BOTH}\nharin: {text}")
    assert community.state["battles"][0]["waiting_for"] == [duel_waits_for]
    assert community.state["hunts"][0]["round"] == hunt_round


def test_deleting_a_post_hides_no_later_one_from_the_output(club):
    community = club()
    [answer] = community.do("harin: [D6]")
    community.sandbox.platform.delete(answer.id)
    community.sandbox.platform.delete(answer.parent)
    assert len(community.do("harin: [D6]")) == 1
