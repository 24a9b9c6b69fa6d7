"""Dates and times as operators type them."""

import re
from datetime import date, datetime, time, timedelta

from josagye.games.core import Refusal
from josagye.referee.desk import Desk
from josagye.text import bare, fold

_RELATIVE_DAYS = {"어제": -1, "오늘": 0, "내일": 1, "모레": 2}
_DAY = re.compile(r"(?:(20[0-9]{2})[-./년])?([0-9]{1,2})[-./월]([0-9]{1,2})일?")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3])(?::([0-5][0-9])|시(?:([0-5]?[0-9])분)?)")
_MINUTES = re.compile(r"([+-]?[0-9]{1,4})분?")


def read_day(text: str, today: date) -> date:
    """Without a year, the nearest such date."""
    word = bare(text)
    if word in _RELATIVE_DAYS:
        return today + timedelta(days=_RELATIVE_DAYS[word])
    candidates = []
    if match := _DAY.fullmatch(word):
        for year in [int(match[1])] if match[1] else range(today.year - 1, today.year + 2):
            try:
                candidates.append(date(year, int(match[2]), int(match[3])))
            except ValueError:
                continue
    if not candidates:
        raise Refusal("when.bad_day", text=text[:40])
    return min(candidates, key=lambda day: abs(day - today))


def read_moment(desk: Desk, text: str) -> datetime:
    """`지금`, `20:00` for the next such time, or a date and a time."""
    if bare(text) == "지금":
        return desk.now
    day_text, _, clock_text = text.strip().rpartition(" ")
    if clock := _clock(text):
        day_text = ""
    elif not (clock := _clock(clock_text)):
        raise Refusal("when.bad_moment", text=text[:40])
    today = desk.now.astimezone(desk.settings.zone).date()
    moment = datetime.combine(read_day(day_text, today) if day_text else today, clock, desk.settings.zone)
    if moment < desk.now and day_text:
        raise Refusal("when.past", at=moment)
    return moment + timedelta(days=moment < desk.now)


def read_shift(desk: Desk, text: str, due: datetime) -> datetime:
    """A deadline moved by minutes, or to the nearest such time of day. Never to before now."""
    if minutes := _MINUTES.fullmatch(fold(text)):
        return max(desk.now, due + timedelta(minutes=int(minutes[1])))
    if bare(text) == "지금":
        return desk.now
    if not (clock := _clock(text)):
        raise Refusal("when.bad_shift", text=text[:40])
    same_date = datetime.combine(due.astimezone(desk.settings.zone).date(), clock, desk.settings.zone)
    moment = min((same_date + timedelta(days=n) for n in (-1, 0, 1)), key=lambda other: abs(other - due))
    if moment < desk.now:
        raise Refusal("when.past", at=moment)
    return moment


def _clock(text: str) -> time | None:
    match = _CLOCK.fullmatch(fold(text))
    return time(int(match[1]), int(match[2] or match[3] or 0)) if match else None
