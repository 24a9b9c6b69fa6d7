"""Characters, and what they can have: stats and items."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from josagye.formulas import Amounts, Effects, Formula, Secrecy, Text
from josagye.workbook.model.rows import Located
from josagye.workbook.problems import Where


@dataclass(frozen=True, slots=True)
class CharacterRow:
    """What every characters tab says of one handle. The mappings are by name as declared, not folded."""

    where: Where
    name: str
    handle: str  # `harin` or `harin@host`
    nickname: str | None = None
    faction: str | None = None
    money: int | None = None  # None if blank
    items: Mapping[str, int] = field(default_factory=dict)
    skills: tuple[str, ...] = ()
    stats: Mapping[str, int] = field(default_factory=dict)  # without blank cells
    texts: Mapping[str, str] = field(default_factory=dict)  # the other columns, which players never see
    # For a built-in game that reads its own columns: every column of its tabs, "" if blank.
    cells: Mapping[str, str] = field(default_factory=dict)
    wheres: Mapping[str, Where] = field(default_factory=dict)


class Extent(StrEnum):
    PERSONAL = "개인"
    SHARED = "공용"
    BATTLE = "전투"


@dataclass(frozen=True, slots=True)
class Stat:
    """Where staff leave them blank, 체력's `minimum` is 0 and its `default` is its 최대."""

    name: str
    where: Where
    default: Located[Formula] | None = None  # None is 0
    minimum: Located[Formula] | None = None
    maximum: Located[Formula] | None = None
    computed: Located[Formula] | None = None
    secrecy: Secrecy = Secrecy.PUBLIC
    extent: Extent = Extent.PERSONAL
    on_change: Located[Effects] | None = None  # with the local 이전
    of_game: bool = False  # a built-in game declares it
    of_enemies: bool = False  # only the 적 tab has it, so a character's sheet need not show it


class Aim(StrEnum):
    SELF = "자신"
    ALLY = "아군"
    FOE = "적"
    ANYONE = "누구나"


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    where: Where
    description: str = ""
    price: Located[Amounts] | None = None  # None is not for sale; a number is `소지금: n`
    sale_price: int | None = None
    condition: Located[Formula] | None = None  # of buying
    stock: int | None = None
    per_character: int | None = None
    daily_limit: int | None = None
    is_usable: bool = False
    aim: Aim = Aim.SELF
    effects: tuple[Located[Effects], ...] = ()  # `대상.스탯: 수치`, then 효과
    text: Located[Text] | None = None  # 사용문구
    can_be_given: bool = True
    slot: str | None = None  # 부위, spelled alike for all of its items
    modifiers: Located[Amounts] | None = None  # 보정
    is_plain: bool = False  # has no row of its own
