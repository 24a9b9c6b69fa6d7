"""What a player has done, in a game or outside any, so that an operator can take back the latest.

A feature offers acts through `Feature.acts`. One whose commands only change records needs nothing:
whatever a player's command changes outside a game is kept as a `LoggedAct`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from josagye.chat.commands import Command
from josagye.referee.context import Context
from josagye.referee.game_runner import find_runner
from josagye.referee.journal import as_json
from josagye.referee.request import Request
from josagye.store.records import RecordType

_LONGEST_COMMAND = 200


@dataclass(frozen=True)
class Act:
    at: datetime
    take_back: Callable[[Request], None]  # tells the operator what it was, or raises Refusal
    game: str | None = None
    running: bool = False  # in a game that the player is in now, which comes before anything later
    just_undone: bool = False  # a second undo is taken for an accident, unless it insists
    gone: bool = False  # has been taken back, and is offered only to catch that accident


@dataclass(frozen=True)
class LoggedAct:
    character: str
    at: datetime
    command: str
    changes: tuple[dict[str, Any], ...]  # as the journal keeps them
    undone: bool = False
    previous: str | None = None  # the key of this character's act before it
    opened: tuple[str, ...] = ()  # games

    def touches(self, record_type: RecordType[Any]) -> list[dict[str, Any]]:
        return [change for change in self.changes if change["kind"] == record_type.kind]


@dataclass(frozen=True)
class Affected:
    """A hook: the characters whom an act has changed, and who must hear that it is taken back."""

    by: Callable[[Context, LoggedAct], Iterable[str]]


LOGGED_ACTS: RecordType[LoggedAct] = RecordType("act", LoggedAct, is_live=lambda _: False)  # by number
LATEST_ACTS: RecordType[str] = RecordType("latest_act", str, revert="never")  # by character: its key


def log_act(request: Request, command: Command, mark: int) -> None:
    """Keep what a player's command has changed since `mark`. A move is kept by its game instead.

    A game that the command opened in passing is part of the act.
    """
    context = request.context
    changes = context.records.changes(mark)
    games = [change for change in changes if change.record_type.kind in context.registry.game_types]
    if any(game.before or not find_runner(context, game.key).timing.in_passing for game in games):
        return
    kept = tuple(
        as_json(change) for change in changes if change.record_type.kind in context.registry.record_types
    )
    if kept or games:
        who, key = request.me.id, str(context.next_number(LOGGED_ACTS.kind))
        previous, opened = context.records.get(LATEST_ACTS, who), tuple(game.key for game in games)
        text = str(command)[:_LONGEST_COMMAND]
        act = LoggedAct(who, request.post.at, text, kept, previous=previous, opened=opened)
        context.records.add(LOGGED_ACTS, key, act)
        context.records.put(LATEST_ACTS, who, key)


def logged_acts(context: Context, character: str) -> Iterator[tuple[str, LoggedAct]]:
    """With their keys, the latest first. Only as many are read as are asked for."""
    key, oldest = context.records.get(LATEST_ACTS, character), None
    while key:
        act = context.records.need(LOGGED_ACTS, key)
        yield key, act
        oldest = int(key)
        key = act.previous
    # Those that the first release stored are not linked.
    for key, act in sorted(context.records.all(LOGGED_ACTS).items(), key=lambda item: -int(item[0])):
        if act.character == character and (oldest is None or int(key) < oldest):
            yield key, act
