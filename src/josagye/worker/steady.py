"""Keeping the worker's waits, and the games', at their length when the platform's clock is set back."""

from dataclasses import replace
from datetime import datetime, timedelta

from josagye.platforms.base import Platform
from josagye.referee.context import Context
from josagye.referee.game_runner import all_running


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


def set_games_back(context: Context, step: timedelta) -> None:
    """Redate what the clock's step has put in the future, or every move would be too early until then."""

    def redated(moment: datetime) -> datetime:
        return moment - step if moment > context.now else moment

    for runner in all_running(context):
        moves = tuple(replace(move, at=redated(move.at)) for move in runner.game.moves)
        context.records.put(runner.game_type.record_type, runner.id, replace(runner.game, moves=moves))
        up_at, due = runner.timing.up_at, runner.timing.due
        if up_at and up_at > context.now:
            runner.set_timing(up_at=up_at - step, due=due and due - step)
