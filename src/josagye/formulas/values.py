"""The values that formulas work with, and how they compare and show."""

import math
import operator
import re
from collections.abc import Callable
from datetime import date, time
from enum import Enum
from fractions import Fraction
from typing import Any

from josagye.formulas.limits import MAX_DENOMINATOR, MAX_NUMBER
from josagye.formulas.problems import Fault, quoted
from josagye.text import fold, parse_date

_WEEKDAYS = "월화수목금토일"
_TIME = re.compile(r"(오전|오후)?([0-9]{1,2})(?::([0-5][0-9])(?::00)?|시(?:([0-5]?[0-9])분)?)")


class Weekday(Enum):
    """Numbered as `date.weekday()` numbers them."""

    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)


class Type(Enum):
    NUMBER = "숫자"
    TEXT = "글"
    DATE = "날짜"
    TIME = "시각"
    WEEKDAY = "요일"


Exact = int | Fraction  # a whole number is always an int, which is many times faster
Value = Exact | str | date | time | Weekday

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


def exact(value: Value) -> Exact:
    """The value as a number within the limits. Raises Fault."""
    if type(value) is int and -MAX_NUMBER <= value <= MAX_NUMBER:
        return value
    if not isinstance(value, int | Fraction):
        raise Fault(f"{quoted(show(value), '은는')} 숫자가 아니어서 계산할 수 없습니다.")
    if abs(value.numerator) > MAX_NUMBER * value.denominator:
        raise Fault(f"계산한 값이 너무 큽니다. {MAX_NUMBER:,}까지 다룰 수 있습니다.")
    if value.denominator > MAX_DENOMINATOR:
        raise Fault("소수점 아래가 너무 길어졌습니다. 중간에 내림()을 넣어 주세요.")
    return value.numerator if value.denominator == 1 else value


def show(value: Value) -> str:
    """As a text shows it: numbers are rounded down."""
    match value:
        case Fraction():
            return str(math.floor(value))
        case time():
            return f"{value:%H:%M}"
        case Weekday():
            return _WEEKDAYS[value.value]
    return str(value)


def moment_of(text: str, kind: Type) -> int | None:
    """Where `"2027-01-05"`, `"8:00"` or `"토"` falls among dates, times or weekdays; None if it is none."""
    if kind is Type.DATE:
        day = parse_date(text)
        return day.toordinal() if day else None
    if kind is Type.WEEKDAY:
        name = fold(text).removesuffix("요일")
        return _WEEKDAYS.index(name) if len(name) == 1 and name in _WEEKDAYS else None
    found = _TIME.fullmatch(fold(text))
    if not found:
        return None
    half, hour = found[1], int(found[2])
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "오후" else 0)
    minutes = hour * 60 + int(found[3] or found[4] or 0)
    return minutes if minutes <= 24 * 60 else None


def compare(left: Value, sign: str, right: Value) -> bool:
    """Texts compare as names do. Unlike things are unequal and have no order."""
    (left_type, first), (right_type, second) = _rank(left), _rank(right)
    if isinstance(first, str) and right_type in MOMENTS:
        left_type, first = right_type, moment_of(first, right_type)
    elif isinstance(second, str) and left_type in MOMENTS:
        right_type, second = left_type, moment_of(second, left_type)
    alike = left_type is right_type and first is not None and second is not None
    if sign in "=≠":
        return (alike and first == second) == (sign == "=")
    if not alike or left_type is Type.TEXT:
        raise Fault(f"{quoted(show(left), '과와')} {quoted(show(right), '은는')} 크기를 비교할 수 없습니다.")
    return COMPARISONS[sign](first, second)


MOMENTS = (Type.DATE, Type.TIME, Type.WEEKDAY)


def _rank(value: Value) -> tuple[Type, Exact | str | None]:
    match value:
        case str():
            return Type.TEXT, fold(value)
        case date():
            return Type.DATE, value.toordinal()
        case time():
            return Type.TIME, value.hour * 60 + value.minute
        case Weekday():
            return Type.WEEKDAY, value.value
    return Type.NUMBER, value
