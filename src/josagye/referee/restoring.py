"""Taking back what one command changed, from the records as they were before and after it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from josagye.events import Refusal, public
from josagye.referee.context import Context
from josagye.referee.corrections import announce, rewrite, tell_holder
from josagye.referee.game_runner import GameRunner, find_runner
from josagye.referee.game_type import A, Game, Move, S
from josagye.referee.records import CHARACTERS
from josagye.referee.registry import registry_of
from josagye.referee.switching import suspended_games
from josagye.store.records import RecordType

_ABSENT = object()


class Conflict(Exception):
    """What the command changed has changed again since."""

    record = ""  # as the journal names it: `kind:key`


@dataclass(frozen=True)
class _Change:
    """One record that a command changed."""

    record_type: RecordType[Any]
    key: str
    before: Any
    after: Any
    current: Any  # as it stands before anything is taken back

    @property
    def name(self) -> str:
        return f"{self.record_type.kind}:{self.key}"

    @property
    def removed_character(self) -> bool:
        return self.record_type is CHARACTERS and self.after is None

    @property
    def rank(self) -> tuple[bool, ...]:
        """Games first, as restoring one writes to characters and maps; and those that free their players."""
        is_game = self.record_type.revert == "whole"
        return not is_game, self.before is not None, is_game and self.current.ended


def restore(context: Context, changes: Iterable[dict[str, Any]]) -> None:
    """Raises Conflict, or the Refusal of a feature that could not be made to agree."""
    loaded, by_feature = [_load(context, stored) for stored in changes], registry_of(context).take_back
    # Features take back their own while the characters concerned are on the roster.
    loaded.sort(key=lambda c: (not c.removed_character, c.record_type.kind not in by_feature, c.rank))
    seen_to: set[str] = set()
    for change in loaded:
        try:
            if take_back := by_feature.get(change.record_type.kind):
                seen_to.update(take_back(context, change.key, change.before, change.after))
            elif change.name not in seen_to:
                _take_back(context, change)
        except Conflict as conflict:
            conflict.record = change.name
            raise
    for feature in registry_of(context).features:
        feature.reconcile(context)


def _load(context: Context, stored: dict[str, Any]) -> _Change:
    kind, key = stored["kind"], stored["key"]
    if kind not in context.registry.game_types and kind not in context.registry.record_types:
        raise Refusal("switched_off.command")
    if kind == CHARACTERS.kind and stored["before"] is None and (games := suspended_games(context)):
        raise Refusal("switched_off.may_be_playing", games=games)  # their rules are not here to object
    record_type: RecordType[Any] = (
        context.registry.game_types[kind].record_type
        if kind in context.registry.game_types
        else context.registry.record_types[kind]
    )
    before, after = (
        record_type.blank if stored[side] is None else record_type.load(stored[side], stored["version"])
        for side in ("before", "after")
    )
    return _Change(record_type, key, before, after, context.records.get(record_type, key))


def _take_back(context: Context, change: _Change) -> None:
    record_type, key = change.record_type, change.key
    if record_type.revert == "whole":
        _restore_game(find_runner(context, key), change.before, change.after)
        return
    values = (change.before, change.after, change.current, context.records.get(record_type, key))
    merged = _merge(*map(record_type.plain, values))
    context.records.put(
        record_type, key, None if merged is None else record_type.load(merged, record_type.version)
    )


def _restore_game(runner: GameRunner[S, A], before: Game[S, A] | None, after: Game[S, A]) -> None:
    now, game_type = runner.game, runner.game_type
    game_type.check_correction(runner.context, runner.game)
    if before is None:
        rewrite(runner, now.opening, [Move(game_type.void, runner.context.now, shown=True)])
    else:
        common, since = now.moves[: len(after.moves)], now.moves[len(after.moves) :]
        if (now.opening, common) != (after.opening, after.moves) or not all(
            game_type.is_aside(m.action) for m in since
        ):
            raise Conflict
        runner.store(before)
        _tell_holders(runner, now)
    runner.set_timing(just_undone=False)
    if _public_course(runner.game) != _public_course(now):
        announce(runner, public("revert.notice"))


def _tell_holders(runner: GameRunner[S, A], earlier: Game[S, A]) -> None:
    """No public post shows that a hidden move has gone, or is back."""
    was, now = (
        {
            (move.at, move.action): move
            for move in game.moves
            if move.played and runner.game_type.can_undo(move.action)
        }
        for game in (earlier, runner.game)
    )
    for key, move in (was | now).items():
        if not move.shown and (key in was) != (key in now):
            tell_holder(runner, move, stands=key in now)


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
