"""Changing a game's past. Every correction is a replay with the ledger's dice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from josagye.games.core import Event, Refusal, public
from josagye.referee.play import Play
from josagye.referee.seals import LedgerDice
from josagye.referee.table import A, Move, S


@dataclass(frozen=True)
class Step(Generic[S, A]):
    move: Move[A]
    before: S
    after: S
    shown: Sequence[Event] = ()


def replay(play: Play[S, A], opening: S, moves: Iterable[Move[A]]) -> Iterator[Step[S, A]]:
    """A move that the rules now refuse is passed over, and kept for a later replay."""
    dice, state = LedgerDice(play.desk, play.id, play.pace.asked_by), opening
    for move in moves:
        try:
            after, events = play.table.step(state, move.action, dice)
        except Refusal:
            yield Step(replace(move, played=False), state, state)
            continue
        shown = [event for event in events if event.audience == "everyone"]
        yield Step(replace(move, played=True, shown=bool(shown)), state, after, shown)
        state = after


def rewrite(play: Play[S, A], opening: S, moves: Iterable[Move[A]]) -> list[Step[S, A]]:
    """Make the game what these moves give from this opening."""
    steps = list(replay(play, opening, moves))
    state = steps[-1].after if steps else opening
    play.store(replace(play.game, opening=opening, state=state, moves=tuple(step.move for step in steps)))
    return steps


def undo(play: Play[S, A]) -> tuple[Event, bool]:
    """Take back the last move and all that followed. Returns what it was, and whether the thread is told."""
    game, table = play.game, play.table
    played = [move for move in game.moves if move.played]
    undoable = [index for index, move in enumerate(played) if table.can_undo(move.action)]
    if not undoable:
        raise Refusal("undo.nothing")
    if game.ended and table.survives_undo(played[-1].action):
        raise Refusal("undo.ended_by_edit")  # the edit would stand, and end the game again
    table.check_correction(play)
    earlier, (taken, *later) = played[: undoable[-1]], played[undoable[-1] :]
    # A secret that has not shown yet goes without a word: a correction would tell that there was one.
    seen = taken.shown or any(move.shown and not table.is_aside(move.action) for move in later)
    kept = [move for move in later if table.survives_undo(move.action) or not seen]
    rewrite(play, game.opening, [*earlier, *kept])
    if not play.game.ended:
        for action in table.refresh(play.desk, play.state):
            play.act(action)
    play.set_pace(just_undone=True)
    if not taken.shown:
        tell_holder(play, taken, stands=False)
    if seen:
        announce(play, public("undo.notice", reopened=game.ended))
    return table.describe(game.state, taken.action), seen


def tell_holder(play: Play[S, A], hidden: Move[A], stands: bool) -> None:
    holder = play.table.describe(play.state, hidden.action).audience
    play.desk.mail.deliver([Event(holder, "undo.your_secret", {"stands": stands})], game=play.id)


def announce(play: Play[S, A], notice: Event) -> None:
    """Tell the thread where a corrected game stands. Its next move opens with this post."""
    outcome = play.table.outcome(play.state) if play.game.ended else ()
    play.publish([notice, *outcome], new_cue=True)
