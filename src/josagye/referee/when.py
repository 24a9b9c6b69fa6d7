"""Dates and times as operators type them."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from josagye.events import Refusal
from josagye.referee.context import Context
from josagye.text import bare, fold

_RELATIVE_DAYS = {"어제": -1, "오늘": 0, "내일": 1, "모레": 2}
_DAY = re.compile(r"(?:(20[0-9]{2})[-./년])?([0-9]{1,2})[-./월]([0-9]{1,2})일?")
_YEAR = re.compile("20[0-9]{2}")
_LONG_PAST = timedelta(days=31)  # a date further back than this, with no year, is the coming one
_HALF_DAYS = {"오전": 0, "아침": 0, "새벽": 0, "오후": 12, "저녁": 12}
_CLOCK = re.compile(rf"({'|'.join(_HALF_DAYS)})?([01]?[0-9]|2[0-3])(?::([0-5][0-9])|시(?:([0-5]?[0-9])분)?)")
_MINUTES = re.compile(r"([+-]?[0-9]{1,3})분?")  # four digits are a time without its colon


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


def read_moment(context: Context, text: str) -> datetime:
    """`지금`, `20:00` for the next such time, or a date and a time."""
    if bare(text) == "지금":
        return context.now
    words = text.split()
    splits = ((" ".join(words[:n]), _clocks(" ".join(words[n:]))) for n in range(min(len(words), 5)))
    day_text, clocks = next((split for split in splits if split[1]), ("", []))
    if not clocks:
        raise Refusal("when.bad_moment", text=text[:40])
    today = context.now.astimezone(context.settings.zone).date()
    moment = datetime.combine(
        read_day(day_text, today) if day_text else today, clocks[0], context.settings.zone
    )
    if moment < context.now - _LONG_PAST and not _YEAR.match(bare(day_text)):
        moment = moment.replace(year=read_day(day_text, today + timedelta(days=365)).year)
    if moment < context.now and day_text:
        raise Refusal("when.past", at=moment)
    return moment + timedelta(days=moment < context.now)


def split_moment(context: Context, args: Sequence[str]) -> tuple[datetime, Sequence[str]]:
    """The moment that a command's arguments begin with, and the rest. A date may itself hold slashes."""
    for count in range(1, min(len(args), 4) + 1):  # up to 2027/8/1/0:02
        *date_parts, last = args[:count]
        if bare(last) == "지금" or _ends_in_clock(last):
            between = " " if _clocks(last) else "/"
            return read_moment(context, between.join(("/".join(date_parts), last)).strip(" /")), args[count:]
    return read_moment(context, args[0]), args[1:]


def read_shift(context: Context, text: str, due: datetime) -> datetime:
    """A deadline moved by minutes, or to the nearest such time of day. Never to before now."""
    if minutes := _MINUTES.fullmatch(fold(text)):
        return max(context.now, due + timedelta(minutes=int(minutes[1])))
    if bare(text) == "지금":
        return context.now
    if not (clocks := _clocks(text)):
        raise Refusal("when.bad_shift", text=text[:40])
    zone = context.settings.zone
    days = (due.astimezone(zone).date() + timedelta(days=n) for n in (-1, 0, 1))
    moments = (datetime.combine(day, clock, zone) for day in days for clock in clocks)
    moment = min(moments, key=lambda other: abs(other - due))
    if moment < context.now:
        raise Refusal("when.past", at=moment)
    return moment


def _ends_in_clock(text: str) -> bool:
    return any(_clocks(" ".join(text.split()[-n:])) for n in (1, 2))


def _clocks(text: str) -> list[time]:
    """The times that this may mean, the literal one first: 8시 is also said for 20:00, but 08:00 is not."""
    if not (match := _CLOCK.fullmatch(fold(text))):
        return []
    hour, minute = int(match[2]), int(match[3] or match[4] or 0)
    if hour > 12 or (match[2].startswith("0") and not match[1]):
        return [time(hour, minute)]
    if match[1]:
        return [time(hour % 12 + _HALF_DAYS[match[1]], minute)]
    return [time(hour, minute), time((hour + 12) % 24, minute)]
