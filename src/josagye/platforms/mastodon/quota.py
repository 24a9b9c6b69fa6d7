"""The posting quota, from headers that it shares with the request throttle.

The answer to a post shows whichever of the two has fewer left. Only the quota's window is three hours long.
While the throttle shows, the quota has at least as many left, and the posts are counted here instead.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Lock

from josagye.platforms.base import Quota

STOCK_LIMIT = 300  # of both
QUOTA_WINDOW = timedelta(hours=3)
THROTTLE_WINDOW = timedelta(minutes=5)
_ROUNDING = timedelta(seconds=2)  # a reset keeps the fraction of the second in which it was worked out
_OVERTAKEN = 20  # answers to posts sent side by side come back in any order


class QuotaKeeper:
    def __init__(self) -> None:
        self._lock = Lock()
        self.quota: Quota | None = None
        self._limit: int | None = None  # once the headers have shown the quota itself
        self._is_lifted = False  # the server allows more than a stock one

    def hear(self, shown: Quota | None, now: datetime, spent: bool, is_mastodon: bool) -> None:
        """From the answer to a post. `spent` says whether that post counts against the quota."""
        with self._lock:
            known = self.quota if self.quota and self.quota.resets_at > now + _ROUNDING else None
            if shown is None:
                return
            if _is_the_quota(shown, now):
                self._limit = shown.limit
                self.quota = known if known and known.left < shown.left else shown
            elif self._limit or (is_mastodon and shown.limit == STOCK_LIMIT and not self._is_lifted):
                limit = self._limit or STOCK_LIMIT
                self._count(known or Quota(limit, limit, _window_end(now)), spent, at_least=shown.left)

    def run_out(self, until: datetime, now: datetime) -> None:
        """After a 429, which only the quota can make last longer than the throttle's window."""
        if _ends_a_window(until) and until - now > THROTTLE_WINDOW + _ROUNDING:
            with self._lock:
                self.quota = Quota(self._limit or STOCK_LIMIT, 0, until)

    def _count(self, known: Quota, spent: bool, at_least: int) -> None:
        left = known.left - spent
        self._is_lifted = not self._limit and at_least > left + _OVERTAKEN
        self.quota = None if self._is_lifted else replace(known, left=max(left, at_least))


def _is_the_quota(shown: Quota, now: datetime) -> bool:
    # The throttle's last window of the three hours ends when the quota's does.
    could_be_throttle = shown.limit == STOCK_LIMIT and shown.resets_at - now <= THROTTLE_WINDOW + _ROUNDING
    return _ends_a_window(shown.resets_at) and not could_be_throttle


def _ends_a_window(moment: datetime) -> bool:
    return _window_end(moment - _ROUNDING) <= moment + _ROUNDING


def _window_end(now: datetime) -> datetime:
    return now + QUOTA_WINDOW - (now - datetime.fromtimestamp(0, UTC)) % QUOTA_WINDOW
