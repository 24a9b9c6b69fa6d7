"""A stored value as text, given the number format that displays it."""

import re
from datetime import date, datetime, time, timedelta

# Quoted words, escaped letters and the likes of [Red] say nothing of what kind of value it is.
_DECORATION = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
_SYSTEM_LONG_DATE = "[$-f800]"


def displayed(value: object, number_format: str) -> str:
    codes = _DECORATION.sub("", number_format).lower()
    if isinstance(value, datetime):
        day = _day(value, "y" in codes or _SYSTEM_LONG_DATE in number_format.lower())
        return f"{day} {_clock(value.time())}" if value.time() != time() else day
    if isinstance(value, date):
        return _day(value, "y" in codes)
    if isinstance(value, time):
        return _clock(value)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    # Fifteen digits, as Excel shows them: a formula's 4.999999999999999999 is 5.
    if "%" in codes and isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.15g}%"
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def _day(day: date, shows_year: bool) -> str:
    """Whoever types `08/01` gets this year stored with it, and never sees that."""
    return f"{day:%Y-%m-%d}" if shows_year else f"{day:%m/%d}"


def _clock(moment: time) -> str:
    return f"{moment:%H:%M:%S}" if moment.second else f"{moment:%H:%M}"
