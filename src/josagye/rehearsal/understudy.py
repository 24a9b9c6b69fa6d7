"""Plays everyone but one account: their lineups, and their moves in any game. It uses no secret skills."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from josagye.referee.desk import Deadline, Desk
from josagye.referee.play import Play, all_running
from josagye.referee.sauvemoi.shelves import todays_map
from josagye.rehearsal import moves
from josagye.rehearsal.moves import Move
from josagye.rehearsal.take import Take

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


def next_deadline(desk: Desk) -> Deadline | None:
    return next((deadline for deadline in desk.book.deadlines(desk) if deadline.due > desk.now), None)


class Understudy:
    def __init__(self, take: Take, you: str) -> None:
        self._take = take
        self._you = you
        self._random = random.Random(f"{take.setup.seed}|{len(take.lines)}")
        self._tried: set[object] = set()  # so that a refused move is not sent for ever

    def move_once(self) -> bool:
        """Returns False if nobody else has anything to do."""
        with self._take.desk() as desk:
            opening = next(self._untried(self._openings(desk)), None)
        if opening is None:
            return False
        situation, handle, move = opening
        self._tried.add((situation, handle))
        self._take.post(handle, move.text, move.direct)
        return True

    def play_on(self) -> Stop:
        """Play the others and move the clock, until there is something for you to do or to see."""
        with self._take.desk() as desk:
            # A spectator watches the games that no day's end would bring to a close.
            off_map = [play for play in all_running(desk) if not getattr(play.state, "cell", None)]
            watched = {play.id for play in self._your_games(desk) or off_map}
            day, windows, waited = _unfinished_day(desk), self._your_windows(desk), False
        for _ in range(_MOST_STEPS):
            with self._take.desk() as desk:
                if stop := self._reason_to_stop(desk, watched, day, windows):
                    return stop
                watched = watched or {play.id for play in self._your_games(desk)}
                day, deadline = day or _unfinished_day(desk), next_deadline(desk)
            if self.move_once():
                continue
            if deadline is None:
                return Stop.NOTHING_LEFT
            if waited and not day and not watched:
                break
            self._take.advance_to(deadline.due)
            waited = True
        return Stop.TIME_PASSED

    def _your_games(self, desk: Desk) -> list[Play[Any, Any]]:
        return [play for play in all_running(desk) if moves.player_in(play, self._you)]

    def _your_windows(self, desk: Desk) -> set[object]:
        yours = self._your_games(desk)
        return {(play.id, play.table.stage(play.state)) for play in yours if play.table.window(play.state)}

    def _reason_to_stop(
        self, desk: Desk, watched: set[str], day: str | None, windows: set[object]
    ) -> Stop | None:
        arrivals = (*map(self._joiners, self._your_games(desk)), self._acceptances(desk))
        gathering = any(any(self._untried(openings)) for openings in arrivals)
        if day and day != _unfinished_day(desk):
            return Stop.DAY_OVER
        if watched and watched.isdisjoint(play.id for play in all_running(desk)):
            return Stop.GAME_OVER
        if not gathering and any(move.awaited for move in moves.moves_for(desk, self._you)):
            return Stop.YOUR_MOVE
        if self._your_windows(desk) - windows:
            return Stop.YOUR_WINDOW
        return None

    def _untried(self, openings: Iterator[Opening]) -> Iterator[Opening]:
        return (opening for opening in openings if opening[:2] not in self._tried)

    def _openings(self, desk: Desk) -> Iterator[Opening]:
        """Your own game's first."""
        for play in sorted(all_running(desk), key=lambda play: not moves.player_in(play, self._you)):
            yield from self._joiners(play)
            waiting = play.table.waiting_for(play.state)
            yield from self._moves_in(play, (desk.people.account_of(player).handle for player in waiting))
        yield from self._acceptances(desk)
        yield from self._lineups(desk)

    def _acceptances(self, desk: Desk) -> Iterator[Opening]:
        for who in desk.people.roster:
            if who.handle != self._you and moves.is_challenged(desk, who):
                yield moves.ACCEPT.label, who.handle, moves.ACCEPT

    def _joiners(self, play: Play[Any, Any]) -> Iterator[Opening]:
        if play.table.is_open_to_join(play.state) and len(play.table.members(play.state)) < _PARTY:
            handles = (who.handle for who in play.desk.people.roster)
            yield from self._moves_in(play, (h for h in handles if not moves.is_playing(play.desk, h)))

    def _moves_in(self, play: Play[Any, Any], handles: Iterable[str]) -> Iterator[Opening]:
        for handle in handles:
            if handle != self._you and (options := moves.game_moves(play, handle)):
                yield (play.id, len(play.game.moves)), handle, self._pick(options)

    def _lineups(self, desk: Desk) -> Iterator[Opening]:
        day = moves.open_map(desk)
        for faction in desk.people.factions if day else ():
            speakers = [who.handle for who in desk.people.speakers(faction)]
            if day and faction not in day.lineups and self._you not in speakers:
                fighters = moves.fit_members(desk, day, faction)
                self._random.shuffle(fighters)
                fighters.sort(key=lambda who: who.handle != self._you)  # you came to fight
                yield day.date, speakers[0], Move("", moves.lineup_command(day, fighters), direct=True)

    def _pick(self, options: list[Move]) -> Move:
        weights = [_WEIGHTS.get(option.label, 0) for option in options]
        move = self._random.choices(options, weights)[0] if any(weights) else options[0]
        prose = self._random.choice(_PROSE.get(move.label, ("",)))
        return replace(move, text=f"{prose} {move.text}".strip())


def _unfinished_day(desk: Desk) -> str | None:
    day = todays_map(desk)
    return str(day.date) if day and not day.finished else None
