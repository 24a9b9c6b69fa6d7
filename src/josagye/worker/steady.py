"""The time that the worker's own waits are measured in."""

from datetime import datetime, timedelta

from josagye.platforms.base import Platform


class SteadyTime:
    """The platform's time with every step back left out, so that none can draw out a wait."""

    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._last = platform.now()
        self.set_back = timedelta()  # in all

    def now(self) -> datetime:
        now = self._platform.now()
        self.set_back += max(self._last - now, timedelta())
        self._last = now
        return now + self.set_back

    def from_platform(self, moment: datetime) -> datetime:
        return moment + self.set_back

    def to_platform(self, moment: datetime) -> datetime:
        return moment - self.set_back
