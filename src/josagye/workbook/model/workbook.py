"""The whole of a checked workbook."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import time

from josagye.formulas import Effects, Names
from josagye.workbook.model.battles import Action, BattleKind, Enemy, Status
from josagye.workbook.model.holdings import CharacterRow, Item, Stat
from josagye.workbook.model.keywords import Keywords
from josagye.workbook.model.posts import ScheduledPost, Story
from josagye.workbook.model.rows import Box, Command, Located, Place
from josagye.workbook.problems import Problem


@dataclass(frozen=True, slots=True)
class Options:
    """The 설정 tab."""

    currency: str = "코인"
    gifts: bool = True
    attendance_reward: int | None = None  # None if not set; 0 switches [출석] off
    daily_searches: int | None = None  # None is no limit
    posts_per_reward: int = 100
    post_reward: int = 0  # 0 switches [정산] off
    box_command: str = "랜덤박스"
    day_start: time = time(0, 0)
    health_name: str = "체력"


@dataclass(frozen=True, slots=True)
class HelpEntry:
    command: str
    description: str


@dataclass(frozen=True, slots=True)
class TabSummary:
    name: str
    kind: str
    rows: int
    header_row: int


@dataclass(frozen=True)
class Workbook:
    """Mappings are by folded name (`text.fold`) and in sheet order. Nothing in it is ever changed."""

    digest: str  # of its snapshot
    names: Names = field(compare=False)  # what formulas run with
    options: Options
    characters: Mapping[str, CharacterRow]  # by handle
    factions: tuple[str, ...]
    stats: Mapping[str, Stat]  # without 소지금
    money: Stat  # 소지금's bounds, secrecy and 변할 때
    health: str  # the name of the stat that plays 체력, whether or not there is one
    macros: Mapping[str, Located[Effects]]
    items: Mapping[str, Item]
    keywords: Keywords
    fortune: Command | None
    boxes: Mapping[str, Box]
    places: Mapping[str, Place]
    schedule: tuple[ScheduledPost, ...]
    stories: Mapping[str, Story]
    help: tuple[HelpEntry, ...]
    battles: Mapping[str, BattleKind]
    actions: Mapping[str, Action]
    statuses: Mapping[str, Status]
    enemies: Mapping[str, Enemy]
    tabs: tuple[TabSummary, ...]
    warnings: tuple[Problem, ...]
    left_alone: tuple[Problem, ...]
