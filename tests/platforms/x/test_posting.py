from dataclasses import replace

import pytest

from josagye.platforms.base import ParentGone, RateLimited, Rejected, Unavailable, Undecided, Unsure
from tests.standins.x_bot import connected, letter, read
from tests.standins.x_http import HANG_UP, Response
from tests.standins.x_world import LINK

PNG = b"\x89PNG\r\n\x1a\n map"


def test_the_same_roll_twice_is_two_posts(x, bot):
    asked = x.write("harin", "[D50]")
    for _ in range(2):
        bot.send(letter(x, "D50 → 37", "harin", reply_to=asked.id))
    assert len(x.bot_posts()) == 2


def test_137_syllables_fit_beside_the_tag(x, bot):
    assert not bot.fits(letter(x, "가" * 137 + "a"))
    longest = letter(x, "가" * 137)
    assert bot.fits(longest)
    bot.send(longest)


def test_a_content_warning_is_the_first_line_and_takes_its_room(x, bot):
    assert not bot.fits(replace(letter(x, "가" * 137), warning="유혈"))
    bot.send(replace(letter(x, "문이 열린다."), warning="유혈"))
    assert x.bot_posts()[-1].text.startswith("[CW: 유혈]\n문이 열린다.")


def test_there_are_no_narrators_or_favourites_but_a_mention_brings_its_authors_count(x, bot):
    assert not (bot.has_narrator("해설") or bot.can_favourite)
    x.publish("harin", "혼잣말")
    x.write("harin", "[D50]")
    assert [post.author_posts for post in read(bot).posts] == [2]


def test_no_post_carries_a_link(x, bot):
    url = bot.send(letter(x, "시작")).url
    bot.send(letter(x, f"J.Kim, abc.kr의 타래: {url}\nhttps://example.com/rules"))
    assert not LINK.search(x.bot_posts()[-1].text)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_reply_names_only_those_whom_it_would_not_reach(x, bot, restarted):
    asked = x.write("harin", "@seoa [대련/도윤]")
    read(bot)
    first = bot.send(letter(x, "하나", "harin", "seoa", "doyun", reply_to=asked.id))
    (connected(x) if restarted else bot).send(letter(x, "둘", "harin", "doyun", reply_to=first.id))
    assert [post.text.partition(" ·")[0] for post in x.bot_posts()] == ["@doyun 하나", "둘"]
    assert x.bot_posts()[1].reaches == {"harin", "seoa", "doyun"}
    assert x.count("post") == restarted


def test_handles_never_split_a_reply_but_count_in_a_new_thread(x, bot):
    full = letter(x, "가" * 137, "harin", "doyun", reply_to=x.write("harin", "[공격]").id)
    assert bot.fits(full)
    bot.send(full)
    assert not bot.fits(letter(x, "가" * 137, "harin"))


def test_a_refused_mention_falls_back_to_the_text_and_is_not_tried_again_at_once(x, bot):
    x.third_party_mentions = False
    for text in ("하린 대 도윤", "하린의 차례"):
        bot.send(letter(x, text, "harin", "doyun"))
    assert [post.text.partition(" ·")[0] for post in x.bot_posts()] == ["하린 대 도윤", "하린의 차례"]
    assert x.count("create") == 3


def test_a_reply_that_x_does_not_allow_must_go_elsewhere(x, bot):
    x.self_replies = False
    for parent in (x.publish("harin", "봇을 부르지 않은 글"), bot.send(letter(x, "시작"))):
        with pytest.raises(ParentGone):
            bot.send(letter(x, "판정", "harin", reply_to=parent.id))


def test_a_post_asked_for_by_dm_stands_alone(x, bot):
    bot.send(letter(x, "시작", reply_to="dm-15"))
    assert x.bot_posts()[0].parent is None


def test_a_read_only_token_is_named_as_the_cause(x, bot):
    x.access = "read"
    with pytest.raises(Rejected, match="쓰기 권한"):
        bot.send(letter(x, "시작"))


@pytest.mark.parametrize(
    "fault", [HANG_UP, Response(503, b""), Response(201, b"{"), Response(200, {"errors": []})]
)
def test_a_post_whose_answer_is_lost_is_found_by_its_tag(x, bot, fault):
    since, post = bot.now(), letter(x, "D50 → 37 <a&b>")
    bot.send(letter(x, post.text))
    x.fail("create", fault, after_doing_it=True)
    with pytest.raises(Unsure):
        bot.send(post)
    assert [receipt.id for receipt in connected(x).find(post, since)] == [x.bot_posts()[1].id]


def test_a_duplicate_that_is_nowhere_to_be_seen_is_left_to_the_operators(x, bot):
    since, post = bot.now(), letter(x, "판정")
    x.posts[bot.send(post).id].hidden = True
    assert bot.find(post, since) == []
    with pytest.raises(Unsure):
        bot.send(post)
    with pytest.raises(Unavailable):
        bot.find(post, since)
    x.skip(20)
    with pytest.raises(Undecided):
        bot.find(post, since)


def test_a_timeline_that_may_not_be_read_settles_nothing(x, bot):
    x.fail("timeline", Response(403, {}))
    with pytest.raises(Undecided):
        bot.find(letter(x, "판정"), bot.now())


def test_the_quota_is_the_headers_and_a_429_stops_only_public_posts(x, bot):
    x.limits = {"create": 2}
    bot.send(letter(x, "하나"))
    assert (bot.quota.limit, bot.quota.left) == (2, 1)
    bot.send(letter(x, "둘"))
    with pytest.raises(RateLimited) as limited:
        bot.send(letter(x, "셋"))
    assert (limited.value.scope, limited.value.until) == ("public", bot.quota.resets_at)


def test_a_daily_limit_outlasts_the_window(x, bot):
    now = int(x.now().timestamp())
    figures = {"x-rate-limit": (100, 90, now + 60), "x-user-limit-24hour": (17, 0, now + 9000)}
    names = ("limit", "remaining", "reset")
    headers = {f"{f}-{name}": value for f in figures for name, value in zip(names, figures[f], strict=True)}
    x.fail("create", Response(429, {}, headers))
    with pytest.raises(RateLimited) as limited:
        bot.send(letter(x, "하나"))
    assert limited.value.until.timestamp() == now + 9000


def test_a_map_goes_up_with_its_picture_and_its_description(x, bot):
    bot.send(letter(x, "맵", image=PNG, alt_text="여덟 칸"))
    assert [x.media[media] for media in x.bot_posts()[0].media] == [[PNG, "여덟 칸"]]


@pytest.mark.parametrize(("endpoint", "status"), [("upload", 403), ("upload", 503), ("create", 400)])
def test_a_picture_that_fails_costs_only_itself(x, bot, endpoint, status):
    x.fail(endpoint, Response(status, {}))
    bot.send(letter(x, "맵", image=PNG))
    assert [post.media for post in x.bot_posts()] == [[]]
