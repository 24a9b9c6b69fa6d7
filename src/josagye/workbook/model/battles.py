"""Kinds of battle, actions, statuses and enemies. Names of one another are spelled as declared."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from josagye.formulas import Amounts, Effects, Formula, Text
from josagye.workbook.model.keywords import Argument
from josagye.workbook.model.rows import Located, Row
from josagye.workbook.problems import Where

Position = tuple[int, int]  # column and row, from 1; on a line of cells the row is 1


class Flow(StrEnum):
    TURNS = "차례"
    AT_ONCE = "동시"
    BY_SIDE = "진영"


class Reorder(StrEnum):
    NEVER = "처음"
    EACH_ROUND = "매 라운드"
    ROTATE = "교대"


class Verdict(StrEnum):
    """For the side named first."""

    WIN = "승리"
    LOSS = "패배"


@dataclass(frozen=True, slots=True)
class Field:
    width: int
    height: int
    is_line: bool  # its cells are called 1, 2, 3 and not A1, B1, C1
    starts: tuple[tuple[Position, ...], ...]  # for each side
    diagonal: bool = False
    capacity: int | None = None  # 칸 인원


@dataclass(frozen=True, slots=True)
class BattleKind:
    name: str
    where: Where
    flow: Flow
    verdict: Located[Formula] | Verdict  # `합계(아군.체력)` if blank
    initiative: Located[Formula] | None = None  # 선공
    order: Located[Formula] | None = None  # 순서
    reorder: Reorder = Reorder.NEVER
    rounds: int = 100
    total_minutes: int | None = None
    passives: tuple[str, ...] = ()  # 공통 상태
    defeat: Located[Formula] | None = None  # 패배 조건
    turn_minutes: int | None = None
    default_action: str | None = None  # None passes
    secret_declarations: bool = False
    fallen_still_act: bool = False
    operators_play_enemies: bool = False
    on_victory: Located[Effects] | None = None
    on_defeat: Located[Effects] | None = None
    can_challenge: bool = False
    daily_limit: int | None = None
    is_practice: bool = False
    field: Field | None = None


class Group(StrEnum):
    SELF = "자신"
    FOES = "적"
    ALLIES = "아군"
    FALLEN_ALLIES = "쓰러진 아군"
    CELL = "칸"
    ATTACKER = "공격자"  # it is a response


@dataclass(frozen=True, slots=True)
class Targeting:
    group: Group
    most: int | None = 1  # None is 전원
    is_random: bool = False


class User(StrEnum):
    EVERYONE = "모두"
    SKILLED = "스킬"
    ENEMIES = "적"


@dataclass(frozen=True, slots=True)
class Action:
    name: str  # without its arguments
    where: Where
    targeting: Targeting
    arguments: tuple[Argument, ...] = ()  # all numbers
    preparation: Located[Effects] | None = None
    effects: Located[Effects] | None = None
    text: Located[Text] | None = None
    condition: Located[Formula] | None = None
    condition_reads_target: bool = False  # so it narrows the targets
    cost: Located[Amounts] | None = None
    cooldown: int = 0
    uses: int | None = None  # in a battle
    daily_limit: int | None = None
    priority: int | None = None
    responses: tuple[str, ...] = ()
    user: User = User.EVERYONE
    battles: tuple[str, ...] = ()  # empty is all
    reach: Located[Formula] | None = None  # 사거리


class Lasts(StrEnum):
    BATTLE = "전투 내내"
    ROUNDS = "라운드"
    TURNS = "턴"
    UNTIL_NEXT_TURN = "다음 차례"
    HOURS = "시간"
    TODAY = "오늘"


@dataclass(frozen=True, slots=True)
class Duration:
    unit: Lasts = Lasts.BATTLE
    count: int = 0  # of rounds, turns or hours

    @property
    def outlasts_battle(self) -> bool:
        return self.unit in (Lasts.HOURS, Lasts.TODAY)


class Trait(StrEnum):
    CANNOT_ACT = "행동 불가"
    TAUNTED = "도발"
    COVERED = "엄호"


class Trigger(StrEnum):
    ROUND_START = "라운드 시작"
    ROUND_END = "라운드 끝"
    DEALING = "공격 시"  # this and the next two have the local 피해량
    TAKING = "피격 시"
    TAKEN = "피격 후"
    FALLING = "쓰러질 때"


@dataclass(frozen=True, slots=True)
class Status:
    name: str
    where: Where
    duration: Duration = Duration()
    most_stacks: int = 1
    modifiers: Located[Amounts] | None = None
    traits: frozenset[Trait] = frozenset()
    triggers: Mapping[Trigger, Located[Effects]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Pattern:
    action: str  # or 넘기기, which passes
    row: Row  # its condition, weight and 대사


@dataclass(frozen=True, slots=True)
class Enemy:
    name: str
    where: Where
    stats: Mapping[str, Located[Formula]]  # by name as declared, in column order, 체력 among them
    skills: tuple[str, ...] = ()
    patterns: tuple[Pattern, ...] = ()
