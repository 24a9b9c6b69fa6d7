"""One turn of the worker: take in what has arrived, referee it, and send what is due."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from josagye.errors import UserError
from josagye.messages import Incoming
from josagye.platforms.base import Platform
from josagye.referee.records import HOME, ONLY, Home
from josagye.referee.referee import Referee
from josagye.referee.sequencer import Sequencer
from josagye.worker.lookups import Binder, ThreadFinder
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.poller import Poller
from josagye.worker.rereading import Rereader
from josagye.worker.sender import Sender
from josagye.worker.shortcut import Shortcut
from josagye.worker.steady import SteadyTime, set_games_back

if TYPE_CHECKING:
    from josagye.worker.watching.watcher import Watcher

_NOTABLE_STEP = timedelta(seconds=2)


class Worker:
    """Holds nothing that matters: a new one on the same database carries on where this one stopped."""

    def __init__(
        self,
        referee: Referee,
        platform: Platform,
        platform_calls: PlatformCalls,
        home: Home,
        watcher: "Watcher | None" = None,
    ) -> None:
        _move_in(referee, home)
        self._referee = referee
        referee.fits = platform.fits
        self._platform = platform
        self._time = time = SteadyTime(platform)
        self._platform_calls = platform_calls
        self._watcher = watcher
        self._sequencer = Sequencer(referee)
        problems: dict[str, str] = {}
        self._pollers = [
            Poller(referee, platform, platform_calls, time, feed, problems) for feed in platform.feeds
        ]
        # How much of the clock's steps back has been followed. One may have come while the bot was off.
        self._followed = min(platform.now() - self._pollers[0].state.read_to, timedelta())
        self._threads = ThreadFinder(self._sequencer, platform, platform_calls, time)
        self._rereader = Rereader(referee, platform, platform_calls, time, self._pollers[0])
        self._shortcut = Shortcut(referee, platform, self._pollers[0])
        self._binder = Binder(referee, platform, platform_calls, time)
        self._sender = Sender(referee, platform, platform_calls)
        self.next_deadline: datetime | None = None

    @property
    def until_next_read(self) -> timedelta | None:
        due = min(filter(None, (poller.next_read for poller in self._pollers)), default=None)
        return due - self._time.now() if due else None

    def read_soon(self) -> None:
        """From any thread: there may be a new mention."""
        self._pollers[0].wanted = True

    def hear(self, post: Incoming | None) -> None:
        """From any thread: the stream has brought this post, or None, word that there may be one."""
        self._shortcut.hear(post)

    def take_in(self) -> None:
        """Store what came of the requests that are over."""
        self._platform_calls.collect()
        self._sender.record(self._platform.now())
        if self._watcher:
            self._watcher.take_in()

    def turn(self) -> bool:
        """Returns whether another turn has more to do at once. Until then it waits for a request or time."""
        self._poll()  # first, so that the request is under way during the rest
        self.take_in()
        self._shortcut.take()
        self._poll()
        now = self._follow_clock()
        read_to = {poller.feed.name: poller.state.read_to for poller in self._pollers}
        handled = self._sequencer.run(now, read_to, bool(self._watcher and self._watcher.awaits_first_read))
        self.next_deadline = handled.next_due
        for poller in self._pollers:
            poller.deadline = handled.next_unread
        for post in handled.unplaced:
            self._threads.fetch(post)
        if self._watcher:
            self._watcher.turn()
        unfinished = self._sender.dispatch(self._platform.now())
        self._binder.bind_next()
        self._rereader.read_next()
        return unfinished or self._shortcut.has_more or (handled.progressed and handled.left_some)

    def _poll(self) -> None:
        for poller in self._pollers:
            poller.poll()

    def _follow_clock(self) -> datetime:
        """The platform's time. If that was set back, so is whatever would wait for it to come round again."""
        now = self._time.to_platform(self._time.now())
        if (step := self._time.set_back - self._followed) < _NOTABLE_STEP:
            return now
        with self._referee.context(now) as context:
            set_games_back(context, step)
            self._sender.set_back(context, step)
            home = context.records.need(HOME, ONLY)
            if home.first_start > now:
                home = replace(home, first_start=home.first_start - step)
                context.records.put(HOME, ONLY, home)
        self._followed += step
        for poller in self._pollers:
            poller.set_back(now, home.first_start)
        return now


def _move_in(referee: Referee, home: Home) -> None:
    with referee.context(home.first_start) as context:
        known = context.records.get(HOME, ONLY)
        if known is None:
            context.records.put(HOME, ONLY, home)
        elif known.account != home.account:
            raise UserError(
                f"이 데이터베이스는 다른 봇 계정({known.account})의 것입니다. 지금 계정: {home.account}\n"
                "원래 계정의 토큰을 쓰거나, DATABASE_URL로 새 데이터베이스를 지정해 주세요."
            )
