"""Changing a game's past. Every correction is a replay with the stored dice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from josagye.events import Event, Refusal, public
from josagye.referee.commitments import CommitmentNotUp, StoredDice
from josagye.referee.game_runner import GameRunner
from josagye.referee.game_type import A, Move, S


@dataclass(frozen=True)
class Step(Generic[S, A]):
    move: Move[A]
    before: S
    after: S
    shown: Sequence[Event] = ()


def replay(
    runner: GameRunner[S, A], opening: S, moves: Iterable[Move[A]], needs_commitment_up: bool = False
) -> Iterator[Step[S, A]]:
    """A move that the rules now refuse is passed over, and kept for a later replay.

    With `needs_commitment_up`, it stops before a move whose new die could not be proved.
    """
    dice, state = StoredDice(runner.context, runner.id, runner.timing.asked_by, needs_commitment_up), opening
    for move in moves:
        try:
            after, events = runner.game_type.step(state, move.action, dice)
        except CommitmentNotUp:
            return
        except Refusal:
            yield Step(replace(move, played=False), state, state)
            continue
        shown = [event for event in events if event.audience == "everyone"]
        yield Step(replace(move, played=True, shown=bool(shown)), state, after, shown)
        state = after


def rewrite(
    runner: GameRunner[S, A], opening: S, moves: Iterable[Move[A]], needs_commitment_up: bool = False
) -> list[Step[S, A]]:
    """Make the game what these moves give from this opening."""
    steps = list(replay(runner, opening, moves, needs_commitment_up))
    state = steps[-1].after if steps else opening
    runner.store(replace(runner.game, opening=opening, state=state, moves=tuple(step.move for step in steps)))
    return steps


def undo(runner: GameRunner[S, A]) -> tuple[Event, bool]:
    """Take back the last move and all that followed. Returns what it was, and whether the thread is told."""
    game, game_type = runner.game, runner.game_type
    played = [move for move in game.moves if move.played]
    undoable = [index for index, move in enumerate(played) if game_type.can_undo(move.action)]
    if not undoable:
        raise Refusal("undo.nothing")
    if game.ended and game_type.survives_undo(played[-1].action):
        raise Refusal("undo.ended_by_edit")  # the edit would stand, and end the game again
    game_type.check_correction(runner.context, runner.game)
    earlier, (taken, *later) = played[: undoable[-1]], played[undoable[-1] :]
    # A secret that has not shown yet goes without a word: a correction would tell that there was one.
    seen = taken.shown or any(move.shown and not game_type.is_aside(move.action) for move in later)
    kept = [move for move in later if game_type.survives_undo(move.action) or not seen]
    rewrite(runner, game.opening, [*earlier, *kept])
    if not runner.game.ended:
        for action in game_type.refresh(runner.context, runner.state):
            runner.act(action)
    runner.set_timing(just_undone=True)
    if not taken.shown:
        tell_holder(runner, taken, stands=False)
    if seen:
        announce(runner, public("undo.notice", reopened=game.ended))
    return game_type.describe(game.state, taken.action), seen


def tell_holder(runner: GameRunner[S, A], hidden: Move[A], stands: bool) -> None:
    holder = runner.game_type.describe(runner.state, hidden.action).audience
    runner.context.mail.deliver([Event(holder, "undo.your_secret", {"stands": stands})], game=runner.id)


def announce(runner: GameRunner[S, A], notice: Event) -> None:
    """Tell the thread where a corrected game stands. Its next move opens with this post."""
    tell = runner.game_type.outcome if runner.game.ended else runner.game_type.recap
    runner.publish([notice, *tell(runner.state)], new_cue=True)
