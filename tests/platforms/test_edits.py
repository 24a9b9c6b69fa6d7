"""A post that is first read after an edit dates from the edit."""

from datetime import timedelta

from josagye.platforms.x import shapes
from tests.standins.mastodon import MastodonServer
from tests.standins.mastodon_bot import Community
from tests.standins.x import XStandIn
from tests.standins.x_bot import connected, read

SCHEDULE = '[schedule]\nfirst_day = 2027-01-04\nmap = "21:00"\nbracket = "21:01"\nbattles = "21:02"'


def test_an_old_dm_edited_into_a_lineup_after_the_deadline_is_late():
    with MastodonServer(limited=False) as server, Community(server, SCHEDULE) as community:
        spare = server.write("harin", "메모", "direct")
        server.dm("doyun", "[배치/1 도윤]")
        community.pass_time(70)  # the bot is away over the deadline
        server.edit(spare, "@bot [배치/2 하린]")
        community.wait(100, step=20)
        assert [cell["winner"] for cell in community.state["map"][:2]] == ["마법사단", None]


def test_on_x_an_edit_dates_from_its_own_id():
    with XStandIn() as x:
        bot, first = connected(x), x.publish("harin", "메모")
        x.skip(600)
        edit = x.edit(first, "[배치/2 하린]")
        (post,) = read(bot).posts
    with_the_first_date = {
        "id": edit.id,
        "created_at": shapes.timestamp(first.at),
        "edit_history_tweet_ids": edit.versions,
    }
    assert post.id == first.id
    for date in (post.at, shapes.date_of(with_the_first_date)):
        assert abs(date - edit.at) < timedelta(seconds=1)
