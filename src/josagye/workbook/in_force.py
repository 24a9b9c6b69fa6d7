"""What the games and commands in force add to a workbook. The caller knows them; this package does not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from josagye.formulas import Secrecy


@dataclass(frozen=True)
class GameStat:
    name: str
    minimum: int | None = None
    maximum: int | None = None
    default: int | None = None
    secrecy: Secrecy = Secrecy.PUBLIC
    headers: tuple[str, ...] = ()  # other headers that its roster column may have


@dataclass(frozen=True)
class InForce:
    commands: Collection[str] = ()  # the first words of those outside games, which no keyword may take
    columns: Collection[str] = ()  # headers of the roster columns that a game reads and checks itself
    stats: Sequence[GameStat] = ()
