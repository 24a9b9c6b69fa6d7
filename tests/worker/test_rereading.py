"""GoToSocial makes no notification of a post below a deleted one, or of one made as it stops."""

import pytest

from tests.standins.mastodon import STOCK, VARIANTS, MastodonServer
from tests.standins.mastodon_bot import Community


@pytest.fixture
def community(request):
    variant = getattr(request, "param", VARIANTS["gotosocial"])
    with MastodonServer(variant, limited=False) as server, Community(server) as community:
        yield community


def tip(server):
    return [post for post in server.bot_posts if not post.direct][-1]


def move(community, handle, text, wait=5):
    post = community.server.mention(handle, text, parent=tip(community.server).id)
    community.wait(wait)
    return post


def open_duel(community):
    community.server.dm("gm", "[전투/하린/도윤]")
    community.wait(5)
    community.chance.queue.extend([40, 10])
    return tip(community.server)


def test_a_duel_goes_on_below_a_deleted_move_and_returns_to_where_players_hear_of_it(community):
    server, opening = community.server, open_duel(community)
    server.delete(move(community, "harin", "[선공]"))
    unheard = move(community, "doyun", "[선공]", wait=30)
    assert not unheard.notified
    assert community.state["battles"][0]["waiting_for"] == ["하린"]
    assert (tip(server).parent, tip(server).notified) == (opening.id, True)
    die = move(community, "harin", "[D50]")
    assert (die.notified, tip(server).parent) == (True, die.id)


def test_the_bots_own_next_post_leaves_a_thread_that_is_cut(community):
    server, opening = community.server, open_duel(community)
    server.delete(move(community, "harin", "[선공]"))
    server.dm("gm", "[대리/도윤/선공]")
    community.wait(5)
    assert (tip(server).parent, tip(server).notified) == (opening.id, True)


def test_a_reply_to_the_answer_to_a_deleted_dm_is_answered_once_and_in_private(community):
    server = community.server
    first = server.dm("harin", "[상태]")
    community.wait(5)
    server.delete(first)
    community.wait(600, step=60)
    server.dm("harin", "[2D6]", parent=server.bot_posts[-1].id)
    community.wait(300, step=20)
    _, answer = server.bot_posts
    assert (answer.direct, answer.to, answer.notified) == (True, ("harin",), True)
    assert "2D6" in answer.text


def test_a_move_made_as_the_server_stops_is_found_and_talk_that_leaves_the_bot_out_is_not(community):
    server, opening = community.server, open_duel(community)
    server.write("doyun", "[선공]", parent=opening.id)
    lost = server.mention("harin", "[선공]", parent=opening.id, late=True)
    community.wait(30)
    assert tip(server).parent == lost.id
    assert community.state["battles"][0]["waiting_for"] == ["도윤"]


def test_an_answer_stays_under_a_post_whose_parent_is_only_hidden(community):
    server = community.server
    roll = server.mention("harin", "[D50]", parent=server.write("doyun", "장면", "private").id)
    community.wait(5)
    assert tip(server).parent == roll.id


def test_a_crowd_neither_spends_the_read_limit_nor_keeps_a_duel_waiting(community):
    server = community.server
    open_duel(community)
    server.delete(move(community, "harin", "[선공]"))
    below = tip(server)
    for number in range(30):
        server.mention(f"fan{number}", "[D50]")
    community.wait(30)
    server.requests.clear()
    community.wait(60, step=1)
    assert 0 < len(server.requests_to("context")) <= 15
    community.chance.queue.extend([40, 10])
    server.mention("doyun", "[선공]", parent=below.id)
    community.wait(40, step=2)
    assert community.state["battles"][0]["waiting_for"] == ["하린"]


@pytest.mark.parametrize("community", [STOCK], indirect=True)
def test_mastodon_is_spared_the_reads_and_a_deleted_tip_costs_only_itself(community):
    server, opening = community.server, open_duel(community)
    move(community, "harin", "[선공]")
    server.delete(tip(server))
    server.dm("gm", "[대리/도윤/선공]")
    community.wait(60)
    assert tip(server).parent == opening.id
    assert server.requests_to("context") == []
