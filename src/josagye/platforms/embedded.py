"""A platform in memory with a clock of its own, for rehearsals. It has no quota, delay or grace."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from josagye.messages import Account, Incoming, Outgoing, Reach, Receipt
from josagye.platforms.base import Batch, Feed, ParentGone, Platform, Unavailable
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

    @property
    def url(self) -> str:
        return f"https://{HOST}/posts/{self.id}"

    def visible_to(self, handle: str) -> bool:
        return not self.direct or handle in (self.author, *self.to)


class Embedded(Platform):
    feeds = (Feed("mentions"),)
    metered = False
    settle_seconds = 0

    def __init__(self, clock: datetime) -> None:
        self.clock = clock
        self.down = False  # the bot cannot reach it; people still can
        self.posts: dict[str, Post] = {}  # oldest first
        self.history: list[Post] = []  # deleted ones too
        self._mentions: list[Incoming] = []
        self._counts = {True: 0, False: 0}

    def write(self, handle: str, text: str, direct: bool = False, parent: str | None = None) -> Post:
        """Someone mentions the bot."""
        post = Post(self._new_id(direct), handle, self.clock, clean(text), direct, (BOT,), parent)
        self._publish(post)
        reach: Reach = "direct" if direct else "public"
        self._mentions.append(Incoming(post.id, Account(handle, handle), post.at, post.text, reach, parent))
        return post

    def delete(self, post_id: str) -> None:
        del self.posts[post_id]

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
        return len(post.text) + sum(len(account.handle) + 2 for account in post.to) <= MAX_LENGTH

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
        )
        self._publish(sent)
        return Receipt(sent.id, sent.at, sent.url)

    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        self._reach()
        return [Receipt(sent.id, sent.at, sent.url) for sent in self.posts.values() if sent.key == post.key]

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
