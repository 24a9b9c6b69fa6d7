"""What can be done to a battle. Fighters go by id, and the workbook's names by any spelling."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Discriminator

PASS = "넘기기"
USE = "사용"


@dataclass(frozen=True)
class _Timed:
    # In the community's zone. It is what 오늘 and 시각 read, and ends timed statuses. None keeps the time.
    at: datetime | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Begin(_Timed):
    """Rolls the enemies' stats and the order, and plays until somebody is awaited."""

    kind: Literal["begin"] = "begin"


@dataclass(frozen=True)
class Declare(_Timed):
    """An action, a response, PASS, or USE with an item."""

    fighter: str
    action: str = PASS
    targets: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    cell: str | None = None  # `C3`, or `3` on a line
    item: str | None = None
    kind: Literal["declare"] = "declare"


@dataclass(frozen=True)
class TimeOut(_Timed):
    """제한 시간 has passed: this fighter, or all who are awaited, take the 기본 행동."""

    fighter: str | None = None
    kind: Literal["time_out"] = "time_out"


@dataclass(frozen=True)
class StopWaiting(_Timed):
    """An operator's TimeOut. A battle that waits at a fault goes on without the cell that fails."""

    fighter: str | None = None
    kind: Literal["stop_waiting"] = "stop_waiting"


@dataclass(frozen=True)
class TimeIsUp(_Timed):
    """전체 시간 has passed: the present round is the last."""

    kind: Literal["time_is_up"] = "time_is_up"


@dataclass(frozen=True)
class SetStat(_Timed):
    fighter: str
    name: str  # a stat, an item or 소지금
    value: int
    kind: Literal["set_stat"] = "set_stat"


@dataclass(frozen=True)
class SetCell(_Timed):
    fighter: str
    cell: str
    kind: Literal["set_cell"] = "set_cell"


@dataclass(frozen=True)
class GiveStatus(_Timed):
    fighter: str
    status: str
    rounds: int | None = None
    giver: str | None = None  # the holder, if None
    kind: Literal["give_status"] = "give_status"


@dataclass(frozen=True)
class RemoveStatus(_Timed):
    fighter: str
    status: str
    kind: Literal["remove_status"] = "remove_status"


@dataclass(frozen=True)
class Forfeit(_Timed):
    """This fighter's whole side leaves."""

    fighter: str
    kind: Literal["forfeit"] = "forfeit"


@dataclass(frozen=True)
class Void(_Timed):
    """Nothing outlasts the battle, even if it has ended."""

    kind: Literal["void"] = "void"


Correction = SetStat | SetCell | GiveStatus | RemoveStatus | Forfeit
Move = Annotated[
    Begin | Declare | TimeOut | StopWaiting | TimeIsUp | Correction | Void, Discriminator("kind")
]
