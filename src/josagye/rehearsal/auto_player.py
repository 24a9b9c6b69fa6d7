"""Plays everyone but one account: their lineups, and their moves in any game. It uses no secret skills."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.records import todays_map
from josagye.referee.context import Context, Deadline
from josagye.referee.game_runner import GameRunner, all_running
from josagye.rehearsal import moves
from josagye.rehearsal.moves import Move
from josagye.rehearsal.recording import Recording

# How keen it is on each verb. Anything else is a last resort.
_WEIGHTS = {"공격": 6, "방어": 3, "반격": 2, "더블어택": 6, "심안": 6, "트루데미지": 6}
_PARTY = 3
_MOST_STEPS = 1000
_PROSE = {
    "선공": ("(자세를 낮춘다.)", "준비됐어.", "(숨을 고른다.)"),
    "공격": ("간다.", "(단숨에 거리를 좁힌다.)", "빈틈이야."),
    "방어": ("(뒤로 반걸음 물러선다.)", "그 정도로는 안 돼."),
    "반격": ("(피하지 않고 맞받아친다.)", "기다렸어."),
}

Opening = tuple[object, str, Move]  # a situation, who could move in it, and how


class Stop(Enum):
    YOUR_MOVE = auto()
    YOUR_WINDOW = auto()  # a skill could be sent now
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
        with self._recording.context() as context:
            opening = next(self._untried(self._openings(context)), None)
        if opening is None:
            return False
        situation, handle, move = opening
        self._tried.add((situation, handle))
        self._recording.post(handle, move.text, move.direct)
        return True

    def play_on(self) -> Stop:
        """Play the others and move the clock, until there is something for you to do or to see."""
        with self._recording.context() as context:
            # A spectator watches the games that no day's end would bring to a close.
            off_map = [runner for runner in all_running(context) if not getattr(runner.state, "cell", None)]
            watched = {runner.id for runner in self._your_games(context) or off_map}
            day, windows, waited = _unfinished_day(context), self._your_windows(context), False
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

    def _your_games(self, context: Context) -> list[GameRunner[Any, Any]]:
        return [runner for runner in all_running(context) if moves.player_in(runner, self._you)]

    def _your_windows(self, context: Context) -> set[object]:
        yours = self._your_games(context)
        return {
            (runner.id, runner.game_type.stage(runner.state))
            for runner in yours
            if runner.game_type.window(runner.state)
        }

    def _reason_to_stop(
        self, context: Context, watched: set[str], day: str | None, windows: set[object]
    ) -> Stop | None:
        arrivals = (*map(self._joiners, self._your_games(context)), self._acceptances(context))
        gathering = any(any(self._untried(openings)) for openings in arrivals)
        if day and day != _unfinished_day(context):
            return Stop.DAY_OVER
        if watched and watched.isdisjoint(runner.id for runner in all_running(context)):
            return Stop.GAME_OVER
        if not gathering and any(move.awaited for move in moves.moves_for(context, self._you)):
            return Stop.YOUR_MOVE
        if self._your_windows(context) - windows:
            return Stop.YOUR_WINDOW
        return None

    def _untried(self, openings: Iterator[Opening]) -> Iterator[Opening]:
        return (opening for opening in openings if opening[:2] not in self._tried)

    def _openings(self, context: Context) -> Iterator[Opening]:
        """Your own game's first."""
        for runner in sorted(all_running(context), key=lambda runner: not moves.player_in(runner, self._you)):
            yield from self._joiners(runner)
            waiting = runner.game_type.waiting_for(runner.state)
            yield from self._moves_in(
                runner, (context.people.account_of(player).handle for player in waiting)
            )
        yield from self._acceptances(context)
        yield from self._lineups(context)

    def _acceptances(self, context: Context) -> Iterator[Opening]:
        for who in Sheets(context).roster:
            if who.handle != self._you and moves.is_challenged(context, who):
                yield moves.ACCEPT.label, who.handle, moves.ACCEPT

    def _joiners(self, runner: GameRunner[Any, Any]) -> Iterator[Opening]:
        if (
            runner.game_type.is_open_to_join(runner.state)
            and len(runner.game_type.members(runner.state)) < _PARTY
        ):
            handles = (who.handle for who in runner.context.people.roster)
            yield from self._moves_in(runner, (h for h in handles if not moves.is_playing(runner.context, h)))

    def _moves_in(self, runner: GameRunner[Any, Any], handles: Iterable[str]) -> Iterator[Opening]:
        for handle in handles:
            if handle != self._you and (options := moves.game_moves(runner, handle)):
                yield (runner.id, len(runner.game.moves)), handle, self._pick(options)

    def _lineups(self, context: Context) -> Iterator[Opening]:
        day = moves.open_map(context)
        for faction in context.people.factions if day else ():
            speakers = [who.handle for who in context.people.speakers(faction)]
            if day and faction not in day.lineups and self._you not in speakers:
                fighters = moves.fit_members(context, day, faction)
                self._random.shuffle(fighters)
                fighters.sort(key=lambda who: who.handle != self._you)  # you came to fight
                yield day.date, speakers[0], Move("", moves.lineup_command(day, fighters), direct=True)

    def _pick(self, options: list[Move]) -> Move:
        weights = [_WEIGHTS.get(option.label, 0) for option in options]
        move = self._random.choices(options, weights)[0] if any(weights) else options[0]
        prose = self._random.choice(_PROSE.get(move.label, ("",)))
        return replace(move, text=f"{prose} {move.text}".strip())


def _unfinished_day(context: Context) -> str | None:
    day = todays_map(context)
    return str(day.date) if day and not day.finished else None
