"""Cells that hold days, times of day and lengths of time. Each reader raises BadCell."""

import re
from contextlib import suppress
from datetime import date, time
from fractions import Fraction

from josagye.text import fold, parse_date
from josagye.workbook.problems import BadCell
from josagye.workbook.values import split_number

_WEEKDAYS = "월화수목금토일"
_WEEKS = {"매일": range(7), "평일": range(5), "주말": range(5, 7)}
_WEEKDAY_NOTE = re.compile(r"\([월화수목금토일](?:요일)?\)$|(?<=[\d일.])[월화수목금토일]요일$")
_MONTH_AND_DAY = re.compile(r"(\d\d?)[-./월](\d\d?)[.일]?")
_CLOCK = re.compile(
    r"(오전|오후|am|pm)?(\d\d?)(?::(\d\d)(?::(\d\d))?|시(?:(\d\d?)분|(반))?|(?=am|pm))(am|pm)?"
)
_SECONDS_IN = {"초": 1, "s": 1, "분": 60, "시간": 3600}
_AFTER_UNIT = re.compile(r"(?<=[간분])(?=\d)")  # as in 1분 30초
_LONGEST_PAUSE = 7 * 24 * 3600


def weekdays(text: str) -> frozenset[int] | None:
    """Monday is 0. None if the text does not name weekdays."""
    words = fold(text).removeprefix("매주").replace("요일", "")
    if words in _WEEKS:
        return frozenset(_WEEKS[words])
    if not re.fullmatch(f"(?:[{_WEEKDAYS}](?:[-~∼][{_WEEKDAYS}])?[,/·]?)+", words):
        return None
    days = set()
    for first, last in re.findall(f"([{_WEEKDAYS}])(?:[-~∼](.))?", words):
        start = _WEEKDAYS.index(first)
        length = (_WEEKDAYS.index(last or first) - start) % 7 + 1
        days |= {(start + step) % 7 for step in range(length)}
    return frozenset(days)


def day(text: str, near: date) -> date:
    """Without a year, it is the one nearest to `near`."""
    written = _WEEKDAY_NOTE.sub("", fold(text))
    candidates = [found] if (found := parse_date(written)) else []
    if short := _MONTH_AND_DAY.fullmatch(written):
        for year in (near.year + 1, near.year, near.year - 1):
            with suppress(ValueError):
                candidates.append(date(year, int(short[1]), int(short[2])))
    if not candidates:
        raise BadCell(
            "달력에 있는 날짜를 08/01 또는 2027-08-01 꼴로 적거나, 매일 또는 월, 수처럼 적어 주세요."
        )
    return min(candidates, key=lambda candidate: abs(candidate - near))


def lacks_year(text: str) -> bool:
    return bool(_MONTH_AND_DAY.fullmatch(_WEEKDAY_NOTE.sub("", fold(text))))


def clock(text: str) -> time:
    if fold(text) in ("자정", "정오"):
        return time(12 if fold(text) == "정오" else 0)
    if found := _CLOCK.fullmatch(fold(text)):
        half, hour = found[1] or found[7], int(found[2])
        minute = 30 if found[6] else int(found[3] or found[5] or 0)
        if half and 1 <= hour <= 12:
            hour = hour % 12 + (12 if half in ("오후", "pm") else 0)
        with suppress(ValueError):
            return time(hour, minute, int(found[4] or 0))
    raise BadCell("00:00부터 23:59까지의 시각을 21:00 또는 오후 9시 꼴로 적어 주세요.")


def seconds(text: str) -> float:
    return float(_length(text, "초"))


def minutes(text: str) -> int:
    length = _length(text, "분") / 60
    if length.denominator != 1 or length < 1:
        raise BadCell("1 이상의 분 단위 정수로 적어 주세요.")
    return int(length)


def _length(text: str, usual_unit: str) -> Fraction:
    """In seconds."""
    length = Fraction(0)
    parts = _AFTER_UNIT.split(fold(text))
    for part in parts:
        number, unit = split_number(part) or (None, "")
        unit = unit or (usual_unit if len(parts) == 1 else "")
        if number is None or unit not in _SECONDS_IN:
            raise BadCell(f"{usual_unit} 단위의 숫자로 적어 주세요.")
        length += number * _SECONDS_IN[unit]
    if not 0 <= length <= _LONGEST_PAUSE:
        raise BadCell("0부터 7일 사이의 길이로 적어 주세요.")
    return length
