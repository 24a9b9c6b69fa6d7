from datetime import timedelta

import pytest

from josagye.platforms.base import RateLimited, Rejected, Unavailable, Undecided, Unsure
from josagye.platforms.x.api import Answer, Api
from josagye.platforms.x.dm_feed import READS_A_WINDOW
from josagye.settings import Environment
from tests.standins.x import DOCUMENTED_LIMITS
from tests.standins.x_bot import connected, letter, read
from tests.standins.x_http import HANG_UP, KEYS, Response


def dm(x, text, handle="harin", **fields):
    return letter(x, text, handle, visibility="direct", **fields)


def test_a_group_is_not_private_and_its_answer_goes_to_the_author_alone(x, bot):
    message = x.dm("harin", "[상태]", to=("josagye", "doyun"))
    (post,) = read(bot, "dms").posts
    assert post.reach == "group"
    assert post.id != message.id
    bot.send(dm(x, "체력 120", reply_to=post.id))
    assert (len(x.dms_to("harin")), x.dms_to("doyun")) == (1, [])


def test_a_quiet_read_is_one_small_page_and_a_backlog_is_drained(x, bot):
    for number in range(150):
        x.dm("harin", str(number))
    first = read(bot, "dms")
    assert [post.text for post in first.posts] == [str(number) for number in range(150)]
    x.requests.clear()
    x.dm("doyun", "[스킬]")
    assert read(bot, "dms", first.cursor).posts[-1].text == "[스킬]"
    assert [request.query["max_results"] for _, request in x.requests] == ["20"]


def test_a_backlog_that_the_limit_could_never_drain_is_cut_with_a_warning(x, bot):
    x.limits = DOCUMENTED_LIMITS
    for number in range(2000):
        x.dm("harin", str(number))
    batch = read(bot, "dms")
    assert (len(batch.posts), batch.posts[-1].text) == (920, "1999")
    assert "920" in batch.warning


def test_an_hour_of_reads_stays_inside_the_documented_limit(x, bot):
    x.limits = DOCUMENTED_LIMITS
    end, rests = x.now() + timedelta(hours=1), []
    while x.now() < end:
        rests.append((read(bot, "dms").rest_until - x.now()).total_seconds())
        x.skip(rests[-1])
    assert x.refusals == []
    assert max(rests) < 95


def test_an_emulator_that_states_no_limit_is_unpaced_until_it_shows_one(x, bot):
    x.states_limits = False
    assert [read(bot, feed).rest_until for feed in ("mentions", "dms")] == [None, None]
    x.fail("dm_events", Response(429, {}))
    with pytest.raises(RateLimited):
        read(bot, "dms")
    before = bot.now()
    assert read(bot, "dms").rest_until >= before + timedelta(seconds=90)


def test_x_itself_is_held_to_the_documented_limit_even_without_headers(x):
    api = Api(Environment(**{name.lower(): value for name, value in KEYS.items()}))  # makes no request
    now = x.now()
    assert api.rest_after(Answer({}, {}), now, READS_A_WINDOW) == now + timedelta(seconds=90)


def test_a_generous_limit_costs_no_wait(bot):
    assert read(bot, "dms").rest_until < bot.now() + timedelta(seconds=1)


@pytest.mark.parametrize(("status", "texts"), [(503, ["[스킬]"]), (401, []), (403, []), (404, [])])
def test_dms_are_not_read_without_access_but_passing_trouble_keeps_them(x, status, texts):
    x.dm("harin", "[스킬]")
    x.fail("dm_events", Response(status, {}))
    assert [post.text for post in read(connected(x), "dms").posts] == texts


def test_a_feed_that_closes_reads_as_empty_and_warns_once(x, bot):
    x.access = "read-write"
    x.dm("harin", "[스킬]")
    first = read(bot, "dms", "5")
    second = read(bot, "dms", first.cursor)
    assert [(batch.posts, bool(batch.warning)) for batch in (first, second)] == [([], True), ([], False)]


@pytest.mark.parametrize("ever_read", [True, False])
def test_stale_dms_from_a_time_without_access_are_never_acted_on(x, bot, ever_read):
    x.access, access = "read-write", x.access
    cursor = read(bot, "dms").cursor if ever_read else None
    x.dm("harin", "[스킬]")
    x.skip(700)
    x.dm("doyun", "[상태]")
    x.access = access
    restarted = connected(x)
    first = read(restarted, "dms", cursor)
    second = read(restarted, "dms", first.cursor)
    assert [post.text for post in (*first.posts, *second.posts)] == ["[상태]", "[상태]"]
    assert ("1개" in first.warning, second.warning) == (True, "")


def test_dms_sent_while_the_bot_was_off_all_count(x, bot):
    cursor = read(bot, "dms").cursor
    x.dm("harin", "[배치/1 하린]")
    x.skip(7200)
    assert [post.text for post in read(connected(x), "dms", cursor).posts] == ["[배치/1 하린]"]


@pytest.mark.parametrize("mentions_work", [True, False])
def test_a_failing_feed_is_given_up_only_while_mentions_can_be_read(x, bot, mentions_work):
    def closed():
        x.fail("dm_events", Response(503, b""))
        if mentions_work:
            read(bot)
        else:
            x.fail("mentions", Response(503, b""))
            with pytest.raises(Unavailable):
                read(bot)
        try:
            return bool(read(bot, "dms").warning)
        except Unavailable:
            return False
        finally:
            x.skip(11 * 60)

    assert [closed() for _ in range(3)] == [False, False, mentions_work]


def test_a_courtesy_is_declined_without_a_request(x, bot):
    x.dm("harin", "안녕하세요")
    with pytest.raises(Rejected):
        bot.send(dm(x, "상태", courtesy=True))
    assert x.count("send_dm") == 0


@pytest.mark.parametrize(("handle", "cause"), [("harin", "먼저 보내야"), ("nobody", "없는 계정")])
def test_a_dm_that_cannot_be_delivered_says_why(x, bot, handle, cause):
    with pytest.raises(Rejected, match=cause):
        bot.send(dm(x, "비밀", handle))
    assert x.bot_posts() == []


def test_the_dm_limit_stops_only_dms(x, bot):
    x.limits = {"send_dm": 0}
    with pytest.raises(RateLimited) as limited:
        bot.send(dm(x, "답"))
    assert limited.value.scope == "direct"


@pytest.mark.parametrize("delivered", [True, False])
def test_a_dm_in_doubt_is_found_once_x_shows_it_or_else_held(x, bot, delivered):
    x.dm("harin", "[상태]")
    since, post = bot.now(), dm(x, "답")
    x.fail("send_dm", HANG_UP, after_doing_it=True)
    with pytest.raises(Unsure):
        bot.send(post)
    x.messages[-1].hidden = True
    with pytest.raises(Unavailable):
        bot.find(post, since)
    x.messages[-1].hidden = not delivered
    x.skip(20)
    if delivered:
        assert len(bot.find(post, since)) == 1
    else:
        with pytest.raises(Undecided):
            bot.find(post, since)
