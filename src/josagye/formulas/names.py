"""What a workbook declares, and what the place of a cell allows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Literal

from josagye.formulas.problems import did_you_mean
from josagye.formulas.tree import Effects
from josagye.formulas.values import Type
from josagye.formulas.vocabulary import Slot, Whom
from josagye.text import fold

STATUS_PREFIX = "상태."
_COMPARISONS_FOR_HINTS = 500_000


class Kind(StrEnum):
    STAT = "스탯"
    ITEM = "아이템"
    MONEY = "소지금"
    STATUS = "상태이상"
    COLUMN = "명단의 열"
    MAXIMUM = "최대치"  # `최대 체력`; its name is the stat's
    BUILT_IN = "기본 이름"


class Secrecy(StrEnum):
    PUBLIC = "공개"
    OWNER = "본인"
    SECRET = "비밀"


@dataclass(frozen=True, slots=True)
class Declared:
    name: str
    kind: Kind
    type: Type = Type.NUMBER
    computed: bool = False  # a stat with a 계산
    bounded: bool = False  # a stat that has a `최대 …`
    secrecy: Secrecy = Secrecy.PUBLIC
    timed: bool = False  # a status that lasts hours or 오늘, and so can be given outside battle
    shared: bool = False  # a 공용 stat, which is no character's


MONEY = Declared("소지금", Kind.MONEY)
NAME = Declared("이름", Kind.BUILT_IN, Type.TEXT)
FACTION = Declared("진영", Kind.BUILT_IN, Type.TEXT)
PLACE = Declared("장소", Kind.BUILT_IN, Type.TEXT)
TODAY = Declared("오늘", Kind.BUILT_IN, Type.DATE)
CLOCK = Declared("시각", Kind.BUILT_IN, Type.TIME)
WEEKDAY = Declared("요일", Kind.BUILT_IN, Type.WEEKDAY)
ROUND = Declared("라운드", Kind.BUILT_IN)
ACTION = Declared("행동", Kind.BUILT_IN, Type.TEXT)
DISTANCE = Declared("거리", Kind.BUILT_IN)
COLUMN = Declared("가로", Kind.BUILT_IN)
ROW = Declared("세로", Kind.BUILT_IN)

OF_NOBODY = (TODAY, CLOCK, WEEKDAY, ROUND)
OF_POSITIONS = (DISTANCE, COLUMN, ROW)
OF_BATTLE = (ROUND, ACTION, *OF_POSITIONS)
_BUILT_IN = (MONEY, NAME, FACTION, PLACE, TODAY, CLOCK, WEEKDAY, *OF_BATTLE)


class Names:
    """Every name of one workbook, by its folded spelling. Build it once for each version."""

    def __init__(
        self,
        declared: Iterable[Declared] = (),
        *,
        macros: Mapping[str, Effects] | None = None,
        places: Iterable[str] = (),
        actions: Iterable[str] = (),
        battles: Iterable[str] = (),
        enemies: Iterable[str] = (),
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        """`aliases` gives other words for declared names, such as the 재화 이름 for 소지금."""
        declared = tuple(declared)
        statuses = [each for each in declared if each.kind is Kind.STATUS]
        # Later entries win: staff's names beat built-in ones, and anything else of theirs beats a status.
        spelled = {each.name: each for each in _BUILT_IN}
        spelled |= {
            f"최대 {each.name}": replace(each, kind=Kind.MAXIMUM) for each in declared if each.bounded
        }
        spelled |= {prefix + each.name: each for each in statuses for prefix in ("", STATUS_PREFIX)}
        self.values = {fold(word): each for word, each in spelled.items()}
        self.values |= {fold(each.name): each for each in declared if each.kind is not Kind.STATUS}
        for alias, name in (aliases or {}).items():
            if fold(name) in self.values:
                self.values.setdefault(fold(alias), self.values[fold(name)])
        self.macros = {fold(name): (name, effects) for name, effects in (macros or {}).items()}
        labels = {
            Slot.STATUS: [each.name for each in statuses],
            Slot.PLACE: places,
            Slot.ACTION: actions,
            Slot.BATTLE: battles,
            Slot.ENEMY: enemies,
        }
        self.labels = {slot: {fold(name): name for name in names} for slot, names in labels.items()}
        self._spellings: dict[Slot | str, list[str]] = {
            "values": [*(each.name for each in declared), *spelled],
            "macros": list(macros or ()),
            **{slot: list(names.values()) for slot, names in self.labels.items()},
        }
        self._hints: dict[tuple[str, Slot | str], str] = {}
        self._comparisons = 0

    def hint(self, word: str, among: Slot | Literal["values", "macros"] = "values") -> str:
        """What `word` may be a typo of. Thousands of typos among thousands of names go without."""
        if (word, among) not in self._hints:
            self._comparisons += len(self._spellings[among])
            affordable = self._comparisons <= _COMPARISONS_FOR_HINTS
            self._hints[word, among] = did_you_mean(word, self._spellings[among]) if affordable else ""
        return self._hints[word, among]

    def get(self, name: str) -> Declared | None:
        return self.values.get(fold(name))

    def of_staff(self, key: str) -> Declared | None:
        """What `key = …` would set. Any other name is a local, which hides a built-in one."""
        found = self.values.get(key)
        return None if found is None or found.kind in (Kind.BUILT_IN, Kind.MAXIMUM) else found


class InBattle(Enum):
    NEVER = auto()
    MAYBE = auto()  # an item's effect, say
    ALWAYS = auto()


@dataclass(frozen=True, slots=True)
class Scope:
    """What the place of a cell allows."""

    names: Names
    dice: bool = True
    actor: bool = True  # a scheduled post is nobody's
    target: bool = False
    giver: bool = False
    battle: InBattle = InBattle.NEVER
    positions: bool = True
    damage: bool = True  # not in 공격 시 or 피격 시
    refusal: bool = True
    rolled: bool = False  # a die, such as the pick among rows, has come before this cell
    private: bool = False  # its text goes by DM
    # Arguments, and values such as 이전, 피해량 and 칸. None is any type.
    locals: Mapping[str, Type | None] = field(default_factory=dict)
    # The hidden stats that have gone into each local, and whose they are.
    hidden_in_locals: Mapping[str, tuple[tuple[Whom, Declared], ...]] = field(default_factory=dict)
    # Arguments that stand for the stat or item named: {"스탯": Kind.STAT}.
    stand_ins: Mapping[str, Kind] = field(default_factory=dict)
