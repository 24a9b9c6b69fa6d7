"""The whole worker on 한참."""

import pytest

from tests.standins.mastodon import VARIANTS, Answer, Limit, MastodonServer
from tests.standins.mastodon_bot import Community


@pytest.fixture
def server():
    with MastodonServer(VARIANTS["longwhile"]) as server:
        yield server


@pytest.fixture
def bot(server):
    with Community(server) as bot:
        yield bot


def test_a_casual_roll_is_answered_in_its_thread(bot, server):
    roll = server.mention("harin", "@doyun [2D6]", "private")
    bot.wait(10)
    assert [answer.json["visibility"] for answer in server.replies_to(roll)] == ["private"]
    assert not server.replies_to(roll)[0].direct


def test_products_are_not_rolled_as_other_dice(bot, server):
    server.mention("harin", "[3d6*5] [3d6*5]")
    bot.wait(10)
    with bot.referee.store.transaction(write=False) as tx:
        assert "[3d6*5] [3d6*5]" in tx.inbox.get(next(iter(server.statuses))).body
    assert not [post for post in server.bot_posts if "D65" in post.text]


def test_dms_are_answered_after_a_public_429(bot, server):
    server.post_limit = Limit(0, 10_800)
    roll = server.mention("harin", "[D50]")
    bot.wait(10)
    question = server.dm("doyun", "[상태]")
    bot.wait(10)
    assert (len(server.replies_to(roll)), len(server.replies_to(question))) == (0, 1)


def test_a_dm_whose_answer_was_lost_is_not_doubled_once_its_key_is_forgotten(bot, server):
    server.fail_next("post", "lost_response")
    server.after = lambda request, answer: server.keys.clear()
    question = server.dm("doyun", "[상태]")
    bot.wait(60)
    assert len(server.replies_to(question)) == len(server.requests_to("post")) == 1


def test_the_operators_hear_the_servers_own_reason(bot, server):
    server.fail_next("post", Answer(422, {"error": "유효성 검사에 실패했습니다: @doyun 금지된 표현"}))
    server.dm("harin", "[상태]")
    bot.wait(20)
    (alert,) = server.bot_posts
    assert alert.to == ("gm",)
    assert "유효성 검사에 실패했습니다" in alert.text
