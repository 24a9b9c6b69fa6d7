"""What 한참 and its like do to a post, and what a server says when it refuses one."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from josagye.platforms.base import Rejected, Unauthorized, Unavailable, Undecided, Unsure
from josagye.platforms.mastodon import Mastodon
from josagye.platforms.mastodon.content import plain_text
from josagye.text import fold
from tests.standins.mastodon import VARIANTS, Answer
from tests.standins.mastodon_site import Site
from tests.support.process import Bot


@pytest.fixture
def longwhile(connect):
    return connect(VARIANTS["longwhile"])


def as_read(typed):
    return plain_text(Site(VARIANTS["longwhile"]).render(typed), {})


@pytest.mark.parametrize(
    "typed",
    [
        "[3d6*5] [3d6*5]",
        "[3d6*5*2]",
        "[2**3] [2**3]",
        "[힘*민첩] 그리고 [힘*민첩]",
        "[(2d6+6)*5] [5*(1d4)]",
        "[3d6 *5] [3d6* 5]",
        "[3d6*5]*웃는다*",
    ],
)
def test_asterisks_that_multiply_are_restored(typed):
    assert "<" in Site(VARIANTS["longwhile"]).render(typed).removeprefix("<p>").removesuffix("</p>")
    assert as_read(typed) == typed


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("*검을 뽑는다.* **[공격]**", "검을 뽑는다. [공격]"),
        ("*please* [D50]\n\n*3*", "please [D50]\n\n3"),
        ("[***공격***] [보호막/*하린*]", "[공격] [보호막/하린]"),
        ("[center][color:f00]*[방어]*[/color][/center] [bg:000][D50][/bg]", "[방어] [D50]"),
    ],
)
def test_styling_does_not_hide_a_command(typed, read):
    assert as_read(typed) == read


PRODUCTS = st.lists(st.sampled_from(["3d6", "5", "(2d6+6)", "힘"]), min_size=1, max_size=4).map("*".join)


@given(st.lists(PRODUCTS.map("[{}]".format), min_size=1, max_size=4).map(" ".join))
def test_any_products_read_back_as_typed(typed):
    assert as_read(typed) == typed


def test_a_command_that_markdown_made_a_link_of_is_restored_where_its_aside_survives():
    served = '<p><a href="%EB%B2%A0%EC%96%B4%EB%82%B8%EB%8B%A4" rel="nofollow">공격</a></p>'
    assert plain_text(served, {}) == "[공격](베어낸다)"


def test_the_bots_own_arithmetic_is_not_eaten_and_its_markup_is_still_found(longwhile):
    draft = longwhile.draft("[right][bg:fff]*굴림*[/bg][/right] 3D6*5 → 12*5")
    receipt = longwhile.platform.send(draft)
    assert fold("3D6*5 → 12*5") in fold(longwhile.server.bot_posts[0].json["content"])
    assert longwhile.platform.find(draft, longwhile.since) == [receipt]


def test_a_lost_dm_is_looked_for_in_its_thread(longwhile):
    draft = longwhile.draft("체력 200", "direct", reply_to=longwhile.server.dm("harin", "[상태]").id)
    assert longwhile.platform.find(draft, longwhile.since) == []
    longwhile.server.fail_next("post", "lost_response")
    with pytest.raises(Unsure):
        longwhile.platform.send(draft)
    (found,) = longwhile.platform.find(draft, longwhile.since)
    assert found.id == longwhile.server.bot_posts[0].id


def test_a_lost_dm_without_a_thread_goes_again_only_while_its_key_is_remembered(longwhile):
    draft, now = longwhile.draft("체력 200", "direct"), longwhile.server.now()
    receipt = longwhile.platform.send(draft)
    assert longwhile.platform.find(draft, now) == []
    assert longwhile.platform.send(draft) == receipt
    with pytest.raises(Undecided):
        longwhile.platform.find(draft, now - timedelta(hours=1))


@pytest.mark.parametrize(
    ("variant", "chosen", "visibility", "reach"),
    [
        ("stock", False, "private", "followers"),
        ("stock", True, "private", "public"),
        ("longwhile", False, "unlisted", "public"),
        ("stock", True, "circle", "followers"),
        ("longwhile", True, "direct", "direct"),
        ("snac2", True, "direct", "direct"),  # which it labels followers-only
    ],
)
def test_followers_only_is_the_open_where_it_is_the_norm(connect, variant, chosen, visibility, reach):
    link = connect(VARIANTS[variant])
    link.platform = Mastodon(link.server.url, link.server.token, followers_only=chosen)
    link.server.mention("harin", "[2D6]", visibility)
    assert [post.reach for post in link.read()] == [reach]


def test_a_closed_community_sees_a_casual_roll_in_its_thread(server, tmp_path):
    server.user("doyun")
    with Bot(tmp_path, server.env, 'visibility = "private"') as bot:
        bot.start().wait_until(lambda: server.subscribers)
        roll = server.mention("harin", "@doyun [2D6]", "private")
        (answer,) = bot.wait_until(lambda: server.replies_to(roll))
    assert answer.visibility == "private"


def test_a_refusal_carries_the_servers_reason_and_nothing_of_the_post(link, server):
    reason = f"유효성 검사에 실패했습니다: 금지어 '보호막'이 있습니다\n{server.token}"
    server.fail_next("post", Answer(422, {"error": reason}))
    with pytest.raises(Rejected) as caught:
        link.platform.send(link.draft("보호막 40", "direct"))
    assert str(caught.value).endswith("(HTTP 422): 유효성 검사에 실패했습니다: 금지어 '…'이 있습니다 …")


def test_a_refused_read_carries_the_servers_reason(link, server):
    server.fail_next("notifications", Answer(403, {"error": "점검 중에는 쓸 수 없습니다"}))
    with pytest.raises(Unavailable, match="점검 중에는 쓸 수 없습니다"):
        link.read()


@pytest.mark.parametrize(
    ("status", "said", "cause"),
    [
        (403, "Your role requires two-factor authentication to be enabled", "2단계 인증"),
        (422, "This method requires an authenticated user", "어느 계정의 것도"),
    ],
)
def test_what_would_fail_every_post_stops_the_worker_instead(link, server, status, said, cause):
    server.fail_next("post", Answer(status, {"error": said}))
    with pytest.raises(Unauthorized, match=cause):
        link.platform.send(link.draft())
