"""Seeded dice for simulations, and how far a measured share can be trusted."""

from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist

CONFIDENCE = 0.95


class TrialDice:
    """One simulated game's dice. As in a real one, a name keeps its face."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._faces: dict[tuple[str, int], int] = {}

    def roll(self, name: str, sides: int) -> int:
        return self._faces.setdefault((name, sides), self._random.randint(1, sides))

    def bound(self, name: str, sides: int) -> int | None:
        return self._faces.get((name, sides))


@dataclass(frozen=True)
class Share:
    count: int
    trials: int

    @property
    def rate(self) -> float:
        return self.count / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval, which stays honest near 0 and 1, where a hunt's odds often are."""
        z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
        centre = self.count + z**2 / 2
        spread = z * sqrt(self.count * (1 - self.rate) + z**2 / 4)
        scale = self.trials + z**2
        return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)
