"""The same rules as `step`, played in place and without events."""

from josagye.events import Dice
from josagye.features.battles.rules import rounds
from josagye.features.battles.rules.choices import Option
from josagye.features.battles.rules.host import BattleHost
from josagye.features.battles.rules.moves import Move
from josagye.features.battles.rules.queries import options_in
from josagye.features.battles.rules.state import Battle
from josagye.features.battles.rules.step import play
from josagye.workbook.model import Workbook


class Simulation:
    """Plays a copy of `opening`, so that one opening serves every trial."""

    def __init__(self, book: Workbook, opening: Battle, dice: Dice) -> None:
        self.battle = opening.copy()
        self._live = BattleHost(book, self.battle, dice)
        self.hits = self._live.hits  # all damage so far
        self.faults = self._live.faults

    def awaited(self) -> list[str]:
        return [who.id for who in rounds.awaited(self._live)]

    def options(self, fighter_id: str) -> list[Option]:
        return options_in(self._live, fighter_id)

    def play(self, move: Move) -> None:
        """After a Refusal the battle is as it was, but for the time that the move brought."""
        self._live.forget_marks()
        play(self._live, move)
