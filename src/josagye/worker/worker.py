"""One turn of the worker: take in what has arrived, referee it, and send what is due."""

from datetime import datetime

from josagye.errors import UserError
from josagye.platforms.base import Platform
from josagye.referee.docket import Docket
from josagye.referee.referee import Referee
from josagye.referee.state import HOME, ONLY, Home
from josagye.worker.errands import Errands
from josagye.worker.lookups import Binder, ThreadFinder
from josagye.worker.poller import Poller
from josagye.worker.sender import Sender


class Worker:
    """Holds nothing that matters: a new one on the same database carries on where this one stopped."""

    def __init__(self, referee: Referee, platform: Platform, errands: Errands, home: Home) -> None:
        _move_in(referee, home)
        self._platform = platform
        self._errands = errands
        self._docket = Docket(referee)
        problems: dict[str, str] = {}
        self._pollers = [Poller(referee, platform, errands, feed, problems) for feed in platform.feeds]
        self._threads = ThreadFinder(self._docket, platform, errands)
        self._binder = Binder(referee, platform, errands)
        self._sender = Sender(referee, platform, errands)
        self.next_deadline: datetime | None = None

    @property
    def next_read(self) -> datetime | None:
        return min(filter(None, (poller.next_read for poller in self._pollers)), default=None)

    def read_soon(self) -> None:
        """From any thread: there may be a new mention."""
        self._pollers[0].wanted = True

    def take_in(self) -> None:
        """Store what came of the requests that are over."""
        self._errands.collect()
        self._sender.record(self._platform.now())

    def turn(self) -> bool:
        """Returns whether another turn has more to do at once. Until then it waits for a request or time."""
        self._poll()  # first, so that the request is under way during the rest
        self.take_in()
        self._poll()
        now = self._platform.now()
        handled = self._docket.run(now, {poller.feed.name: poller.state.read_to for poller in self._pollers})
        self.next_deadline = handled.next_due
        for poller in self._pollers:
            poller.deadline = handled.next_unread
        for post in handled.unplaced:
            self._threads.fetch(post, now)
        unfinished = self._sender.dispatch(self._platform.now())
        self._binder.bind_next(now)
        return unfinished or (handled.progressed and handled.left_some)

    def _poll(self) -> None:
        for poller in self._pollers:
            poller.poll(self._platform.now())


def _move_in(referee: Referee, home: Home) -> None:
    with referee.desk(home.first_start) as desk:
        known = desk.records.get(HOME, ONLY)
        if known is None:
            desk.records.put(HOME, ONLY, home)
        elif known.account != home.account:
            raise UserError(
                f"이 데이터베이스는 다른 봇 계정({known.account})의 것입니다. 지금 계정: {home.account}\n"
                "원래 계정의 토큰을 쓰거나, DATABASE_URL로 새 데이터베이스를 지정해 주세요."
            )
