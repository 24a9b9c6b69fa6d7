"""Games and posts that wait on the bot instead of on a player, and telling the operators of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from josagye.events import Event, to_operators
from josagye.referee.context import AT_ONCE, Context
from josagye.referee.faults import contained
from josagye.referee.game_runner import GameRunner, all_running
from josagye.referee.records import FEEDS, HEALTH, ONLY
from josagye.referee.routing import is_main_game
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


def holdups(context: Context) -> list[Holdup]:
    """Those of main games first."""
    # A feature that cannot list its games is reported by its deadlines, and must not hide the others'.
    found = list(contained(lambda: filter(None, map(_of_game, all_running(context))), []))
    named = {holdup.number for holdup in found}
    for row in context.tx.outbox.with_status(Status.SENDING):
        if row.seq not in named and row.problem and context.now - (row.tried_at or context.now) >= PATIENCE:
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

    def look(self, context: Context) -> None:
        self._next_look = context.now + _LOOK_EVERY
        # A post that was given up on has had an alert of its own.
        found = {(h.game, h.number): h for h in holdups(context) if h.cause != "undecided"}
        news = {
            key: holdup
            for key, holdup in found.items()
            if self._told.get(key) is False and context.now >= self._quiet_until[holdup.urgent]
        }
        self._told = {key: key in news or self._told.get(key, False) for key in found}
        if news:
            self._quiet_until |= {
                holdup.urgent: context.now + _GAP[holdup.urgent] for holdup in news.values()
            }
            context.mail.deliver([to_operators("holdup.alert"), *describe(list(news.values()))])


def _of_game(runner: GameRunner[Any, Any]) -> Holdup | None:
    context, timing = runner.context, runner.timing
    row = context.tx.outbox.first_not_up(runner.id, undecided_too=timing.up_at is None)
    health = context.records.get(HEALTH, ONLY)
    cause: Cause
    if row and context.now - row.created_at >= PATIENCE:
        cause, since, problem = _why_not_up(row), row.created_at, row.problem or ""
    elif health and health.problem and context.now - (since := _read_to(context)) >= PATIENCE:
        cause, problem = "reading", health.problem
    elif timing.due and _is_overdue(runner, timing.due):
        cause, since, problem = "clock", timing.due, ""
    else:
        return None
    names = tuple(context.people.name_of(player) for player in runner.game_type.members(runner.state))
    number = row.seq if row and cause not in ("reading", "clock") else None
    return Holdup(cause, since, problem, number, runner.id, names, is_main_game(runner))


def _why_not_up(row: OutboxRow) -> Cause:
    if row.status == Status.QUEUED:
        return "sending" if row.problem else "quota"
    return "unconfirmed" if row.status == Status.SENDING else "undecided"


def _read_to(context: Context) -> datetime:
    return min((feed.read_to for feed in context.records.live(FEEDS).values()), default=context.now)


def _is_overdue(runner: GameRunner[Any, Any], due: datetime) -> bool:
    late = runner.context.now - due >= _CLOCK_PATIENCE
    return late and not runner.context.pause.wanted and runner.game_type.window(runner.state) is not None
