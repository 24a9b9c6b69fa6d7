"""What the worker needs of a platform, and the ways in which one can fail.

Methods are called from several threads at once. The text of an error is Korean, as operators read it,
and never quotes a post or a token.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from threading import Event
from typing import Literal

from josagye.errors import UserError
from josagye.findings import Finding
from josagye.messages import Account, Incoming, Outgoing, Receipt


@dataclass(frozen=True)
class Feed:
    """One inbox. The first of a platform's feeds carries its mentions."""

    name: str
    min_interval: float = 0  # seconds between reads, where the platform needs more than the settings ask
    grace: float = 0  # how long after its date a post may still turn up


@dataclass(frozen=True)
class Batch:
    """A complete drain of a feed: a partial one is an error instead."""

    posts: Sequence[Incoming]  # oldest first; repeats do no harm; none of the bot's own, or a narrator's
    cursor: str | None
    warning: str = ""  # for the operators
    rest_until: datetime | None = None  # the rate limit asks that the next read wait


@dataclass(frozen=True)
class Quota:
    limit: int
    left: int
    resets_at: datetime


class PlatformError(Exception):
    pass


class Unavailable(PlatformError):
    """The request did not get through. If it was a post, that is certainly not up."""


class RateLimited(Unavailable):
    def __init__(
        self, problem: str, until: datetime, scope: Literal["all", "public", "direct"] = "all"
    ) -> None:
        super().__init__(problem)
        self.until = until
        self.scope = scope  # the posts that must wait


class NarratorRefused(PlatformError):
    """The server will not have this narrator. The post is certainly not up, and other accounts go on."""


class Unsure(PlatformError):
    """The post may or may not be up."""


class Undecided(PlatformError):
    """Looking for a post settled nothing, and looking again will not."""


class ParentGone(PlatformError):
    """The post that was being replied to is deleted or hidden, or nobody would hear of a reply to it."""

    def __init__(self, problem: str, cut_off: Collection[str] = ()) -> None:
        super().__init__(problem)
        self.cut_off = cut_off  # other posts of the thread that will do no better


class Rejected(PlatformError):
    """This post will never be accepted as it is."""


class Unauthorized(UserError):
    """The credentials no longer work, and the worker must stop."""


class Platform(ABC):
    feeds: Sequence[Feed]
    quota: Quota | None = None  # of posts, as last heard
    quota_counts_dms = True  # else DMs go on when `quota` is spent
    metered = True  # casual replies are throttled
    settle_seconds: float = 5  # after this long, an attempt that is not up is taken never to land
    lookup_retry_seconds: float = 600  # before a handle that nobody had is looked up again
    misses_replies = False  # some never come by a feed, and `replies` must be asked for them
    can_favourite = False

    def now(self) -> datetime:
        """By the platform's clock, whatever this machine's is set to meanwhile."""
        return datetime.now(UTC)

    @abstractmethod
    def connect(self) -> str:
        """Check the credentials. Returns a name for the account that never changes."""

    @abstractmethod
    def read(self, feed: str, cursor: str | None, not_before: datetime) -> Batch:
        """Everything after `cursor`. Posts older than `not_before` are of no interest."""

    @abstractmethod
    def ancestors(self, post: Incoming) -> tuple[str, ...]:
        """The ids further up a post's thread, nearest first."""

    @abstractmethod
    def lookup(self, handle: str) -> Account | None: ...

    @abstractmethod
    def fits(self, post: Outgoing) -> bool:
        """Whether this is short enough to be one post. Makes no request."""

    @abstractmethod
    def send(self, post: Outgoing) -> Receipt: ...

    @abstractmethod
    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        """The posts of its account since then that could be this one, oldest first."""

    def has_narrator(self, name: str) -> bool:
        """Whether a post may be sent under this name now. If not, the bot posts it. Makes no request."""
        return False

    def quota_of(self, narrator: str | None) -> Quota | None:
        """A narrator's, or the bot's own."""
        return None if narrator else self.quota

    def favourite(self, post_id: str) -> None:
        """Harmless to repeat. Raises Unavailable if it is worth another try, and never Unauthorized."""
        raise Rejected("이 플랫폼에서는 마음을 찍을 수 없습니다")

    def replies(self, post_id: str) -> Batch:
        """The posts for the bot anywhere below one of its own. The batch has no cursor."""
        return Batch([], None)

    def checkup(self) -> Sequence[Finding]:
        """After `connect`: whatever else about the account could keep the bot from working. Posts nothing."""
        return ()

    def check_narrators(self, wanted: Collection[str] = ()) -> Sequence[Finding]:
        """Whether each narrator's token works, and which of the `wanted` names have none."""
        if not wanted:
            return ()
        return [Finding("warning", f"이 플랫폼에서는 봇이 대신 올립니다: {', '.join(wanted)}")]

    def check_readers(self, readers: Mapping[str, Account]) -> Sequence[Finding]:
        """Who, of these accounts by name, would miss the bot's posts."""
        return ()

    def watch(self, hear: Callable[[Incoming | None], None], stop: Event) -> None:  # noqa: B027 (optional)
        """Until `stop` is set, hand over each new post of the first feed, just as `read` would give it.

        None says that there may be something to read. Any post may be missed, or come twice.
        """
