"""A platform in memory with a clock of its own, for rehearsals. It has no quota, delay or grace.

It has an account for every narrator. Their posts have the bot as author, and the narrator's name beside it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from josagye.messages import Account, Incoming, Outgoing, Reach, Receipt
from josagye.platforms.base import Batch, Feed, ParentGone, Platform, Rejected, Unavailable
from josagye.text import clean

BOT = "josagye"
HOST = "rehearsal.invalid"
MAX_LENGTH = 500


@dataclass(frozen=True)
class Post:
    id: str
    author: str
    at: datetime
    text: str
    direct: bool
    to: tuple[str, ...]  # the handles that it mentions
    parent: str | None
    image: bytes | None = None
    alt_text: str = ""
    key: str = ""
    narrator: str | None = None
    warning: str = ""
    followers_only: bool = False

    @property
    def url(self) -> str:
        return f"https://{HOST}/posts/{self.id}"

    def visible_to(self, handle: str) -> bool:
        return not self.direct or handle in (self.author, *self.to)


@dataclass(frozen=True)
class Favourite:
    post: Post
    at: datetime


class Embedded(Platform):
    feeds = (Feed("mentions"),)
    metered = False
    settle_seconds = 0
    can_favourite = True

    def __init__(self, clock: datetime) -> None:
        self.clock = clock
        self.down = False  # the bot cannot reach it; people still can
        self.posts: dict[str, Post] = {}  # oldest first
        self.history: list[Post] = []  # deleted ones too
        self.favourites: dict[str, Favourite] = {}  # the bot's, by post, oldest first
        self._written: Counter[str] = Counter()  # as on Mastodon: not DMs, nor what is deleted
        self._mentions: list[Incoming] = []
        self._counts = {True: 0, False: 0}

    def write(self, handle: str, text: str, direct: bool = False, parent: str | None = None) -> Post:
        """Someone mentions the bot."""
        post = Post(self._new_id(direct), handle, self.clock, clean(text), direct, (BOT,), parent)
        self._publish(post)
        reach: Reach = "direct" if direct else "public"
        self._written[handle] += not direct
        author, count = Account(handle, handle), self._written[handle]
        self._mentions.append(
            Incoming(post.id, author, post.at, post.text, reach, parent, author_posts=count)
        )
        return post

    def delete(self, post_id: str) -> None:
        post = self.posts.pop(post_id)
        self._written[post.author] -= not post.direct

    def now(self) -> datetime:
        return self.clock

    def connect(self) -> str:
        return f"{BOT}@{HOST}"

    def read(self, feed: str, cursor: str | None, not_before: datetime) -> Batch:
        self._reach()
        unread = self._mentions[int(cursor or 0) :]
        return Batch([post for post in unread if post.id in self.posts], str(len(self._mentions)))

    def ancestors(self, post: Incoming) -> tuple[str, ...]:
        found, parent = [], post.parent
        while parent:
            found.append(parent)
            parent = self.posts[parent].parent if parent in self.posts else None
        return tuple(found)

    def lookup(self, handle: str) -> Account | None:
        return Account(handle, handle)

    def fits(self, post: Outgoing) -> bool:
        handles = sum(len(account.handle) + 2 for account in post.to)
        return len(post.warning) + handles + len(post.text) <= MAX_LENGTH

    def has_narrator(self, name: str) -> bool:
        return True

    def favourite(self, post_id: str) -> None:
        self._reach()
        if post_id not in self.posts:
            raise Rejected("마음을 찍을 글이 지워졌습니다")
        self.favourites.setdefault(post_id, Favourite(self.posts[post_id], self.clock))

    def send(self, post: Outgoing) -> Receipt:
        self._reach()
        if post.reply_to and post.reply_to not in self.posts:
            raise ParentGone("답글을 달 글이 지워졌습니다")
        direct, to = post.visibility == "direct", tuple(account.handle for account in post.to)
        sent = Post(
            self._new_id(direct),
            BOT,
            self.clock,
            post.text,
            direct,
            to,
            post.reply_to,
            post.image,
            post.alt_text,
            post.key,
            post.narrator,
            post.warning,
            post.visibility == "private",
        )
        self._publish(sent)
        return Receipt(sent.id, sent.at, sent.url)

    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        self._reach()
        own = (sent for sent in self.posts.values() if sent.narrator == post.narrator)
        return [Receipt(sent.id, sent.at, sent.url) for sent in own if sent.key == post.key]

    def _publish(self, post: Post) -> None:
        self.posts[post.id] = post
        self.history.append(post)

    def _new_id(self, direct: bool) -> str:
        # Counted apart, so that public ids, and the dice that derive from them, do not tell of DMs.
        self._counts[direct] += 1
        return f"{'d' if direct else 'p'}{self._counts[direct]}"

    def _reach(self) -> None:
        if self.down:
            raise Unavailable("서버에 연결할 수 없습니다")
