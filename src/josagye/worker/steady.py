"""Keeping the worker's waits, and the games', at their length when the platform's clock is set back."""

from dataclasses import replace
from datetime import datetime, timedelta

from josagye.platforms.base import Platform
from josagye.referee.desk import Desk
from josagye.referee.play import all_running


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


def set_games_back(desk: Desk, step: timedelta) -> None:
    """Redate what the clock's step has put in the future, or every move would be too early until then."""

    def redated(moment: datetime) -> datetime:
        return moment - step if moment > desk.now else moment

    for play in all_running(desk):
        moves = tuple(replace(move, at=redated(move.at)) for move in play.game.moves)
        desk.records.put(play.table.shelf, play.id, replace(play.game, moves=moves))
        up_at, due = play.pace.up_at, play.pace.due
        if up_at and up_at > desk.now:
            play.set_pace(up_at=up_at - step, due=due and due - step)
