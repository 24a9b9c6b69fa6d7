"""What the worker relies on, on every platform: the real ones through their libraries, on loopback."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from josagye.chat.split import split_text
from josagye.messages import Outgoing
from josagye.platforms.base import ParentGone, Unavailable
from josagye.platforms.choose import open_platform
from josagye.platforms.embedded import BOT, Embedded
from josagye.settings import Environment
from josagye.text import defuse, without_mentions_or_links
from tests.standins.mastodon import MastodonServer
from tests.standins.x import XStandIn

PLAYERS = ("harin", "doyun")


@dataclass(frozen=True)
class Seen:
    """One of the bot's posts, as the server has it."""

    text: str
    direct: bool
    reaches: set
    parent: str | None


class Site:
    """A platform, and the people on the other side of it."""

    def __init__(self, server, platform):
        self.server, self.platform = server, platform
        self.account = platform.connect()
        self.start = platform.now() - timedelta(minutes=1)
        self._cursors = {}

    def read(self):
        posts = []
        for feed in self.platform.feeds:
            batch = self.platform.read(feed.name, self._cursors.get(feed.name), self.start)
            self._cursors[feed.name] = batch.cursor
            posts += batch.posts
        return posts

    def letter(self, text, *to, visibility="unlisted", **fields):
        return Outgoing(uuid4().hex, defuse(text), visibility, tuple(map(self.platform.lookup, to)), **fields)


class OnEmbedded(Site):
    def mention(self, handle, text, parent=None):
        return self.server.write(handle, text, parent=parent).id

    def dm(self, handle, text):
        self.server.write(handle, text, direct=True)

    def delete(self, post_id):
        self.server.delete(post_id)

    def go_down(self):
        self.server.down = True

    def seen(self):
        posts = (post for post in self.server.posts.values() if post.author == BOT)
        return [Seen(post.text, post.direct, set(post.to), post.parent) for post in posts]


class OnMastodon(Site):
    def mention(self, handle, text, parent=None):
        return self.server.mention(handle, text, parent=parent).id

    def dm(self, handle, text):
        self.server.dm(handle, text)

    def delete(self, post_id):
        self.server.delete(self.server.statuses[post_id])

    def go_down(self):
        self.server.close()

    def seen(self):
        return [Seen(post.text, post.direct, set(post.to), post.parent) for post in self.server.bot_posts]


class OnX(Site):
    def mention(self, handle, text, parent=None):
        return self.server.write(handle, text, parent).id

    def dm(self, handle, text):
        self.server.dm(handle, text)

    def delete(self, post_id):
        self.server.posts[post_id].hidden = True

    def go_down(self):
        self.server.close()

    def seen(self):
        dms = (dm for dm in self.server.messages if dm.author == BOT)
        return [
            *(Seen(post.text, False, post.reaches, post.parent) for post in self.server.bot_posts()),
            *(Seen(dm.text, True, set(dm.members - {BOT}), None) for dm in dms),
        ]


def opened(env):
    return open_platform(Environment(**{name.lower(): value for name, value in env.items()}))


@contextmanager
def embedded():
    platform = Embedded(datetime.now(UTC))
    yield OnEmbedded(platform, platform)


@contextmanager
def mastodon():
    with MastodonServer() as server:
        for handle in PLAYERS:
            server.user(handle)
        yield OnMastodon(server, opened(server.env))


@contextmanager
def x():
    with XStandIn(PLAYERS) as server:
        yield OnX(server, opened(server.environment))


@pytest.fixture(params=[embedded, mastodon, x])
def site(request):
    with request.param() as site:
        yield site


def words(post):
    return without_mentions_or_links(post.text).strip()


def test_the_account_keeps_its_name(site):
    assert site.account
    assert site.platform.connect() == site.account


def test_a_mention_arrives_as_it_was_typed(site):
    text = '"비켜." <검> & 방패\n[D50] [공격]'
    post_id = site.mention("harin", text)
    (post,) = site.read()
    assert (post.id, words(post), post.reach, post.parent) == (post_id, text, "public", None)
    assert (post.author.id, post.author.handle) == (site.platform.lookup("harin").id, "harin")
    assert abs(post.at - site.platform.now()) < timedelta(minutes=1)


def test_a_link_arrives_whole(site):
    link = "https://example.com/a-rather-long-path/status/115000000000000095"
    site.mention("harin", f"[공격] {link}")
    assert link in site.read()[0].text


def test_a_dm_arrives_as_direct_under_an_id_of_its_own(site):
    site.mention("harin", "[D50]")
    site.dm("harin", "[스킬]")
    posts = site.read()
    assert [(words(post), post.reach) for post in posts] == [("[D50]", "public"), ("[스킬]", "direct")]
    assert posts[0].id != posts[1].id


def test_every_page_is_read_oldest_first_and_the_cursor_loses_nothing(site):
    earlier = [site.mention("harin", str(number)) for number in range(230)]
    assert [post.id for post in site.read()] == earlier
    later = [site.mention("doyun", str(number)) for number in range(130)]
    assert [post.id for post in site.read() if post.id not in earlier] == later


def test_the_bots_own_posts_are_never_read(site):
    asked = site.mention("harin", "[도움말]")
    site.dm("harin", "[도움말]")
    site.platform.send(site.letter("[공격]", "harin", reply_to=asked))
    site.platform.send(site.letter("[스킬]", "harin", visibility="direct"))
    assert [words(post) for post in site.read()] == ["[도움말]", "[도움말]"]


def test_a_reply_stands_under_its_parent_and_reaches_those_it_is_for(site):
    asked = site.mention("harin", "[공격]")
    receipt = site.platform.send(site.letter("판정", *PLAYERS, reply_to=asked))
    (seen,) = site.seen()
    assert ("판정" in seen.text, seen.direct, seen.reaches, seen.parent) == (True, False, {*PLAYERS}, asked)
    assert receipt.id in receipt.url
    site.mention("doyun", "[방어]", parent=receipt.id)
    answer = site.read()[-1]
    assert answer.parent == receipt.id
    assert answer.at >= receipt.at - timedelta(seconds=1)


def test_a_dm_reaches_one_person_whoever_it_names(site):
    site.dm("harin", "[스킬]")
    (asked,) = site.read()
    site.platform.send(site.letter("상대는 @doyun", "harin", visibility="direct", reply_to=asked.id))
    assert [(seen.direct, seen.reaches) for seen in site.seen()] == [(True, {"harin"})]


def test_ancestors_come_nearest_first(site):
    thread = [site.platform.send(site.letter("시작", *PLAYERS)).id]
    for handle in (*PLAYERS, "harin"):
        thread.append(site.mention(handle, "대사", parent=thread[-1]))
    assert site.platform.ancestors(site.read()[-1]) == tuple(thread[-2::-1])


def test_a_reply_to_a_deleted_post_is_not_posted(site):
    asked = site.mention("harin", "[D50]")
    site.delete(asked)
    with pytest.raises(ParentGone):
        site.platform.send(site.letter("D50 → 37", "harin", reply_to=asked))
    assert site.seen() == []


def test_whatever_fits_is_accepted(site):
    post = site.letter("가a…" * 400, *PLAYERS)
    parts = split_text(post.text, lambda text: site.platform.fits(replace(post, text=text)))
    for number, text in enumerate(parts):
        site.platform.send(replace(post, text=text, key=f"{post.key}-{number}"))
    assert len(parts) > 1
    assert sum(seen.text.count("가") for seen in site.seen()) == 400


def test_the_same_words_can_be_posted_twice(site):
    receipts = {site.platform.send(site.letter("D50 → 37", "harin")).id for _ in range(2)}
    assert len(receipts) == len(site.seen()) == 2


@pytest.mark.parametrize("visibility", ["unlisted", "direct"])
def test_a_post_that_is_up_is_found(site, visibility):
    site.dm("harin", "[상태]")
    since, post = site.platform.now(), site.letter("하린 <&> 판정", "harin", visibility=visibility)
    receipt = site.platform.send(post)
    site.platform.send(site.letter("다른 글", "harin", visibility=visibility))
    assert [found.id for found in site.platform.find(post, since)] == [receipt.id]


def test_a_public_post_that_is_not_up_is_not_found(site):
    since = site.platform.now()
    site.platform.send(site.letter("다른 글", "harin"))
    assert list(site.platform.find(site.letter("판정", "harin"), since)) == []


def test_a_server_that_is_down_is_unavailable_and_not_empty(site):
    post = site.letter("판정", "harin")
    site.go_down()
    with pytest.raises(Unavailable):
        site.read()
    with pytest.raises(Unavailable):
        site.platform.find(post, site.start)
    with pytest.raises(Unavailable):
        site.platform.send(post)
