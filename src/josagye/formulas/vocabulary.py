"""The closed lists of the language: whose a name can be, the functions, and the effects of hosts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from fractions import Fraction

from josagye.formulas.values import Exact


class Whom(StrEnum):
    SELF = "자신"
    TARGET = "대상"
    GIVER = "부여자"
    PARTY = "일행"
    ALLIES = "아군 전원"
    FOES = "적 전원"
    RANDOM_ALLY = "무작위 아군"
    RANDOM_FOE = "무작위 적"


# What may stand before a name and a dot.
PREFIXES = {
    "자신": Whom.SELF,
    "시전자": Whom.SELF,
    "대상": Whom.TARGET,
    "부여자": Whom.GIVER,
    "일행": Whom.PARTY,
    "아군": Whom.ALLIES,
    "적": Whom.FOES,
}
# Alone, these words are that one's name.
PERSONS = {word: PREFIXES[word] for word in ("자신", "시전자", "대상", "부여자")}
GROUPS = (Whom.PARTY, Whom.ALLIES, Whom.FOES)
PICKED_FROM = {Whom.RANDOM_ALLY: Whom.ALLIES, Whom.RANDOM_FOE: Whom.FOES}


class Channel(StrEnum):
    POST = "글"
    WHISPER = "귓속말"
    OPERATORS = "알림"
    REFUSAL = "거절"


def _away_from_zero(value: Exact) -> int:
    return math.ceil(value) if value > 0 else math.floor(value)


def _round(value: Exact) -> int:
    return math.trunc(value + Fraction(1 if value > 0 else -1, 2))


@dataclass(frozen=True, slots=True)
class Function:
    apply: Callable[..., Exact]
    description: str
    many: bool = False  # takes one or more numbers, not exactly one


FUNCTIONS = {
    "아님": Function(lambda value: int(not value), "{} 아님"),
    "최소": Function(lambda *values: min(values), "{} 중 가장 작은 값", many=True),
    "최대": Function(lambda *values: max(values), "{} 중 가장 큰 값", many=True),
    "절댓값": Function(abs, "{}의 절댓값"),
    "내림": Function(math.floor, "{}의 내림"),
    "올림": Function(math.ceil, "{}의 올림"),
    "반올림": Function(_round, "{}의 반올림"),
    "ROUNDUP": Function(_away_from_zero, "{}의 0에서 먼 쪽 정수"),
    "ROUNDDOWN": Function(math.trunc, "{}의 정수 부분"),
}


class Verb(StrEnum):
    DAMAGE = "피해"
    HEAL = "회복"
    GIVE = "부여"
    REMOVE = "해제"
    RESET = "초기화"
    LEAVE = "퇴장"
    PLACE = "옮기기"
    GO = "이동"
    FIGHT = "전투"


class Slot(Enum):
    """The kind of an effect's argument, and what the host gets for it."""

    AMOUNT = auto()  # an int, rounded down
    CELL = auto()  # "C3", an int on a line of cells, or whatever the host gave as `칸`
    # Each of these is the name as it was declared.
    STATUS = auto()
    ACTION = auto()
    PLACE = auto()
    BATTLE = auto()
    ENEMY = auto()


@dataclass(frozen=True, slots=True)
class Signature:
    usage: str
    forms: tuple[tuple[Slot, ...], ...]  # the arguments after 누구
    aimed: bool = True  # begins with 누구
    repeats: bool = False  # the last argument may be repeated
    in_battle: bool = True
    outside: bool = False

    def slots(self, count: int) -> tuple[Slot, ...] | None:
        for form in self.forms:
            if count == len(form) or (self.repeats and count > len(form)):
                return form + form[-1:] * (count - len(form))
        return None


SIGNATURES = {
    Verb.DAMAGE: Signature("피해(대상, 10)", ((Slot.AMOUNT,),)),
    Verb.HEAL: Signature("회복(대상, 10)", ((Slot.AMOUNT,),)),
    Verb.GIVE: Signature("부여(대상, 독)", ((Slot.STATUS,), (Slot.STATUS, Slot.AMOUNT)), outside=True),
    Verb.REMOVE: Signature("해제(대상, 독)", ((Slot.STATUS,),), outside=True),
    Verb.RESET: Signature("초기화(자신, 공격)", ((Slot.ACTION,),)),
    Verb.LEAVE: Signature("퇴장(자신)", ((),)),
    Verb.PLACE: Signature("옮기기(자신, 칸)", ((Slot.CELL,), (Slot.AMOUNT, Slot.AMOUNT))),
    Verb.GO: Signature("이동(교실)", ((Slot.PLACE,),), aimed=False, in_battle=False, outside=True),
    Verb.FIGHT: Signature(
        "전투(레이드, 용)",
        ((Slot.BATTLE, Slot.ENEMY),),
        aimed=False,
        repeats=True,
        in_battle=False,
        outside=True,
    ),
}
