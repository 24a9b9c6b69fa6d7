"""Which dice each of a game's moves uses. The ledger knows only the first move to ask for a die, and one
that is made again after an undo shows the same dice in a new post.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from josagye.events import Refusal
from josagye.referee.game_runner import GameRunner
from josagye.referee.game_type import A, S
from josagye.store.tables import DieRow, OutboxRow


@dataclass(frozen=True)
class Use:
    dice: list[int]  # indexes into the ledger, in the order of use
    posts: set[int]  # indexes into the game's posts


class _RecordingDice:
    """Reads the ledger and never adds to it."""

    def __init__(self, dice_log: Sequence[DieRow]) -> None:
        self._dice_log = dice_log
        self._indexes = {(die.move, die.sides): index for index, die in enumerate(dice_log)}
        self.used: list[int] = []

    def bound(self, name: str, sides: int) -> int | None:
        index = self._indexes.get((name, sides))
        return None if index is None else self._dice_log[index].face

    def roll(self, name: str, sides: int) -> int:
        self.used.append(self._indexes[name, sides])
        return self._dice_log[self.used[-1]].face


def uses(runner: GameRunner[S, A], dice_log: Sequence[DieRow], posts: Sequence[OutboxRow]) -> Iterator[Use]:
    asked_at = {item.post.id: item.post.at for item in runner.context.tx.inbox.of_game(runner.id)}
    # A move is dated like the post that made it, or like its own post if a timer did.
    moments = [asked_at.get(post.cause or "", post.created_at) for post in posts]
    game, dice = runner.game, _RecordingDice(dice_log)
    state = game.opening
    with suppress(Refusal, KeyError):  # played under an older version's rules: the ledger must do
        for move in (move for move in game.moves if move.played):
            dice.used = []
            state, _ = runner.game_type.step(state, move.action, dice)
            if dice.used:
                yield Use(dice.used, {index for index, at in enumerate(moments) if at == move.at})
