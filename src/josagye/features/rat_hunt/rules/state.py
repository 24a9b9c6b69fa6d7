"""What a hunt is at any moment."""

from dataclasses import dataclass, field, replace
from typing import Literal

LAST_ROUND = 10
BERSERK_ROUND = 8
SKILL_USES = 3
TRAPS = 3
MAX_STAT = 12
RAT = "rat"  # the boss's place in the turn order

Stat = Literal["might", "agility", "craft", "hp"]
Skill = Literal["true_damage", "double_attack", "minds_eye", "taunt", "part_break", "sleight"]
Equipment = Literal["weapon", "armour"]
Gear = Literal["cloak", "shield", "orb", "trap"]
Part = Literal["attack", "defence", "agility"]
RatStat = Literal["might", "agility", "defence", "hp"]
Knack = Literal["hit", "damage", "craft", "evade"]  # the kinds of roll that sleight of hand can double
Boon = Literal["plus_one", "reroll"]
Pattern = Literal["trapped", "berserk", "heal", "guard", "area", "attack"]
Ending = Literal["won", "wiped_out", "out_of_time", "called_off", "expired"]


@dataclass(frozen=True)
class Rules:
    """The community's switches, fixed for a hunt when it opens."""

    boss_armour_wears: bool = True
    craft_and_give: bool = False


@dataclass(frozen=True)
class Person:
    id: str
    handle: str
    name: str  # as posts call them
    full_name: str = ""


@dataclass
class Hunter:
    who: Person
    skill: Skill
    has_reward: bool = False
    reward: tuple[Stat, Boon] | None = None
    seat: int = 0  # in joining order, from 1; it names this hunter's dice
    might: int = 0
    agility: int = 0
    craft: int = 0
    max_hp: int = 0
    hp: int = 0
    weapon: int = 0
    armour: int = 0
    gear: Gear | None = None
    uses: int = SKILL_USES
    knacks: tuple[Knack, ...] = ()  # declared, and waiting for their roll
    taunting: bool = False
    shielded: bool = False
    stunned: bool = False

    @property
    def id(self) -> str:
        return self.who.id

    @property
    def name(self) -> str:
        return self.who.name

    def value_of(self, item: Equipment) -> int:
        return self.weapon if item == "weapon" else self.armour

    def equip(self, item: Equipment, value: int) -> None:
        setattr(self, item, value)


@dataclass
class Boss:
    """All zeros until the hunt starts."""

    might: int = 0
    rolled_agility: int = 0
    rolled_defence: int = 0
    max_hp: int = 0
    hp: int = 0
    wear: int = 0  # what its defence has absorbed
    broken: dict[Part, int] = field(default_factory=dict)
    guard: int | None = None  # what is left of the pool while it guards; an empty one still heals
    immunity: int | None = None  # charges left, once it has been given
    misses: int = 0  # in a row
    breaks_weapon: bool = False
    trapped: bool = False

    @property
    def agility(self) -> int:
        return max(0, self.rolled_agility - self.broken.get("agility", 0))

    @property
    def unworn_defence(self) -> int:
        return max(0, self.rolled_defence - self.broken.get("defence", 0))

    @property
    def defence(self) -> int:
        return max(0, self.unworn_defence - self.wear)


@dataclass
class Hunt:
    master: Person
    rules: Rules = Rules()
    description: str = ""  # the master's, if any
    hunters: list[Hunter] = field(default_factory=list)  # in joining order
    departed: tuple[Hunter, ...] = ()  # as they were when they left; without a seat, from the lobby
    boss: Boss = field(default_factory=Boss)
    round: int = 0  # 0 in the lobby
    order: tuple[str, ...] = ()  # this round's: hunters' ids and RAT
    turn: int = 0  # an index into `order`
    last_mover: str | None = None
    just_out: tuple[str, ...] = ()  # who fell or left in the last step
    cloaked: bool = False
    traps_used: int = 0
    ending: Ending | None = None
    preset: dict[RatStat, int] = field(default_factory=dict)  # what the master set, and is not rolled

    @property
    def in_lobby(self) -> bool:
        return not self.round and not self.ending

    @property
    def berserk(self) -> bool:
        return self.round >= BERSERK_ROUND

    @property
    def result(self) -> Literal["won", "lost"] | None:
        """None while it runs, and for one that was called off."""
        if self.ending == "won":
            return "won"
        return "lost" if self.ending in ("wiped_out", "out_of_time") else None

    @property
    def mover(self) -> Hunter | None:
        return self.hunter(self.order[self.turn]) if self.round and not self.ending else None

    @property
    def still_in(self) -> list[str]:
        """The ids of those who have neither fallen nor left."""
        return [hunter.id for hunter in self.hunters if hunter.hp or not self.round]

    @property
    def living(self) -> list[Hunter]:
        """In turn order."""
        return sorted((h for h in self.hunters if h.hp), key=lambda hunter: self.order.index(hunter.id))

    @property
    def pattern(self) -> Pattern:
        """What the boss would do if its turn came now: the first that applies."""
        boss = self.boss
        if boss.trapped:
            return "trapped"
        if self.berserk:
            return "berserk"
        if boss.guard is not None:
            return "heal"
        if 3 * boss.hp <= boss.max_hp:
            return "guard"
        return "area" if boss.misses >= 2 else "attack"

    def hunter(self, player_id: str) -> Hunter | None:
        return next((hunter for hunter in self.hunters if hunter.who.id == player_id), None)

    def copy(self) -> "Hunt":
        """Many times quicker than `deepcopy`, which would be most of a simulation's work."""
        boss = replace(self.boss, broken=dict(self.boss.broken))
        return replace(self, hunters=[Hunter(**vars(hunter)) for hunter in self.hunters], boss=boss)
