"""Games and posts that wait on the bot instead of on a player, and telling the operators of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from josagye.games.core import Event, to_operators
from josagye.referee.desk import AT_ONCE, Desk
from josagye.referee.faults import contained
from josagye.referee.play import Play, all_running
from josagye.referee.routing import is_of_the_season
from josagye.referee.state import FEEDS, HEALTH, ONLY
from josagye.store.outbox import Status
from josagye.store.tables import OutboxRow

PATIENCE = timedelta(minutes=1)  # a shorter wait is ordinary
_CLOCK_PATIENCE = timedelta(minutes=3)  # a window's end waits for the slowest feed
_LOOK_EVERY = timedelta(seconds=30)
# Between alerts, which spend the quota too. Anyone can open a side game.
_GAP = {True: timedelta(minutes=5), False: timedelta(hours=1)}
_LISTED = 8

Cause = Literal["quota", "sending", "unconfirmed", "undecided", "reading", "clock"]


@dataclass(frozen=True)
class Holdup:
    cause: Cause
    since: datetime
    problem: str = ""
    number: int | None = None  # of the post that is waited for
    game: str | None = None
    names: tuple[str, ...] = ()
    urgent: bool = True


def holdups(desk: Desk) -> list[Holdup]:
    """The season's first."""
    # A feature that cannot list its games is reported by its deadlines, and must not hide the others'.
    found = list(contained(lambda: filter(None, map(_of_game, all_running(desk))), []))
    named = {holdup.number for holdup in found}
    for row in desk.tx.outbox.with_status(Status.SENDING):
        if row.seq not in named and row.problem and desk.now - (row.tried_at or desk.now) >= PATIENCE:
            found.append(Holdup("unconfirmed", row.created_at, row.problem, row.seq, urgent=not row.asker))
    return sorted(found, key=lambda holdup: not holdup.urgent)


def describe(found: list[Holdup]) -> Iterator[Event]:
    yield from (to_operators("holdup.line", holdup=holdup) for holdup in found[:_LISTED])
    if len(found) > _LISTED:
        yield to_operators("holdup.more", count=len(found) - _LISTED)


class Lookout:
    """Reports each holdup once, when it has been seen twice running: a bot just started is catching up."""

    def __init__(self) -> None:
        self._next_look = AT_ONCE + _LOOK_EVERY
        self._quiet_until = {True: AT_ONCE, False: AT_ONCE}
        self._told: dict[tuple[str | None, int | None], bool] = {}

    def is_due(self, now: datetime) -> bool:
        return not self._next_look - _LOOK_EVERY <= now < self._next_look  # the clock may have gone back

    def look(self, desk: Desk) -> None:
        self._next_look = desk.now + _LOOK_EVERY
        # A post that was given up on has had an alert of its own.
        found = {(h.game, h.number): h for h in holdups(desk) if h.cause != "undecided"}
        news = {
            key: holdup
            for key, holdup in found.items()
            if self._told.get(key) is False and desk.now >= self._quiet_until[holdup.urgent]
        }
        self._told = {key: key in news or self._told.get(key, False) for key in found}
        if news:
            self._quiet_until |= {holdup.urgent: desk.now + _GAP[holdup.urgent] for holdup in news.values()}
            desk.mail.deliver([to_operators("holdup.alert"), *describe(list(news.values()))])


def _of_game(play: Play[Any, Any]) -> Holdup | None:
    desk, pace = play.desk, play.pace
    row = desk.tx.outbox.first_not_up(play.id, undecided_too=pace.up_at is None)
    health = desk.records.get(HEALTH, ONLY)
    cause: Cause
    if row and desk.now - row.created_at >= PATIENCE:
        cause, since, problem = _why_not_up(row), row.created_at, row.problem or ""
    elif health and health.problem and desk.now - (since := _read_to(desk)) >= PATIENCE:
        cause, problem = "reading", health.problem
    elif pace.due and _is_overdue(play, pace.due):
        cause, since, problem = "clock", pace.due, ""
    else:
        return None
    names = tuple(desk.people.name_of(player) for player in play.table.members(play.state))
    number = row.seq if row and cause not in ("reading", "clock") else None
    return Holdup(cause, since, problem, number, play.id, names, is_of_the_season(play))


def _why_not_up(row: OutboxRow) -> Cause:
    if row.status == Status.QUEUED:
        return "sending" if row.problem else "quota"
    return "unconfirmed" if row.status == Status.SENDING else "undecided"


def _read_to(desk: Desk) -> datetime:
    return min((feed.read_to for feed in desk.records.live(FEEDS).values()), default=desk.now)


def _is_overdue(play: Play[Any, Any], due: datetime) -> bool:
    late = play.desk.now - due >= _CLOCK_PATIENCE
    return late and not play.desk.pause.wanted and play.table.window(play.state) is not None
