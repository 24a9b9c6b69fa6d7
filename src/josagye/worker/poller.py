"""Draining one feed into the inbox."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from josagye.events import to_operators
from josagye.messages import Incoming
from josagye.platforms.base import Batch, Feed, Platform, RateLimited
from josagye.referee.context import AT_ONCE, Context
from josagye.referee.records import FEEDS, HEALTH, HOME, ONLY, FeedState, Health
from josagye.referee.referee import Referee
from josagye.referee.timers import make_up_for_outage
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.steady import SteadyTime
from josagye.worker.trouble import describe

log = logging.getLogger(__name__)

_HICCUP = timedelta(seconds=15)  # a gap this much longer than usual is an outage
_LONGEST_RETRY = timedelta(seconds=30)
_HEARTBEAT = timedelta(seconds=20)
_CLOCK_DRIFT = timedelta(minutes=5)


class Poller:
    def __init__(
        self,
        referee: Referee,
        platform: Platform,
        platform_calls: PlatformCalls,
        time: SteadyTime,
        feed: Feed,
        problems: dict[str, str],
    ) -> None:
        """`problems` is shared between the feeds, so that a sound one does not hide another's failure."""
        self._problems = problems
        self._referee = referee
        self._platform = platform
        self._platform_calls = platform_calls
        self._time = time
        self.feed = feed
        with referee.context(platform.now(), write=False) as context:
            self._first_start = context.records.need(HOME, ONLY).first_start
            self.state = context.records.get(FEEDS, feed.name) or FeedState(None, self._first_start)
        self._interval = timedelta(seconds=max(feed.min_interval, referee.settings.worker.poll_seconds))
        self._due = self._rest_until = AT_ONCE  # in steady time
        self._reading = self._reading_as_wanted = False
        self._failures = 0
        self._was_away = True
        self._warning = ""
        self._missed: list[Incoming] = []
        self.deadline: datetime | None = None  # waits for this feed to be read past it
        self.wanted = False  # something may have come in; any thread may set this

    @property
    def is_reading_freely(self) -> bool:
        return not self._failures and self._rest_until <= self._time.now()

    @property
    def is_behind(self) -> bool:
        """Whether there is word of posts that no read has brought yet."""
        return self.wanted or self._was_away or (self._reading and self._reading_as_wanted)

    @property
    def next_read(self) -> datetime | None:
        """In steady time."""
        if self._reading:
            return None
        due = AT_ONCE if self.wanted else self._due
        if self.deadline and self.deadline > self.state.read_to and not self._failures:
            # Else a window would close sooner when a DM wakes us, and so tell that one was sent.
            due = min(due, self._time.from_platform(self.deadline) + timedelta(seconds=self.feed.grace))
        return max(due, self._rest_until)

    def poll(self) -> None:
        now = self._time.now()
        if self.next_read is None or self.next_read > now:
            return
        self._reading_as_wanted = self.wanted
        self._reading, self.wanted, self._due = True, False, now + self._interval
        self._rest_until = now + timedelta(seconds=self.feed.min_interval)
        read = partial(self._platform.read, self.feed.name, self.state.cursor, self._first_start)
        self._platform_calls.start(read, partial(self._store, now, self._missed))
        self._missed = []

    def add_to_inbox(self, context: Context, posts: Iterable[Incoming]) -> None:
        recent = (_dated(post, context.now) for post in posts if self._is_since_first_start(post))
        context.tx.inbox.add(self.feed.name, recent)

    def add_missed(self, posts: Iterable[Incoming]) -> None:
        """They join the next read, so that none overtakes an earlier post that the feed has yet to bring."""
        self._missed += posts

    def set_back(self, now: datetime, first_start: datetime) -> None:
        """The platform's clock went back, and posts are still to come with dates that have been read past."""
        self._first_start = first_start
        self.state = replace(self.state, read_to=min(self.state.read_to, now))

    def _store(self, started: datetime, missed: list[Incoming], outcome: Future[Batch]) -> None:
        self._reading = False
        was_away, self._was_away = self._was_away, True  # until this read is safely stored
        now = self._time.to_platform(self._time.now())
        if error := outcome.exception():
            self._missed += missed
            self._fail(error, now)
            return
        batch = outcome.result()
        if batch.rest_until:
            self._rest_until = max(self._rest_until, self._time.from_platform(batch.rest_until))
        read_to = self._time.to_platform(started) - timedelta(seconds=self.feed.grace)
        state = FeedState(batch.cursor, read_to)
        self._problems.pop(self.feed.name, None)
        # The cursor moves in the transaction that stores what it passed.
        with self._referee.context(now, sync=False) as context:
            self.add_to_inbox(context, (*batch.posts, *missed))
            context.records.put(FEEDS, self.feed.name, state)
            self._note_health(context)
            if was_away and self.feed == self._platform.feeds[0]:
                self._make_up(context, read_to)
            if batch.warning and batch.warning != self._warning:
                context.mail.deliver([to_operators("delivery.warning", text=batch.warning)])
        if self._failures:
            log.info("다시 읽을 수 있습니다.")
        self.state, self._failures, self._was_away, self._warning = state, 0, False, batch.warning

    def _make_up(self, context: Context, read_to: datetime) -> None:
        if read_to - self.state.read_to > self._interval + _HICCUP:
            make_up_for_outage(context, self.state.read_to)

    def _fail(self, error: BaseException, now: datetime) -> None:
        problem = self._problems[self.feed.name] = describe(error)
        if not self._failures:
            log.warning("새 글을 읽지 못해 계속 다시 시도합니다: %s", problem)
        self._failures += 1
        if self._platform.metered:
            wait = max(self._interval, min(self._interval * self._failures, _LONGEST_RETRY))
            self._rest_until = self._time.from_platform(now + wait)
        if isinstance(error, RateLimited):
            self._rest_until = self._time.from_platform(max(error.until, now + self._interval))
        with self._referee.context(now) as context:
            self._note_health(context)

    def _note_health(self, context: Context) -> None:
        problem = next(iter(self._problems.values()), "")
        quota = self._platform.quota
        figures = (quota.left, quota.resets_at) if quota and quota.resets_at > context.now else ()
        health, last = Health(context.now, problem, *figures), context.records.get(HEALTH, ONLY)
        if last is None or replace(last, at=health.at) != health or abs(health.at - last.at) >= _HEARTBEAT:
            context.records.put(HEALTH, ONLY, health)

    def _is_since_first_start(self, post: Incoming) -> bool:
        # Some servers date posts to the second only.
        return post.at >= (
            self._first_start if post.at.microsecond else self._first_start.replace(microsecond=0)
        )


def _dated(post: Incoming, now: datetime) -> Incoming:
    """A post from a server whose clock runs far ahead would wait until then, and its game with it."""
    return replace(post, at=now) if post.at > now + _CLOCK_DRIFT else post
