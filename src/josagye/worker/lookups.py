"""Asking the platform what the referee cannot know: whose a handle is, and where a reply stands."""

import logging
from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import partial

from josagye.messages import Account, Incoming
from josagye.platforms.base import Platform, Unavailable
from josagye.referee.context import AT_ONCE
from josagye.referee.referee import Referee
from josagye.referee.sequencer import Sequencer
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.steady import SteadyTime
from josagye.worker.trouble import describe

log = logging.getLogger(__name__)

_LOOK_AROUND = timedelta(seconds=5)
_AFTER_FAILURE = timedelta(seconds=60)
_UNHURRIED = timedelta(seconds=3)
_AT_FULL_SPEED = 60  # lookups; those of a larger roster must leave room in the request limit for reading
_THREAD_RETRY = timedelta(seconds=3)
_THREAD_TRIES = 5


class Binder:
    """Ties the handles of the roster and the settings to account ids, one at a time."""

    def __init__(
        self, referee: Referee, platform: Platform, platform_calls: PlatformCalls, time: SteadyTime
    ) -> None:
        self._time = time
        self._referee = referee
        self._platform = platform
        self._platform_calls = platform_calls
        self._due: datetime | None = AT_ONCE  # None while a lookup is under way
        self._not_before: dict[str, datetime] = {}
        self._lookups = 0

    def bind_next(self) -> None:
        now = self._time.now()
        if self._due is None or self._due > now:
            return
        with self._referee.context(self._platform.now(), write=False) as context:
            unbound = context.people.unbound_handles()
        if handle := next((h for h in unbound if self._not_before.get(h, AT_ONCE) <= now), None):
            self._due = None
            self._platform_calls.start(partial(self._platform.lookup, handle), partial(self._bind, handle))
        else:
            self._due = now + _LOOK_AROUND

    def _bind(self, handle: str, outcome: Future[Account | None]) -> None:
        now = self._time.now()
        self._lookups += 1
        self._due = now + _UNHURRIED if self._platform.metered and self._lookups > _AT_FULL_SPEED else now
        if not (error := outcome.exception()) and (account := outcome.result()):
            with self._referee.context(self._platform.now()) as context:
                context.people.bind(handle, account)
            return
        self._not_before[handle] = now + timedelta(seconds=self._platform.lookup_retry_seconds)
        log.warning("계정을 찾지 못했습니다: %s (%s)", handle, describe(error) if error else "없는 계정")
        if error:
            self._due = now + _AFTER_FAILURE


class ThreadFinder:
    """Fetches a reply's ancestors, where players talked among themselves between two of the bot's posts."""

    def __init__(
        self, sequencer: Sequencer, platform: Platform, platform_calls: PlatformCalls, time: SteadyTime
    ) -> None:
        self._time = time
        self._sequencer = sequencer
        self._platform = platform
        self._platform_calls = platform_calls
        # By post: the tries so far, and when the next is due; None while one is under way.
        self._tries: dict[str, tuple[int, datetime | None]] = {}

    def fetch(self, post: Incoming) -> None:
        now = self._time.now()
        tries, due = self._tries.get(post.id, (0, now))
        if due and due <= now:
            self._tries[post.id] = (tries + 1, None)
            self._platform_calls.start(partial(self._platform.ancestors, post), partial(self._place, post.id))

    def _place(self, post_id: str, outcome: Future[tuple[str, ...]]) -> None:
        tries, _ = self._tries.pop(post_id)
        if (error := outcome.exception()) is None:
            self._sequencer.ancestors[post_id] = outcome.result()
        elif isinstance(error, Unavailable) and tries < _THREAD_TRIES:
            self._tries[post_id] = (tries, self._time.now() + _THREAD_RETRY * tries)
        else:  # better to point its author to the thread than to keep their game waiting
            log.warning("타래를 확인하지 못했습니다: %s", describe(error))
            self._sequencer.ancestors[post_id] = ()
