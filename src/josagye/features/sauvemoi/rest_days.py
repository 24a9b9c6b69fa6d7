"""Telling players of a coming rest day that an operator has declared, or has taken back."""

from collections.abc import Iterator
from datetime import date

from josagye.events import public
from josagye.features.sauvemoi.calendar import has_map
from josagye.features.sauvemoi.records import REST_DAYS, today
from josagye.referee.context import AT_ONCE, Context, Deadline
from josagye.store.records import RecordType

_ANNOUNCED: RecordType[bool] = RecordType("rest_day_announced", bool, revert="never")  # by date


def deadlines(context: Context) -> Iterator[Deadline]:
    if _news(context):
        yield Deadline(AT_ONCE, "notice", _announce, despite_pause=True)


def _news(context: Context) -> list[date]:
    changed = context.records.live(REST_DAYS).keys() ^ context.records.live(_ANNOUNCED).keys()
    return sorted(day for day in map(date.fromisoformat, changed) if day > today(context))


def _announce(context: Context) -> None:
    for day in _news(context):
        rests = context.records.get(REST_DAYS, str(day))
        context.records.put(_ANNOUNCED, str(day), rests)
        if rests:
            context.mail.announce(public("day.off", date=day))
        elif has_map(context, day):
            context.mail.announce(public("day.back_on", date=day))
