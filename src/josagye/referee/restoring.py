"""Taking back what one command changed, from the records as they were before and after it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from josagye.games.core import public
from josagye.referee.corrections import announce, rewrite, tell_holder
from josagye.referee.desk import Desk
from josagye.referee.play import Play, find_play
from josagye.referee.table import A, Game, Move, S
from josagye.store.records import Shelf

_ABSENT = object()


class Conflict(Exception):
    """What the command changed has changed again since."""

    record = ""  # as the journal names it: `kind:key`


@dataclass(frozen=True)
class _Change:
    """One record that a command changed."""

    shelf: Shelf[Any]
    key: str
    before: Any
    after: Any
    current: Any  # as it stands before anything is taken back

    @property
    def rank(self) -> tuple[bool, ...]:
        """Games first, as restoring one writes to characters and maps; and those that free their players."""
        is_game = self.shelf.revert == "whole"
        return not is_game, self.before is not None, is_game and self.current.ended


def restore(desk: Desk, changes: Iterable[dict[str, Any]]) -> None:
    """Raises Conflict, or the Refusal of a feature that could not be made to agree."""
    for change in sorted((_load(desk, stored) for stored in changes), key=lambda change: change.rank):
        try:
            _take_back(desk, change)
        except Conflict as conflict:
            conflict.record = f"{change.shelf.kind}:{change.key}"
            raise
    for feature in desk.book.features:
        feature.reconcile(desk)


def _load(desk: Desk, stored: dict[str, Any]) -> _Change:
    kind, key = stored["kind"], stored["key"]
    shelf: Shelf[Any] = desk.book.tables[kind].shelf if kind in desk.book.tables else desk.book.shelves[kind]
    before, after = (
        shelf.blank if stored[side] is None else shelf.load(stored[side], stored["version"])
        for side in ("before", "after")
    )
    return _Change(shelf, key, before, after, desk.records.get(shelf, key))


def _take_back(desk: Desk, change: _Change) -> None:
    shelf, key = change.shelf, change.key
    if shelf.revert == "whole":
        _restore_game(find_play(desk, key), change.before, change.after)
        return
    values = (change.before, change.after, change.current, desk.records.get(shelf, key))
    merged = _merge(*map(shelf.plain, values))
    desk.records.put(shelf, key, None if merged is None else shelf.load(merged, shelf.version))


def _restore_game(play: Play[S, A], before: Game[S, A] | None, after: Game[S, A]) -> None:
    now, table = play.game, play.table
    table.check_correction(play)
    if before is None:
        rewrite(play, now.opening, [Move(table.void, play.desk.now, shown=True)])
    else:
        common, since = now.moves[: len(after.moves)], now.moves[len(after.moves) :]
        if (now.opening, common) != (after.opening, after.moves) or not all(
            table.is_aside(m.action) for m in since
        ):
            raise Conflict
        play.store(before)
        _tell_holders(play, now)
    play.set_pace(just_undone=False)
    if _public_course(play.game) != _public_course(now):
        announce(play, public("revert.notice"))


def _tell_holders(play: Play[S, A], earlier: Game[S, A]) -> None:
    """No public post shows that a hidden move has gone, or is back."""
    was, now = (
        {
            (move.at, move.action): move
            for move in game.moves
            if move.played and play.table.can_undo(move.action)
        }
        for game in (earlier, play.game)
    )
    for key, move in (was | now).items():
        if not move.shown and (key in was) != (key in now):
            tell_holder(play, move, stands=key in now)


def _public_course(game: Game[S, A]) -> object:
    return game.opening, game.ended, [move for move in game.moves if move.shown and move.played]


def _merge(before: Any, after: Any, current: Any, now: Any) -> Any:
    """`now` with the change from `before` to `after` taken back, and every other change left alone.

    `now` is `current` with whatever the restored games have just written to it.
    """
    if before == after:
        return now
    values = (before, after, current, now)
    if all(isinstance(value, dict) for value in values):
        merged = {key: _merge(*(value.get(key, _ABSENT) for value in values)) for key in now | before | after}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if all(isinstance(value, list) and len(value) == len(now) for value in values[::-1]):
        return [_merge(*items) for items in zip(*values, strict=True)]
    if current in (before, after) or now in (before, after):
        return before
    raise Conflict
