"""Plays everyone but one account: their lineups, and their moves in any game. It uses no secret skills."""

import random
from collections.abc import Iterator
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


class Stop(Enum):
    YOUR_MOVE = auto()
    YOUR_WINDOW = auto()  # a skill could be sent now
    GAME_OVER = auto()
    DAY_OVER = auto()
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
        stage = self._take.stage
        with stage.referee.desk(stage.now, write=False) as desk:
            untried = next((one for one in self._candidates(desk) if one[:2] not in self._tried), None)
        if untried is None:
            return False
        situation, handle, move = untried
        self._tried.add((situation, handle))
        self._take.post(handle, move.text, move.direct)
        return True

    def play_on(self) -> Stop:
        """Play the others and move the clock, until there is something for you to do or to see."""
        stage, start = self._take.stage, len(self._take.lines)
        with stage.referee.desk(stage.now, write=False) as desk:
            watched, day = self._games_to_watch(desk), _unfinished_day(desk)
        for _ in range(_MOST_STEPS):
            with stage.referee.desk(stage.now, write=False) as desk:
                stop = self._reason_to_stop(desk, watched, day, begun=len(self._take.lines) > start)
                watched = watched or {play.id for play in self._your_games(desk)}
                deadline, unfinished = next_deadline(desk), _unfinished_day(desk)
            day = day or unfinished
            if stop:
                return stop
            if self.move_once():
                continue
            if deadline is None or (not day and not watched and len(self._take.lines) > start):
                break
            self._take.advance_to(deadline.due)
        return Stop.NOTHING_LEFT

    def _games_to_watch(self, desk: Desk) -> set[str]:
        """Yours; or, for a spectator, those that no day's end would bring to a close."""
        plays = self._your_games(desk) or [p for p in all_running(desk) if not getattr(p.state, "cell", None)]
        return {play.id for play in plays}

    def _your_games(self, desk: Desk) -> list[Play[Any, Any]]:
        return [play for play in all_running(desk) if moves.player_in(play, self._you)]

    def _reason_to_stop(self, desk: Desk, watched: set[str], day: str | None, begun: bool) -> Stop | None:
        yours = self._your_games(desk)
        gathering = any(play.table.is_open_to_join(play.state) and any(self._join(play)) for play in yours)
        if not gathering and any(move.awaited for move in moves.moves_for(desk, self._you)):
            return Stop.YOUR_MOVE
        if begun and any(play.table.window(play.state) for play in yours):
            return Stop.YOUR_WINDOW
        if day and day != _unfinished_day(desk):
            return Stop.DAY_OVER
        if watched and watched.isdisjoint(play.id for play in all_running(desk)):
            return Stop.GAME_OVER
        if not gathering and any(play.table.is_open_to_join(play.state) for play in yours):
            return None if any(self._candidates(desk)) else Stop.YOUR_MOVE
        return None

    def _candidates(self, desk: Desk) -> Iterator[tuple[object, str, Move]]:
        """Your own game's first."""
        for play in sorted(all_running(desk), key=lambda play: not moves.player_in(play, self._you)):
            for handle, options in (*self._join(play), *self._turns(play)):
                yield (play.id, len(play.game.moves)), handle, self._pick(options)
        for who in desk.people.roster:
            if who.handle != self._you and moves.is_challenged(desk, who):
                yield moves.ACCEPT, who.handle, Move("", moves.ACCEPT)
        yield from self._lineups(desk)

    def _join(self, play: Play[Any, Any]) -> Iterator[tuple[str, list[Move]]]:
        if play.table.is_open_to_join(play.state) and len(play.table.members(play.state)) < _PARTY:
            for who in play.desk.people.roster:
                outside = who.handle != self._you and not moves.player_in(play, who.handle)
                if outside and (options := moves.game_moves(play, who.handle)):
                    yield who.handle, options
                    return

    def _turns(self, play: Play[Any, Any]) -> Iterator[tuple[str, list[Move]]]:
        for player in play.table.waiting_for(play.state):
            handle = play.desk.people.account_of(player).handle
            if handle != self._you and (options := moves.game_moves(play, handle)):
                yield handle, options

    def _lineups(self, desk: Desk) -> Iterator[tuple[object, str, Move]]:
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
        return self._random.choices(options, weights)[0] if any(weights) else options[0]


def _unfinished_day(desk: Desk) -> str | None:
    day = todays_map(desk)
    return str(day.date) if day and not day.finished else None
