"""Running the simulations, and setting out their results in Korean."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from josagye.odds.sampling import CONFIDENCE, Share

T = TypeVar("T")
OnProgress = Callable[[int, int], None]  # games played, and games in all


@dataclass(frozen=True)
class Odds:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]


class Trials:
    """Takes the same number of games for each cell of a table."""

    def __init__(self, each: int, cells: int, on_progress: OnProgress) -> None:
        self._each, self._total, self._played = each, each * cells, 0
        self._on_progress = on_progress

    def count(self, outcomes: Iterator[T]) -> Counter[T]:
        counts: Counter[T] = Counter()
        for outcome in islice(outcomes, self._each):
            counts[outcome] += 1
            self._played += 1
            self._on_progress(self._played, self._total)
        return counts

    def cell(self, count: int) -> str:
        share = Share(count, self._each)
        low, high = share.interval
        return f"{100 * share.rate:.1f} ({100 * low:.1f}~{100 * high:.1f})"

    def method(self, seed: int) -> str:
        return f"칸마다 {self._each:,}판, 시드 {seed}. 괄호는 {CONFIDENCE:.0%} 신뢰구간(Wilson)입니다."
