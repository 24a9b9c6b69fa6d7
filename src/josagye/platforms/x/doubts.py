"""When not finding a post stops meaning "not yet"."""

from datetime import datetime, timedelta
from typing import NoReturn

from josagye.platforms.base import RateLimited, Undecided
from josagye.platforms.clock import Clock

SETTLE = timedelta(seconds=15)


class Doubts:
    """The posts that may be up although X does not show them, by key."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since: dict[str, datetime] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._since

    def begin(self, key: str) -> None:
        self._since[key] = self._clock.now()

    def end(self, key: str) -> None:
        self._since.pop(key, None)

    def not_found(self, key: str, tried_at: datetime, problem: str) -> NoReturn:
        """Asks for another look while X may be lagging, and after that for the operators."""
        settled = self._since.get(key, tried_at) + SETTLE
        if self._clock.now() < settled:  # looking any sooner would only use up the few reads
            raise RateLimited("보낸 글이 아직 보이지 않습니다", settled)
        self.end(key)
        raise Undecided(problem)
