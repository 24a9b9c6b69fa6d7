"""The two kinds of skill: those of a battle and those of the day."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, Literal

from josagye.events import Event, to_player
from josagye.features.sauvemoi.rules.day import CONSUMABLE, Day
from josagye.features.sauvemoi.rules.duel_state import Fighter, LiveDuel
from josagye.features.sauvemoi.rules.sheet import Sheet

# The points of a duel at which a skill can act, in the order in which they come.
Moment = Literal["initiative", "turn_start", "window", "judgement", "dice", "damage", "verdict"]

BattleEffect = Callable[[LiveDuel, Fighter], None]


@dataclass
class Camp:
    """The world outside the duels, in the middle of one use of a skill. `day` is a copy to change."""

    today: date
    day: Day | None  # None without a map
    characters: Mapping[str, Sheet]
    in_duel: Collection[str]
    help_enemies: bool = False
    day_ends: datetime | None = None
    consumable: str = CONSUMABLE  # the reward that 소모품탐지 finds
    changed: dict[str, Sheet] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)

    def update(self, who: Sheet, **values: Any) -> None:
        self.changed[who.id] = replace(self.changed.get(who.id, who), **values)

    def tell(self, character_id: str, name: str, /, **facts: Any) -> None:
        self.events.append(to_player(character_id, name, **facts))


@dataclass(frozen=True)
class Cast:
    caster: Sheet
    at: datetime  # as the platform dated the DM
    target: Sheet | None = None
    amount: int | None = None


@dataclass(frozen=True)
class Skill:
    id: str
    name: str
    code: str


@dataclass(frozen=True)
class BattleSkill(Skill):
    """Works once a battle. `use` answers the holder's DM; `hooks` run for every holder at their moments."""

    use: BattleEffect
    hooks: Mapping[Moment, BattleEffect] = field(default_factory=dict)
    ahead_of_duel: bool = False  # may be sent from the bracket's close, before the duel opens
    in_window: bool = False  # is sent during a window, and so earlier in the turn where there are none


@dataclass(frozen=True)
class DaySkill(Skill):
    """Works once a game day. `at_bracket` answers those who asked before the bracket closed."""

    use: Callable[[Camp, Cast], None]
    at_bracket: Callable[[Camp, Day, Cast], None] | None = None
    about_someone: bool = False  # its question names a character
