from datetime import timedelta

import pytest

from josagye.messages import Account
from josagye.platforms.base import RateLimited, Unavailable
from tests.standins.x import DOCUMENTED_LIMITS
from tests.standins.x_bot import letter, read
from tests.standins.x_http import Response


def texts(batch):
    return [post.text for post in batch.posts]


@pytest.mark.parametrize(("accepts", "answers"), [("tweet", "tweet"), ("tweet", "post"), ("post", "post")])
def test_a_long_edited_reply_is_read_whole_in_either_spelling(x, bot, accepts, answers):
    x.accepts, x.answers = accepts, answers
    opening = bot.send(letter(x, "시작", "harin", "doyun"))
    typed = "<검>을 든다 &amp; " + "가" * 200 + " https://x.com/josagye/status/5?a=1&b=2 [공격]"
    first = x.write("harin", "초고", opening.id)
    newest = x.edit(first, typed)
    (post,) = read(bot).posts
    assert (post.id, post.reply_target, post.parent, post.text) == (first.id, newest.id, opening.id, typed)
    assert post.author == Account(x.ids["harin"], "harin")
    assert abs(post.at - newest.at) < timedelta(milliseconds=2)


def test_a_locked_account_reaches_only_its_followers(x, bot):
    x.protected.add("harin")
    x.write("harin", "[D50]")
    x.write("doyun", "[D50]").media = ["1"]
    assert [(post.reach, post.has_media) for post in read(bot).posts] == [
        ("followers", False),
        ("public", True),
    ]


def test_a_mention_that_turns_up_late_is_not_passed_over(x, bot):
    late = x.write("harin", "늦은 글")
    late.hidden = True
    x.write("doyun", "빠른 글")
    x.skip(240)
    cursor = read(bot).cursor
    late.hidden = False
    assert "늦은 글" in texts(read(bot, cursor=cursor))


def test_the_cursor_catches_up_so_that_old_mentions_are_not_billed_for_ever(x, bot):
    x.write("harin", "[D50]")
    x.skip(400)
    cursor = None
    for _ in range(2):  # the first read tells the bot the time
        cursor = read(bot, cursor=cursor).cursor
    assert texts(read(bot, cursor=cursor)) == []


@pytest.mark.parametrize(("written", "read_back", "warned"), [(700, 700, False), (850, 800, True)])
def test_the_operators_hear_when_a_gap_may_have_passed_the_horizon(x, bot, written, read_back, warned):
    for number in range(written):
        x.write("harin", str(number))
    batch = read(bot)
    assert texts(batch) == [str(number) for number in range(written - read_back, written)]
    assert ("800" in batch.warning) == warned
    before = x.count("mentions")
    assert read(bot, cursor=batch.cursor).warning == ""
    assert x.count("mentions") == before + 1


@pytest.mark.parametrize(
    "fault",
    [
        Response(400, {"detail": "The pagination token has expired."}),
        Response(503, b"<html>"),
        Response(200, b"<html>"),
        Response(200, {"errors": [{"title": "Internal"}]}),
        Response(200, {}),
    ],
)
def test_a_failed_page_fails_the_whole_drain(x, bot, fault):
    for number in range(150):
        x.write("harin", str(number))
    x.fail("mentions", fault, skip=1)
    with pytest.raises(Unavailable):
        read(bot)
    assert len(read(bot).posts) == 150


def test_errors_beside_data_lose_nothing_and_reposts_are_no_commands(x, bot):
    post = {
        "id": "7",
        "text": "@josagye [D50]",
        "author_id": x.ids["seoa"],
        "created_at": x.now().isoformat(),
    }
    repost = post | {"id": "8", "referenced_tweets": [{"type": "retweeted", "id": "7"}]}
    x.fail("mentions", Response(200, {"data": [repost, post], "errors": [{"title": "Not Found Error"}]}))
    assert [(post.id, post.author.handle, post.text) for post in read(bot).posts] == [("7", "seoa", "[D50]")]


@pytest.mark.parametrize(
    "gaps",
    [
        dict.fromkeys(("entities", "attachments", "note_tweet", "referenced_tweets", "created_at")),
        {"entities": {"urls": [{"start": 0}, {"url": "https://t.co/a"}], "mentions": [{"id": "1000"}]}},
    ],
)
def test_null_or_missing_fields_hold_up_no_post(x, bot, gaps):
    roll = x.write("seoa", "[D50]")
    nobodys = {"id": "7", "text": "[D6]", "created_at": roll.at.isoformat()}
    post = nobodys | {"id": roll.id, "text": roll.text, "author_id": x.ids["seoa"]} | gaps
    x.fail("mentions", Response(200, {"data": [post, nobodys], "includes": None, "meta": None}))
    (found,) = read(bot).posts
    assert (found.text, found.author.handle) == ("[D50]", "seoa")
    assert abs(found.at - roll.at) < timedelta(milliseconds=2)


def test_a_post_that_cannot_be_dated_is_an_error_and_not_passed_over(x, bot):
    x.fail("mentions", Response(200, {"data": [{"id": "7", "text": "[D6]", "author_id": x.ids["seoa"]}]}))
    with pytest.raises(Unavailable, match="created_at"):
        read(bot)


def test_an_author_whom_x_will_not_look_up_holds_up_nobody(x, bot):
    bot.lookup("harin")
    now = x.now().isoformat()
    posts = [
        {"id": x.ids[h], "text": "", "author_id": x.ids[h], "created_at": now} for h in ("harin", "seoa")
    ]
    x.fail("mentions", Response(200, {"data": posts}))
    x.fail("user", Response(403, {}))
    assert [(post.author.id, post.reach) for post in read(bot).posts] == [
        (x.ids["harin"], "public"),
        (x.ids["seoa"], "followers"),
    ]


def test_reads_are_spread_over_the_rate_limit(x, bot):
    x.limits = DOCUMENTED_LIMITS
    assert 3 < (read(bot).rest_until - bot.now()).total_seconds() < 5
    x.limits = {"mentions": 1}
    with pytest.raises(RateLimited) as limited:
        read(bot)
    assert limited.value.until - x.now() > timedelta(minutes=10)


def test_a_thread_is_followed_through_an_edit_and_past_a_deleted_post(x, bot):
    opening = bot.send(letter(x, "시작"))
    deleted = x.write("doyun", "지운 글", opening.id)
    first = x.write("harin", "초고", deleted.id)
    edited = x.edit(first, "고친 글")
    x.write("doyun", "[방어]", edited.id)
    deleted.hidden = True
    assert bot.ancestors(read(bot).posts[-1]) == (edited.id, first.id, deleted.id, opening.id)
