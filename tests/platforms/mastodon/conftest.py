from contextlib import ExitStack
from datetime import timedelta

import pytest

from josagye.messages import Outgoing
from josagye.platforms.mastodon import Mastodon
from tests.standins.mastodon import STOCK, VARIANTS, MastodonServer


class Link:
    """The adapter on a stand-in, with the cursor kept as the worker keeps it."""

    def __init__(self, server):
        self.server, self.cursor, self._keys = server, None, 0
        self.since = server.now() - timedelta(days=1)
        self.restart()

    def restart(self):
        self.platform = Mastodon(self.server.url, self.server.token)
        self.platform._api.clock.steady = self.server.now  # moving the stand-in's clock lets time pass
        self.platform.connect()

    def fetch(self):
        """A read whose batch is not stored."""
        return self.platform.read("notifications", self.cursor, self.since)

    def read(self):
        batch = self.fetch()
        self.cursor = batch.cursor
        return list(batch.posts)

    def read_ids(self):
        return [post.id for post in self.read()]

    def draft(self, text="판정입니다.", visibility="unlisted", to=("harin",), **options):
        self._keys += 1
        accounts = tuple(self.account(who) if isinstance(who, str) else who for who in to)
        return Outgoing(f"key-{self._keys}", text, visibility, accounts, **options)

    def account(self, handle):
        self.server.user(handle)
        return self.platform.lookup(handle)


@pytest.fixture
def connect():
    with ExitStack() as stack:
        yield lambda variant=STOCK, limited=False: Link(
            stack.enter_context(MastodonServer(variant, limited=limited))
        )


@pytest.fixture
def link(connect):
    return connect()


@pytest.fixture
def server(link):
    return link.server


@pytest.fixture(params=VARIANTS)
def each(request, connect):
    """A link to each kind of server in turn."""
    return connect(VARIANTS[request.param])
