"""Pausing and resuming. Time that the bot was paused runs against nobody."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from josagye.events import Event, public, to_operators
from josagye.referee.context import AT_ONCE, COMMON_SCOPE, Context, Deadline, Postponable
from josagye.referee.faults import contained
from josagye.referee.game_runner import all_running
from josagye.referee.records import ONLY, PAUSE
from josagye.referee.registry import registry_of

MOST_GIVEN_BACK = timedelta(hours=1)


@dataclass(frozen=True)
class Resumption:
    """What resuming now would set off. Names are those of the wording `deadline.<name>`."""

    postponed: list[tuple[str, datetime]]  # each with its new time, earliest first
    at_once: list[str]
    games: list[str]  # those that go on, by id


def on_resuming(context: Context) -> Resumption:
    """Changes nothing."""
    postponed = [(deadline.name, due) for deadline, due in _postponements(context)]
    sources = (source for feature in registry_of(context).features for source in feature.deadlines)
    overdue = sorted(
        (d for source in sources for d in contained(partial(source, context), []) if d.due <= context.now),
        key=lambda deadline: deadline.due,
    )
    names = dict.fromkeys(d.name for d in overdue if d.scope == COMMON_SCOPE and not d.despite_pause)
    return Resumption(
        postponed,
        [name for name in names if name not in dict(postponed)],
        [runner.id for runner in all_running(context)],
    )


def overview(context: Context) -> Iterator[Event]:
    if context.pause.wanted:
        yield to_operators("pause.on_resuming", then=on_resuming(context))


def deadlines(context: Context) -> Iterator[Deadline]:
    if context.pause.wanted != bool(context.pause.since):
        yield Deadline(AT_ONCE, "pause", _begin if context.pause.wanted else _resume, despite_pause=True)


def _postponements(context: Context) -> list[tuple[Postponable, datetime]]:
    """A deadline that fell within the pause gets what it had left when the pause began."""
    since = context.pause.since or context.now
    found = (
        deadline for feature in registry_of(context).features for deadline in feature.postponable(context)
    )
    return [
        (deadline, context.now + min(deadline.due - since, MOST_GIVEN_BACK))
        for deadline in sorted(found, key=lambda deadline: deadline.due)
        if since < deadline.due <= context.now
    ]


def _begin(context: Context) -> None:
    context.records.put(PAUSE, ONLY, replace(context.pause, since=context.now))
    context.mail.announce(public("game.pause_notice"))


def _resume(context: Context) -> None:
    for deadline, due in _postponements(context):
        deadline.move(context, due)
    context.records.put(PAUSE, ONLY, replace(context.pause, since=None, ended_at=context.now))
    context.mail.announce(public("game.resume_notice"))
    for runner in all_running(context):
        runner.publish([public("game.resumed")], new_cue=True)
