"""Reading threads for the replies that a platform made no notification of."""

import logging
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from josagye.platforms.base import Batch, Platform, RateLimited
from josagye.referee.context import Context
from josagye.referee.game_runner import all_running
from josagye.referee.referee import Referee
from josagye.worker.parents import thread_posts
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.poller import Poller
from josagye.worker.steady import SteadyTime
from josagye.worker.trouble import describe

log = logging.getLogger(__name__)

_GAP = timedelta(seconds=4)  # between reads: a quarter of the usual 300 requests in five minutes
_SHORTEST_PAUSE = timedelta(seconds=10)  # between reads under one post, which grow rarer as it ages
_LONGEST_FOR_A_GAME = timedelta(seconds=20)
_LONGEST_PAUSE = timedelta(minutes=10)
_FORGOTTEN_AFTER = timedelta(hours=12)
_RECENT_POSTS = 300
_POSTS_A_GAME = 3  # besides its first: players also reply to the posts just before the latest


@dataclass(frozen=True)
class _Watched:
    """A post of the bot's that somebody may answer."""

    posted_at: datetime
    holds_a_game: bool = False

    def pause(self, now: datetime) -> timedelta:
        longest = _LONGEST_FOR_A_GAME if self.holds_a_game else _LONGEST_PAUSE
        return min(max((now - self.posted_at) / 4, _SHORTEST_PAUSE), longest)


class Rereader:
    """One request at a time, in turn for a running game's latest post and for any other."""

    def __init__(
        self,
        referee: Referee,
        platform: Platform,
        platform_calls: PlatformCalls,
        time: SteadyTime,
        mentions: Poller,
    ) -> None:
        self._referee = referee
        self._platform = platform
        self._platform_calls = platform_calls
        self._time = time
        self._mentions = mentions
        self._due: datetime | None = time.now()  # None while a read is under way
        self._read_at: dict[str, datetime] = {}
        self._games_first = True

    def read_next(self) -> None:
        now = self._time.now()
        if not self._platform.misses_replies or self._due is None or self._due > now:
            return
        self._due = now + _GAP
        if self._mentions.is_reading_freely and (post_id := self._most_overdue(now)):
            self._due, self._read_at[post_id], self._games_first = None, now, not self._games_first
            self._platform_calls.start(partial(self._platform.replies, post_id), self._store)

    def _most_overdue(self, now: datetime) -> str | None:
        there = self._time.to_platform(now)
        with self._referee.context(there, write=False) as context:
            watched = _watched(context)
        self._read_at = {key: at for key, at in self._read_at.items() if key in watched}
        due = []
        for post_id, post in watched.items():
            waited = now - self._read_at[post_id] if post_id in self._read_at else abs(there - post.posted_at)
            if (lateness := waited / post.pause(there)) >= 1:
                due.append((post.holds_a_game == self._games_first, lateness, post_id))
        return max(due)[-1] if due else None

    def _store(self, outcome: Future[Batch]) -> None:
        self._due = self._time.now() + _GAP
        if error := outcome.exception():
            log.debug("타래를 읽지 못했습니다: %s", describe(error))
            rest_until = error.until if isinstance(error, RateLimited) else None
        else:
            rest_until = outcome.result().rest_until
            self._mentions.add_missed(outcome.result().posts)
        if rest_until:
            self._due = max(self._due, self._time.from_platform(rest_until))


def _watched(context: Context) -> dict[str, _Watched]:
    """The latest post of each conversation, any of which may be a question, and some of each running game."""
    outbox = context.tx.outbox
    latest = {row.lane: row for row in reversed(outbox.latest(_RECENT_POSTS)) if row.post_id}
    rows = [
        row for row in latest.values() if row.posted_at and context.now - row.posted_at < _FORGOTTEN_AFTER
    ]
    tips = set()
    for runner in all_running(context):
        thread = thread_posts(outbox, runner.id)
        rows += thread[:1] + thread[-_POSTS_A_GAME:]
        tips |= {row.post_id for row in thread[-1:]}
    return {
        row.post_id: _Watched(row.posted_at, row.post_id in tips)
        for row in rows
        if row.post_id and row.posted_at
    }
