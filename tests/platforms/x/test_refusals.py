"""X's 403s, of which only some are about the request."""

import pytest

from josagye.platforms.base import RateLimited, Rejected, Unavailable
from tests.standins.x_bot import adapter, connected, letter, read
from tests.standins.x_http import Response

PASSING = [
    Response(403, b"<html>Attention Required!</html>"),
    Response(403, {"detail": "Authenticating with Unknown is forbidden for this endpoint."}),
]


def test_the_spending_limit_is_waited_out_by_everything(x, bot):
    x.dm("harin", "[상태]")
    x.under_spending_limit = False
    for action in (
        adapter(x).connect,
        lambda: read(bot, "dms"),
        lambda: bot.send(letter(x, "판정")),
        lambda: bot.send(letter(x, "답", "harin", visibility="direct")),
    ):
        with pytest.raises(RateLimited, match="지출 한도"):
            action()


def test_what_came_during_the_spending_limit_is_answered_once_it_is_raised(x, community):
    bot = community()
    x.under_spending_limit = False
    roll = x.write("harin", "[D1]")
    x.dm("doyun", "[상태]")
    bot.wait(1800, step=100)
    x.under_spending_limit = True
    bot.wait(300)
    assert [post.parent for post in x.bot_posts()] == [roll.id]
    assert any("200" in dm.text for dm in x.dms_to("doyun"))


@pytest.mark.parametrize("refusal", PASSING)
def test_a_passing_403_neither_stops_the_bot_nor_closes_the_dms(x, bot, refusal):
    x.dm("harin", "[스킬]")
    x.fail("me", refusal)
    with pytest.raises(Unavailable):
        adapter(x).connect()
    x.fail("dm_events", refusal)
    assert [post.text for post in read(connected(x), "dms").posts] == ["[스킬]"]
    x.fail("dm_events", refusal)
    with pytest.raises(Unavailable):
        read(bot, "dms")


@pytest.mark.parametrize("refusal", PASSING)
def test_a_post_that_meets_a_passing_403_goes_up_after_all(x, community, refusal):
    bot = community()
    for _ in range(3):
        x.fail("create", refusal)
    roll = x.write("harin", "[D1]")
    bot.wait(90)
    assert [post.parent for post in x.bot_posts()] == [roll.id]


def test_a_post_that_a_firewall_bars_for_good_fails_after_a_few_tries(x, bot):
    bot._api.clock.local = x.now
    post = letter(x, "판정")
    for _ in range(20):
        x.fail("create", PASSING[0])
    with pytest.raises(Rejected, match="403"):
        for _ in range(100):
            try:
                bot.send(post)
            except Unavailable:
                x.skip(3)
    assert x.count("create") == 6


@pytest.mark.parametrize(("endpoint", "visibility"), [("create", "unlisted"), ("send_dm", "direct")])
def test_a_refusal_carries_xs_reason_and_nothing_of_the_post(x, bot, endpoint, visibility):
    for _ in range(2):
        x.fail(endpoint, Response(403, {"detail": "This looks automated: 보호막"}))
    with pytest.raises(Rejected, match="This looks automated: …"):
        bot.send(letter(x, "보호막 40", "harin", visibility=visibility))


@pytest.mark.parametrize(("locked", "reach"), [({"harin"}, "followers"), ({"harin", "josagye"}, "public")])
def test_a_locked_account_is_in_the_open_where_the_bot_is_locked_too(x, locked, reach):
    x.protected |= locked
    x.write("harin", "[2D6]")
    assert [post.reach for post in read(connected(x)).posts] == [reach]
