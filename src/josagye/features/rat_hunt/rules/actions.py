"""The actions that can move a hunt. `kind` tells them apart in storage."""

from dataclasses import dataclass
from typing import Literal

from josagye.features.rat_hunt.rules.state import (
    Boon,
    Equipment,
    Gear,
    Knack,
    Part,
    Person,
    RatStat,
    Skill,
    Stat,
)


@dataclass(frozen=True)
class Join:
    """From someone who has already joined, a change of skill."""

    who: Person
    skill: Skill
    has_reward: bool = False
    kind: Literal["join"] = "join"


@dataclass(frozen=True)
class ChooseReward:
    hunter: str
    stat: Stat
    boon: Boon
    kind: Literal["reward"] = "reward"


@dataclass(frozen=True)
class SetRat:
    stats: dict[RatStat, int]
    kind: Literal["set_rat"] = "set_rat"


@dataclass(frozen=True)
class Start:
    kind: Literal["start"] = "start"


@dataclass(frozen=True)
class Attack:
    hunter: str
    kind: Literal["attack"] = "attack"


@dataclass(frozen=True)
class UseSkill:
    hunter: str
    skill: Skill
    part: Part | None = None
    knack: Knack | None = None
    kind: Literal["skill"] = "skill"


@dataclass(frozen=True)
class Craft:
    hunter: str
    item: Equipment | Gear
    to: str | None = None
    kind: Literal["craft"] = "craft"


@dataclass(frozen=True)
class Give:
    hunter: str
    item: Equipment | Literal["gear"]
    to: str
    kind: Literal["give"] = "give"


@dataclass(frozen=True)
class UseGear:
    hunter: str
    on: str | None = None
    kind: Literal["use"] = "use"


@dataclass(frozen=True)
class Pass:
    hunter: str
    silent: bool = False  # the clock passed for them
    kind: Literal["pass"] = "pass"


@dataclass(frozen=True)
class Leave:
    hunter: str
    removed: bool = False  # by the master or an operator
    kind: Literal["leave"] = "leave"


@dataclass(frozen=True)
class CallOff:
    """Ends the hunt as if it had never been played."""

    expired: bool = False
    kind: Literal["call_off"] = "call_off"


Turn = Attack | UseSkill | Craft | Give | UseGear | Pass
Action = Join | ChooseReward | SetRat | Start | Turn | Leave | CallOff
