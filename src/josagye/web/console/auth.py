"""Who is let in. Sessions live in memory, so restarting the console signs everyone out."""

import hashlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from josagye.text import clean
from josagye.web.console.pending import Pending
from josagye.web.site import new_token, same_secret

SESSION_SECONDS = 12 * 60 * 60
WINDOW_SECONDS = 5 * 60
TRIES_EACH = 5
TRIES_IN_ALL = 30  # so that changing one's address does not buy many more


@dataclass
class Session:
    ends: float
    token: str = field(default_factory=new_token)  # what its forms must carry
    pending: Pending = field(default_factory=Pending)


class Auth:
    def __init__(self, password: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._digest = _digest(password)
        self._clock = clock
        self._sessions: dict[str, Session] = {}
        self._failures: list[tuple[float, str]] = []

    def seconds_to_wait(self, address: str) -> int:
        now = self._clock()
        self._failures = [(at, who) for at, who in self._failures if at > now - WINDOW_SECONDS]
        theirs = [failure for failure in self._failures if failure[1] == address]
        for failures, allowed in ((theirs, TRIES_EACH), (self._failures, TRIES_IN_ALL)):
            if len(failures) >= allowed:
                return math.ceil(failures[0][0] + WINDOW_SECONDS - now)
        return 0

    def enter(self, password: str, address: str) -> str | None:
        """The new session's key. While an address must wait, not even the right password is looked at."""
        now = self._clock()
        if self.seconds_to_wait(address):
            return None
        if not same_secret(_digest(password), self._digest):
            self._failures.append((now, address))
            return None
        key = new_token()
        current = {old: session for old, session in self._sessions.items() if session.ends > now}
        self._sessions = current | {key: Session(now + SESSION_SECONDS)}
        return key

    def session(self, key: str) -> Session | None:
        session = self._sessions.get(key)
        return session if session and session.ends > self._clock() else None

    def leave(self, key: str) -> None:
        self._sessions.pop(key, None)


def _digest(password: str) -> str:
    """Of one length whatever the password's, and the same however its Hangul was composed."""
    return hashlib.sha256(clean(password).strip().encode()).hexdigest()
