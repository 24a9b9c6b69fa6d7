"""Pausing and resuming. Time that the bot was paused runs against nobody."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from josagye.games.core import Event, public, to_operators
from josagye.referee.desk import AT_ONCE, SEASON, Deadline, Desk, Postponable
from josagye.referee.faults import contained
from josagye.referee.play import all_running
from josagye.referee.state import ONLY, PAUSE

MOST_GIVEN_BACK = timedelta(hours=1)


@dataclass(frozen=True)
class Resumption:
    """What resuming now would set off. Names are those of the wording `deadline.<name>`."""

    postponed: list[tuple[str, datetime]]  # each with its new time, earliest first
    at_once: list[str]
    games: list[str]  # those that go on, by id


def on_resuming(desk: Desk) -> Resumption:
    """Changes nothing."""
    postponed = [(deadline.name, due) for deadline, due in _postponements(desk)]
    sources = (source for feature in desk.book.features for source in feature.deadlines)
    overdue = sorted(
        (d for source in sources for d in contained(partial(source, desk), []) if d.due <= desk.now),
        key=lambda deadline: deadline.due,
    )
    names = dict.fromkeys(d.name for d in overdue if d.scope == SEASON and not d.despite_pause)
    return Resumption(
        postponed,
        [name for name in names if name not in dict(postponed)],
        [play.id for play in all_running(desk)],
    )


def overview(desk: Desk) -> Iterator[Event]:
    if desk.pause.wanted:
        yield to_operators("pause.on_resuming", then=on_resuming(desk))


def deadlines(desk: Desk) -> Iterator[Deadline]:
    if desk.pause.wanted != bool(desk.pause.since):
        yield Deadline(AT_ONCE, "pause", _begin if desk.pause.wanted else _resume, despite_pause=True)


def _postponements(desk: Desk) -> list[tuple[Postponable, datetime]]:
    """A deadline that fell within the pause gets what it had left when the pause began."""
    since = desk.pause.since or desk.now
    found = (deadline for feature in desk.book.features for deadline in feature.postponable(desk))
    return [
        (deadline, desk.now + min(deadline.due - since, MOST_GIVEN_BACK))
        for deadline in sorted(found, key=lambda deadline: deadline.due)
        if since < deadline.due <= desk.now
    ]


def _begin(desk: Desk) -> None:
    desk.records.put(PAUSE, ONLY, replace(desk.pause, since=desk.now))
    desk.mail.announce(public("game.pause_notice"))


def _resume(desk: Desk) -> None:
    for deadline, due in _postponements(desk):
        deadline.move(desk, due)
    desk.records.put(PAUSE, ONLY, replace(desk.pause, since=None))
    desk.mail.announce(public("game.resume_notice"))
    for play in all_running(desk):
        play.publish([public("game.resumed")], new_cue=True)
