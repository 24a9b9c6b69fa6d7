"""One posting account's quota as a budget. No asker and no side game can spend what main games need."""

from collections import Counter, deque
from dataclasses import dataclass
from datetime import datetime, timedelta

from josagye.events import to_operators
from josagye.platforms.base import Platform, Quota
from josagye.referee.context import AT_ONCE, Context
from josagye.referee.faults import contained
from josagye.referee.registry import registry_of
from josagye.store.outbox import Priority
from josagye.store.tables import OutboxRow

CASUAL_A_MINUTE = 10  # for each asker
_MINUTE = timedelta(minutes=1)
# How many posts an asker has in a window of the quota before their answers rank one lower.
_ALLOWANCE = {Priority.MAIN_GAME: 3, Priority.PLAYER: 6}
_LOWERED = {Priority.MAIN_GAME: Priority.PLAYER, Priority.PLAYER: Priority.CASUAL}
# The share of the quota that each rank leaves untouched, on top of what main games are known to need.
# A fighter's or an operator's first answers may use the slack in that estimate, and no more.
_MARGIN = {Priority.MAIN_GAME: -0.015, Priority.PLAYER: 0.02, Priority.SIDE_GAME: 0.05, Priority.CASUAL: 0.10}
# An asker who has had this share of the quota leaves half of it to everyone else.
_SHARE = {Priority.SIDE_GAME: 0.20, Priority.CASUAL: 0.10}
_LEFT_TO_OTHERS = 0.5
# Lineups must be answered even on a night that is too big for one window.
_MOST_KEPT_FROM_PLAYERS = 0.85


@dataclass(frozen=True)
class _Spender:
    """An asker's DMs are counted apart, so that the pace of public answers does not tell of them."""

    asker: str | None
    direct: bool

    @classmethod
    def of(cls, row: OutboxRow) -> "_Spender":
        return cls(row.asker, row.visibility == "direct")


class Budget:
    def __init__(self, platform: Platform, narrator: str | None = None) -> None:
        self._narrator = narrator
        self._platform = platform
        self._recent: dict[str, deque[datetime]] = {}  # by lane
        self._spent: Counter[_Spender] = Counter()
        self._spent_until = self._warned_until = AT_ONCE
        self._needed: tuple[Context, int] | None = None

    @property
    def quota(self) -> Quota | None:
        return self._platform.quota_of(self._narrator)

    def holds_until(self, context: Context, row: OutboxRow, under_way: int) -> datetime | None:
        """None if the post may go. It may go sooner than the time given, if main games come to need less."""
        if row.part_of:  # what was begun is finished
            return None
        recent = self._recent.get(row.lane, deque())
        if len(recent) == CASUAL_A_MINUTE and context.now - recent[0] < _MINUTE:
            return recent[0] + _MINUTE
        quota = self.quota
        if quota is None or quota.resets_at <= context.now or not self._is_counted(row):
            return None
        spent = self._spent[_Spender.of(row)] if context.now < self._spent_until else 0
        rank = Priority(row.priority)
        while rank in _ALLOWANCE and spent >= _ALLOWANCE[rank]:
            rank = _LOWERED[rank]
        if rank == Priority.MAIN_GAME and not row.asker:
            return None
        needed: float = self._main_games_need(context, quota)
        if rank <= Priority.PLAYER:
            needed = min(needed, quota.limit * _MOST_KEPT_FROM_PLAYERS)
        spare = (quota.left - under_way - needed) / quota.limit
        if spare <= _MARGIN[rank]:
            self._warn(context, quota)
            return quota.resets_at
        has_had_their_share = spent >= quota.limit * _SHARE.get(rank, 1)
        return quota.resets_at if has_had_their_share and spare <= _LEFT_TO_OTHERS else None

    def spend(self, row: OutboxRow, now: datetime) -> None:
        if not (self._platform.metered and row.asker) or row.attempts:
            return
        quota = self.quota
        if quota and self._spent_until <= now < quota.resets_at:
            self._spent, self._spent_until = Counter(), quota.resets_at
        self._spent[_Spender.of(row)] += 1
        if row.lane != row.game:
            self._recent = {lane: times for lane, times in self._recent.items() if now - times[-1] < _MINUTE}
            self._recent.setdefault(row.lane, deque(maxlen=CASUAL_A_MINUTE)).append(now)

    def set_back(self) -> None:
        """The clock went back, and the last minute's answers would count until it came round again."""
        self._recent = {}

    def _is_counted(self, row: OutboxRow) -> bool:
        return row.visibility != "direct" or self._platform.quota_counts_dms

    def _main_games_need(self, context: Context, quota: Quota) -> int:
        """Worked out once a transaction. If a feature cannot say, half of the quota is kept for it."""
        if self._narrator:  # the games are the bot's to post
            return 0
        if self._needed is None or self._needed[0] is not context:
            faults: list[Exception] = []
            needs = (
                feature.posts_needed(context, quota.resets_at) for feature in registry_of(context).features
            )
            needed = sum(contained(lambda: needs, faults))
            self._needed = (context, needed + (quota.limit // 2 if faults else 0))
        return self._needed[1]

    def _warn(self, context: Context, quota: Quota) -> None:
        if self._warned_until <= context.now and not self._narrator:
            self._warned_until = quota.resets_at
            context.mail.deliver([to_operators("delivery.quota_low", left=quota.left, at=quota.resets_at)])
