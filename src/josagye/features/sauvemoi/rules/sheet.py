"""A character's sheet and the arithmetic of their stats."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any

MAX_HP = 200
BADGE_HP = 20
DIE = 50
STAT_RANGE = range(1, 11)
BASE_POINTS = 10
MAX_BONUS = 10


@dataclass(frozen=True)
class Total:
    base: int
    die: int
    critical: int  # the bonus; 0 when the die was not a critical

    @property
    def value(self) -> int:
        return self.base + self.die + self.critical


@dataclass(frozen=True)
class Stats:
    strength: int
    judgement: int
    accuracy: int

    @property
    def points(self) -> int:
        return self.strength + self.judgement + self.accuracy

    def total(self, die: int) -> Total:
        return Total(5 * self.strength, die, 5 * self.accuracy if die >= 45 - self.judgement else 0)


def point_budget(done: int, tasks: int | None) -> int:
    """Points to spend after `done` homework tasks. Doing every task gives the full bonus."""
    return BASE_POINTS + (MAX_BONUS if tasks and done >= tasks else min(done, MAX_BONUS))


@dataclass(frozen=True)
class Sheet:
    id: str  # never changes, unlike the name and the handle
    name: str
    handle: str
    faction: str
    stats: Stats
    skill: str | None = None
    homework: int = 0
    leader: bool = False
    position: int = 0  # in the roster
    allowance: int = 0  # points granted by a roster that does not say how much homework was done
    hp: int = MAX_HP
    shield: int = 0
    badge_used: bool = False
    out: bool = False
    retired: bool = False
    revived_on: date | None = None
    skill_used_on: date | None = None
    last_duel: str | None = None  # practice aside
    nickname: str | None = None  # 애칭

    @property
    def in_play(self) -> bool:
        return self.hp > 0 and not self.out and not self.retired

    def fit_for_map(self, day: date) -> bool:
        return self.in_play and self.revived_on != day

    def budget(self, tasks: int | None) -> int:
        return max(point_budget(self.homework, tasks), self.allowance)

    def value(self, key: str) -> Any:
        return getattr(self.stats if hasattr(self.stats, key) else self, key)

    def with_values(self, values: Mapping[str, Any]) -> "Sheet":
        """With fields or stats set by name. Setting HP also says whether they are out."""
        stats = {key: values.get(key, value) for key, value in asdict(self.stats).items()}
        fields = {key: value for key, value in values.items() if key not in stats}
        if "hp" in fields:
            fields["out"] = fields["hp"] == 0
        return replace(self, stats=Stats(**stats), **fields)
