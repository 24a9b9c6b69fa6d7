"""Plays everyone but one account: their moves in any game, and whatever else a feature has them do."""

import random
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from enum import Enum, auto
from functools import partial
from typing import Any

from josagye.referee.context import Context, Deadline
from josagye.referee.game_runner import GameRunner, all_running
from josagye.referee.pages.parts import AutoMove
from josagye.rehearsal.buttons import (
    buttons_for,
    game_buttons,
    game_to_name,
    is_playing,
    player_id,
    player_in,
    windows_for,
)
from josagye.rehearsal.parts import rehearsal_parts, view_of
from josagye.rehearsal.recording import Recording

_PARTY = 3
_MOST_STEPS = 1000


class Stop(Enum):
    YOUR_MOVE = auto()
    YOUR_WINDOW = auto()  # for a while you may send something, but nothing needs it
    GAME_OVER = auto()
    DAY_OVER = auto()
    TIME_PASSED = auto()
    NOTHING_LEFT = auto()


def next_deadline(context: Context) -> Deadline | None:
    return next(
        (deadline for deadline in context.registry.deadlines(context) if deadline.due > context.now), None
    )


class AutoPlayer:
    def __init__(self, recording: Recording, you: str) -> None:
        self._recording = recording
        self._you = you
        self._random = random.Random(f"{recording.setup.seed}|{len(recording.lines)}")
        self._tried: set[object] = set()  # so that a refused move is not sent for ever

    def move_once(self) -> bool:
        """Returns False if nobody else has anything to do."""
        return self._send_first(self._moves)

    def skip_to(self, moment: datetime) -> None:
        """Move the clock. Before each deadline on the way, the others do what it asks of them."""
        self._recording.check_jump(moment)
        while self._recording.sandbox.now < moment:
            with self._recording.context() as context:
                deadline = next_deadline(context)
            if deadline is None or deadline.due > moment or len(self._tried) >= _MOST_STEPS:
                self._recording.advance_to(moment)
            elif not self._send_first(partial(self._moves_before, deadline)):
                self._recording.advance_to(deadline.due)

    def play_on(self) -> Stop:
        """Play the others and move the clock, until there is something for you to do or to see."""
        with self._recording.context() as context:
            # A spectator watches the games that no day's end would bring to a close.
            apart = [runner for runner in all_running(context) if not view_of(runner).is_part_of_day(runner)]
            watched = {runner.id for runner in self._your_games(context) or apart}
            day, windows, waited = _unfinished_day(context), set(windows_for(context, self._you)), False
        for _ in range(_MOST_STEPS):
            with self._recording.context() as context:
                if stop := self._reason_to_stop(context, watched, day, windows):
                    return stop
                watched = watched or {runner.id for runner in self._your_games(context)}
                day, deadline = day or _unfinished_day(context), next_deadline(context)
            if self.move_once():
                continue
            if deadline is None:
                return Stop.NOTHING_LEFT
            if waited and not day and not watched:
                break
            self._recording.advance_to(deadline.due)
            waited = True
        return Stop.TIME_PASSED

    def _send_first(self, moves: Callable[[Context], Iterator[AutoMove]]) -> bool:
        with self._recording.context() as context:
            if (move := next(self._untried(moves(context)), None)) is None:
                return False
            game = game_to_name(context, move.handle, move.game)
        self._tried.add((move.situation, move.handle))
        self._recording.post(move.handle, move.button.text, move.button.direct, game)
        return True

    def _your_games(self, context: Context) -> list[GameRunner[Any, Any]]:
        return [runner for runner in all_running(context) if player_in(runner, self._you)]

    def _reason_to_stop(
        self, context: Context, watched: set[str], day: str | None, windows: set[object]
    ) -> Stop | None:
        arrivals = (*map(self._joiners, self._your_games(context)), _acceptances(context))
        gathering = any(any(self._untried(moves)) for moves in arrivals)
        if day and day != _unfinished_day(context):
            return Stop.DAY_OVER
        if watched and watched.isdisjoint(runner.id for runner in all_running(context)):
            return Stop.GAME_OVER
        if not gathering and any(button.awaited for button in buttons_for(context, self._you)):
            return Stop.YOUR_MOVE
        if windows_for(context, self._you).keys() - windows:
            return Stop.YOUR_WINDOW
        return None

    def _untried(self, moves: Iterator[AutoMove]) -> Iterator[AutoMove]:
        others = (move for move in moves if move.handle != self._you)
        return (move for move in others if (move.situation, move.handle) not in self._tried)

    def _moves(self, context: Context) -> Iterator[AutoMove]:
        """Your own game's first."""
        for runner in sorted(all_running(context), key=lambda runner: not player_in(runner, self._you)):
            yield from self._game_moves(runner)
        yield from self._moves_outside_games(context)

    def _moves_before(self, deadline: Deadline, context: Context) -> Iterator[AutoMove]:
        for runner in all_running(context):
            if runner.id == deadline.scope:
                yield from self._game_moves(runner)
        yield from self._moves_outside_games(context)

    def _game_moves(self, runner: GameRunner[Any, Any]) -> Iterator[AutoMove]:
        yield from self._joiners(runner)
        people, waiting = runner.context.people, runner.game_type.waiting_for(runner.state)
        yield from self._moves_in(runner, (people.account_of(player).handle for player in waiting))

    def _moves_outside_games(self, context: Context) -> Iterator[AutoMove]:
        yield from _acceptances(context)
        for parts in rehearsal_parts(context):
            yield from parts.auto_moves(context, self._you, self._random)

    def _joiners(self, runner: GameRunner[Any, Any]) -> Iterator[AutoMove]:
        if (
            runner.game_type.is_open_to_join(runner.state)
            and len(runner.game_type.members(runner.state)) < _PARTY
        ):
            handles = (who.handle for who in runner.context.people.roster)
            yield from self._moves_in(runner, (h for h in handles if not is_playing(runner.context, h)))

    def _moves_in(self, runner: GameRunner[Any, Any], handles: Iterable[str]) -> Iterator[AutoMove]:
        for handle in handles:
            if handle != self._you and (options := game_buttons(runner, handle)):
                button = view_of(runner).auto_move(runner, player_id(runner, handle), options, self._random)
                yield AutoMove((runner.id, len(runner.game.moves)), handle, button, runner.id)


def _acceptances(context: Context) -> Iterator[AutoMove]:
    return (move for parts in rehearsal_parts(context) for move in parts.acceptances(context))


def _unfinished_day(context: Context) -> str | None:
    return next(filter(None, (parts.unfinished_day(context) for parts in rehearsal_parts(context))), None)
