"""Telling X's 403s apart: one about this request, one about money, and one that passes."""

import json
import re
from collections.abc import Callable
from datetime import datetime, timedelta

from josagye.messages import Outgoing, Receipt
from josagye.platforms.base import Rejected, Unavailable

_SPENDING_LIMIT = re.compile(r"spend(ing)?[ _-]?(cap|limit)", re.IGNORECASE)
_GLITCH = re.compile("authenticating with unknown", re.IGNORECASE)  # valid keys get it now and then
_WAITS = tuple(timedelta(seconds=seconds) for seconds in (2, 10, 30, 60, 120))


class TurnedAway(Unavailable):
    """A 403 that says nothing of the request or of what the app may do."""


def is_spending_limit(status: int, body: str) -> bool:
    return status == 403 and _problem(body) is not None and _SPENDING_LIMIT.search(body) is not None


def is_passing(status: int, body: str) -> bool:
    """The API itself answers in JSON, so anything else is a firewall's page."""
    return status == 403 and (_problem(body) is None or _GLITCH.search(body) is not None)


def reason_in(body: str) -> str:
    problem = _problem(body) or {}
    # A 400's own detail says only that some parameter is wrong, and its first error says which.
    match problem.get("errors"):
        case [{"message": str(message)}, *_]:
            return message
    return str(problem.get("detail") or problem.get("title") or problem.get("reason") or "")


def _problem(body: str) -> dict[str, object] | None:
    try:
        found = json.loads(body)
    except ValueError:
        return None
    return found if isinstance(found, dict) else None


class Retries:
    """Gives a post that is turned away a few more tries, and no more: a firewall may bar it for good."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._waiting: dict[str, tuple[int, datetime, str]] = {}  # tries made, the next, and why; by key

    def send(self, post: Outgoing, attempt: Callable[[Outgoing], Receipt]) -> Receipt:
        tries, next_try, problem = self._waiting.get(post.key, (0, None, ""))
        if next_try and self._now() < next_try <= self._now() + _WAITS[-1]:  # unless the clock was set back
            raise TurnedAway(problem)
        self._waiting.pop(post.key, None)
        try:
            return attempt(post)
        except TurnedAway as error:
            if tries == len(_WAITS):
                raise Rejected(str(error)) from None
            self._waiting[post.key] = (tries + 1, self._now() + _WAITS[tries], str(error))
            raise
