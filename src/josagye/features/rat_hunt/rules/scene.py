"""A hunt in the middle of one action: its dice, and the events so far."""

from dataclasses import dataclass, field
from typing import Any

from josagye.events import Dice, Event, Refusal, public
from josagye.features.rat_hunt.rules.state import RAT, Hunt, Hunter, Knack

Pool = tuple[int, int]  # how many dice, and their sides

TWO_D6: Pool = (2, 6)


def stat_dice(stat: int) -> Pool:
    return (1, 4) if stat <= 4 else (1, 6) if stat <= 8 else (1, 8) if stat <= 11 else TWO_D6


@dataclass(frozen=True)
class Roll:
    """It reads with every face in the order rolled, as `5`, `7(3+4)` or, made twice, `7(2·7)`."""

    tries: tuple[tuple[int, ...], ...]

    @property
    def value(self) -> int:
        return max(map(sum, self.tries))

    @property
    def working(self) -> str:
        return "·".join("+".join(map(str, faces)) for faces in self.tries)

    def __str__(self) -> str:
        return self.working if self.working == str(self.value) else f"{self.value}({self.working})"


@dataclass(frozen=True)
class Check:
    """An attacker's agility die against the defender's."""

    aim: Roll
    evasion: Roll

    @property
    def misses(self) -> bool:
        return self.aim.value < self.evasion.value

    @property
    def grazes(self) -> bool:
        return self.aim.value == self.evasion.value


@dataclass
class Scene:
    hunt: Hunt
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def say(self, name: str, /, **facts: Any) -> None:
        self.events.append(public(f"hunt.{name}", **facts))

    def narrate(self, name: str, /, **facts: Any) -> None:
        """Say a line that has variants. The facts pick one, so they are made to differ from turn to turn."""
        self.say(name, beat=(self.hunt.round, self.hunt.boss.hp, len(self.events)), **facts)

    def roll(self, purpose: str, pool: Pool, twice: bool = False) -> Roll:
        """A die is named by its turn and purpose, so that a move taken back and made again rolls the same."""
        turn = "setup"
        if self.hunt.round:
            mover = self.hunt.mover
            turn = f"round{self.hunt.round}.{f'seat{mover.seat}' if mover else RAT}"
        count, sides = pool
        names = [f"{turn}.{purpose}", *([f"{turn}.{purpose}.again"] if twice else [])]
        return Roll(
            tuple(tuple(self.dice.roll(f"{name}.{n + 1}", sides) for n in range(count)) for name in names)
        )

    def roll_for(self, hunter: Hunter, knack: Knack, purpose: str) -> Roll:
        """A hunter's own roll: twice with the better kept, if sleight of hand was waiting for it."""
        pool = stat_dice({"damage": hunter.might, "craft": hunter.craft}.get(knack, hunter.agility))
        twice = knack in hunter.knacks
        hunter.knacks = tuple(other for other in hunter.knacks if other != knack)
        return self.roll(purpose, pool, twice)

    def member(self, player_id: str) -> Hunter:
        if hunter := self.hunt.hunter(player_id):
            return hunter
        raise Refusal("hunt.not_in_party")

    def living_member(self, player_id: str) -> Hunter:
        hunter = self.member(player_id)
        if not hunter.hp:
            raise Refusal("hunt.is_down", name=hunter.name)
        return hunter
