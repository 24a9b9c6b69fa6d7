"""The posting quota as a budget: the season's posts first, then side games, then casual replies."""

from collections import deque
from datetime import datetime, timedelta

from josagye.games.core import to_operators
from josagye.platforms.base import Platform
from josagye.referee.desk import Desk
from josagye.referee.mail import CASUAL
from josagye.store.outbox import Priority
from josagye.store.tables import OutboxRow

CASUAL_A_MINUTE = 10  # for each account
CASUAL_BACKLOG = 100  # for each account; what is older than its newest so many is dropped
_MINUTE = timedelta(minutes=1)
# The share of the quota that each priority leaves untouched, on top of what the season is known to need.
_MARGIN = {Priority.SIDE_GAME: 0.03, Priority.CASUAL: 0.10}
_MOST_RESERVED = 0.75


class Budget:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._recent: dict[str, deque[datetime]] = {}
        self._warned_until: datetime | None = None

    def allows(self, desk: Desk, row: OutboxRow, under_way: int) -> bool:
        recent = self._recent.get(row.lane, deque())
        if len(recent) == CASUAL_A_MINUTE and desk.now - recent[0] < _MINUTE:
            return False
        quota = self._platform.quota
        if row.priority == Priority.SEASON or quota is None or quota.resets_at <= desk.now:
            return True
        needed = sum(feature.posts_needed(desk, quota.resets_at) for feature in desk.book.features)
        reserve = min(needed, quota.limit * _MOST_RESERVED) + quota.limit * _MARGIN[Priority(row.priority)]
        if quota.left - under_way > reserve:
            return True
        if self._warned_until is None or self._warned_until <= desk.now:
            self._warned_until = quota.resets_at
            desk.mail.deliver([to_operators("delivery.quota_low", left=quota.left, at=quota.resets_at)])
        return False

    def spend(self, row: OutboxRow, now: datetime) -> None:
        if self._platform.metered and row.lane.startswith(CASUAL) and not row.attempts:
            self._recent = {lane: times for lane, times in self._recent.items() if now - times[-1] < _MINUTE}
            self._recent.setdefault(row.lane, deque(maxlen=CASUAL_A_MINUTE)).append(now)
