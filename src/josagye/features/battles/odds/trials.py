"""Playing numbered trials of one battle, and adding up how they went."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from random import Random

from josagye.errors import UserError
from josagye.events import Refusal
from josagye.features.battles.rules.moves import Begin, Declare, Move
from josagye.features.battles.rules.simulation import Simulation
from josagye.features.battles.rules.state import Battle
from josagye.features.battles.simulated_players import Players, Tactic
from josagye.odds.sampling import TrialDice
from josagye.workbook.model import Workbook

Source = tuple[int, str]  # the side that took the damage, and the action, item or status that dealt it


@dataclass
class Tally:
    """Whole numbers only, so that the order of adding makes no difference."""

    winners: Counter[int | None] = field(default_factory=Counter)  # by side; None is a draw
    rounds: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    fallen: Counter[str] = field(default_factory=Counter)  # at the end, by fighter
    damage: Counter[Source] = field(default_factory=Counter)
    hits: Counter[Source] = field(default_factory=Counter)
    faults: Counter[tuple[str, str]] = field(default_factory=Counter)  # trials, by cell and message

    @property
    def trials(self) -> int:
        return self.rounds.total()

    def count(self, played: Simulation) -> None:
        battle = played.battle
        assert battle.outcome
        self.winners[battle.outcome.winner] += 1
        self.rounds[battle.round] += 1
        self.endings[battle.outcome.reason] += 1
        self.fallen.update(who.id for who in battle.fighters if who.has_fallen)
        self.faults.update({(str(fault.where), fault.message) for fault in played.faults})
        sides = {who.id: who.side for who in battle.fighters}
        for hit in played.hits:
            source = sides[hit.victim], hit.cause
            self.damage[source] += hit.amount
            self.hits[source] += 1

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))


@dataclass(frozen=True)
class Matchup:
    """All that a trial depends on besides its number. It is sent to other processes."""

    book: Workbook
    opening: Battle
    tactic: Tactic = Tactic.sensible
    seed: int = 0

    def tally(self, numbers: range) -> Tally:
        tally, players = Tally(), self.players()
        for number in numbers:
            tally.count(self._play(number, players, lambda move: None))
        return tally

    def moves(self, number: int) -> list[Move]:
        """That trial's, to be played again with `dice(number)`."""
        moves: list[Move] = []
        self._play(number, self.players(), moves.append)
        return moves

    def players(self) -> Players:
        return Players(self.book, self.opening.kind, self.tactic)

    def dice(self, number: int) -> TrialDice:
        return TrialDice(Random(f"{self.seed}/{number}/dice"))

    def _play(self, number: int, players: Players, note: Callable[[Move], None]) -> Simulation:
        game = Simulation(self.book, self.opening, self.dice(number))
        battle, random = game.battle, Random(f"{self.seed}/{number}/choices")
        game.play(Begin())
        note(Begin())
        while not battle.ended:
            if stall := battle.stall:
                raise UserError(f"수식에 문제가 있어 전투가 멈춥니다. {stall.cell}: {stall.message}")
            fighter = game.awaited()[0]
            options = game.options(fighter)
            while not _is_taken(game, move := players.choose(battle, fighter, options, random)):
                options = [each for each in options if (each.action, each.item) != (move.action, move.item)]
            note(move)
        return game


def _is_taken(game: Simulation, move: Declare) -> bool:
    """An option may yet meet a 거절. With numbers it may also fail its 조건, or fault and change nothing."""
    before = game.battle.copy() if move.numbers else None
    try:
        game.play(move)
    except Refusal:
        return False
    return before is None or game.battle != before
