"""A battle as it is stored. The workbook's names are spelled as its version declares them.

Only the fields of a Battle and of its Fighters are ever assigned to. Their values are never changed in
place, so a copy is shallow and a change is undone by assigning the old value.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from josagye.features.battles.rules.moves import Correction, Declare
from josagye.formulas import Secrecy
from josagye.workbook.model import Lasts, Position


@dataclass(frozen=True)
class HeldStatus:
    name: str
    stacks: int = 1
    modifiers: Mapping[str, int] = field(default_factory=dict)  # for each stack, by stat
    until: datetime | None = None  # of one that lasts hours or 오늘, and so outlasts the battle
    unit: Lasts = Lasts.BATTLE
    left: int = 0  # rounds or turns
    turn_has_begun: bool = False  # since it was given
    giver: str | None = None
    is_passive: bool = False


@dataclass(frozen=True)
class Belongings:
    """What can outlast a battle. Stats are without any 보정."""

    stats: Mapping[str, int] = field(default_factory=dict)
    money: int = 0
    items: Mapping[str, int] = field(default_factory=dict)
    statuses: tuple[HeldStatus, ...] = ()  # the timed ones
    used_today: Mapping[str, int] = field(default_factory=dict)  # by action, for 하루 횟수


@dataclass
class Fighter:
    id: str  # a character's, or `enemy:쥐1`
    name: str
    side: int  # from 0, as named
    enemy: str | None = None  # its row of the 적 tab
    faction: str = ""
    place: str = ""
    texts: Mapping[str, str] = field(default_factory=dict)  # roster columns, by folded header
    skills: tuple[str, ...] = ()
    worn: tuple[str, ...] = ()
    entered: Belongings = field(default_factory=Belongings)  # of an enemy, what its own cells came to
    rewarded: Belongings | None = None  # after the rewards, which change no other field

    stats: Mapping[str, int] = field(default_factory=dict)  # without any 보정, 계산 or 공용 stat
    money: int = 0
    items: Mapping[str, int] = field(default_factory=dict)
    statuses: tuple[HeldStatus, ...] = ()  # in the order gained
    lost_passives: tuple[HeldStatus, ...] = ()  # lost by falling, and back on standing up
    cooldowns: Mapping[str, int] = field(default_factory=dict)  # the last round in which each is refused
    uses: Mapping[str, int] = field(default_factory=dict)  # of actions and pattern rows that have a limit
    used_today: Mapping[str, int] = field(default_factory=dict)
    cell: Position | None = None
    standing: bool = True
    has_left: bool = False  # and so neither stands nor has fallen
    acts_from: int = 1  # a round
    declared: Declare | None = None  # not yet settled, and perhaps secret
    last_action: str = ""  # what 행동 reads

    @property
    def has_fallen(self) -> bool:
        return not (self.standing or self.has_left)

    def status(self, name: str) -> HeldStatus | None:
        for held in self.statuses:
            if held.name == name:
                return held
        return None

    def belongings(self) -> Belongings:
        timed = tuple(held for held in self.statuses if held.until)
        return Belongings(self.stats, self.money, self.items, timed, self.used_today)

    def copy(self) -> "Fighter":
        return Fighter(**vars(self))


@dataclass  # not frozen, which would cost a simulation several percent
class Attack:
    """In 차례, an action whose 준비 has run and whose targets may respond."""

    declaration: Declare
    targets: tuple[str, ...]
    responders: tuple[str, ...]  # the targets, or those who cover them
    locals: Mapping[str, int | str]  # as `stored_locals` writes them
    hidden: tuple[tuple[str, str, Secrecy], ...]  # a local, and whose hidden stat went into it
    nearly_fallen: tuple[str, ...]  # whose 쓰러질 때 has run
    # To undo it after a fault: those whom it has changed, as they were, and what operators did since.
    fighters_before: tuple[Fighter, ...]
    shared_before: Mapping[str, int]
    corrections: tuple[Correction, ...] = ()


class Stage(StrEnum):
    """What comes next. Between moves it is READY, TURN, RESPONSES, DECLARATIONS or ENDED, but for a fault."""

    READY = "ready"
    SETUP = "setup"
    ORDER = "order"
    ROUND_START = "round_start"
    TURN_START = "turn_start"
    TURN = "turn"
    RESPONSES = "responses"
    TURN_END = "turn_end"
    ENEMY_PICKS = "enemy_picks"
    DECLARATIONS = "declarations"
    SETTLING = "settling"
    ROUND_END = "round_end"
    NEXT_ROUND = "next_round"
    REWARDS = "rewards"
    ENDED = "ended"


Reason = Literal["last_standing", "verdict", "forfeit", "void"]


@dataclass(frozen=True)
class Outcome:
    reason: Reason
    winner: int | None  # a side


@dataclass(frozen=True)
class Stall:
    """A fault at which the battle waits for the operators."""

    cell: str
    message: str


@dataclass(frozen=True)
class Sequel:
    """An 이동 or a 전투 among the rewards, which only the world outside can carry out."""

    fighter: str
    verb: str
    arguments: tuple[str, ...]


@dataclass
class Battle:
    version: int  # of the workbook
    kind: str
    fighters: tuple[Fighter, ...]  # as named
    last_round: int
    now: datetime
    today: date
    shared: Mapping[str, int] = field(default_factory=dict)  # 공용 stats
    shared_entered: Mapping[str, int] = field(default_factory=dict)
    shared_rewarded: Mapping[str, int] | None = None
    stage: Stage = Stage.READY
    round: int = 1
    side_order: tuple[int, ...] = ()
    order: tuple[str, ...] = ()
    turn: int = 0  # in 차례 a place in `order`; in 진영, in `side_order`
    attack: Attack | None = None
    ending_unchecked: bool = False
    dice_rolled: Mapping[str, int] = field(default_factory=dict)  # this round, by fighter and purpose
    stall: Stall | None = None
    outcome: Outcome | None = None
    sequels: tuple[Sequel, ...] = ()

    @property
    def ended(self) -> bool:
        return self.stage is Stage.ENDED

    @property
    def sides(self) -> range:
        return range(self.fighters[-1].side + 1)

    @property
    def winners(self) -> list[Fighter]:
        return self.side(self.outcome.winner) if self.outcome and self.outcome.winner is not None else []

    def side(self, side: int) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side == side]

    def fighter(self, fighter_id: str) -> Fighter:
        return {fighter.id: fighter for fighter in self.fighters}[fighter_id]

    def copy(self) -> "Battle":
        return Battle(**{**vars(self), "fighters": tuple(fighter.copy() for fighter in self.fighters)})
