"""A row is a condition, effects and a text. Keywords, places, points, boxes and patterns are made of rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

from josagye.formulas import Amounts, Effects, Formula, Text
from josagye.workbook.problems import Where

Tree_co = TypeVar("Tree_co", covariant=True)


@dataclass(frozen=True)
class Located(Generic[Tree_co]):
    """A parsed cell, and the cell to name if it fails while running."""

    tree: Tree_co
    where: Where


@dataclass(frozen=True, slots=True)
class Picture:
    address: str  # an https address, or a relative path that stays within the source's folder
    source: str  # of its tab
    where: Where

    @property
    def is_remote(self) -> bool:
        return self.address.startswith("https://")


@dataclass(frozen=True, slots=True)
class Row:
    where: Where
    text: Located[Text] | None = None
    effects: tuple[Located[Effects], ...] = ()  # run in order; 획득 아이템 and a box's prize are among them
    condition: Located[Formula] | None = None
    is_fallback: bool = False  # 그 외
    weight: int = 1  # whole, as are all of its command; 0 never qualifies, and a closed row has 0
    per_character: int | None = None  # 1인 한도
    first_come: int | None = None  # 선착순
    picture: Picture | None = None
    # As typed, by header and without blanks: what tells a row again after sorting or rewording.
    cells: Mapping[str, str] = field(default_factory=dict)


class Visibility(StrEnum):
    OPEN = "공개"
    DM = "DM"
    HIDDEN = "숨김"  # by DM, and never listed, suggested or explained


@dataclass(frozen=True, slots=True)
class Command:
    """The rows of one name, in sheet order."""

    name: str
    where: Where
    rows: tuple[Row, ...]
    cost: Located[Amounts] | None = None
    daily_limit: int | None = None
    visibility: Visibility = Visibility.OPEN


@dataclass(frozen=True, slots=True)
class Box:
    """`command.cost` is its 가격, which is paid only if no item of its name is held."""

    command: Command
    item: str | None  # the item of its name; None if a stat has that name


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    entry: Command  # has no rows if only its points name it
    points: Mapping[str, Command]
