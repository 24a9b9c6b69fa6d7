"""Telling players of a coming rest day that an operator has declared, or has taken back."""

from collections.abc import Iterator
from datetime import date

from josagye.games.core import public
from josagye.referee.desk import AT_ONCE, Deadline, Desk
from josagye.referee.sauvemoi.calendar import has_map
from josagye.referee.sauvemoi.shelves import REST_DAYS, today
from josagye.store.records import Shelf

_ANNOUNCED: Shelf[bool] = Shelf("rest_day_announced", bool, revert="never")  # by date


def deadlines(desk: Desk) -> Iterator[Deadline]:
    if _news(desk):
        yield Deadline(AT_ONCE, "notice", _announce, despite_pause=True)


def _news(desk: Desk) -> list[date]:
    changed = desk.records.live(REST_DAYS).keys() ^ desk.records.live(_ANNOUNCED).keys()
    return sorted(day for day in map(date.fromisoformat, changed) if day > today(desk))


def _announce(desk: Desk) -> None:
    for day in _news(desk):
        rests = desk.records.get(REST_DAYS, str(day))
        desk.records.put(_ANNOUNCED, str(day), rests)
        if rests:
            desk.mail.announce(public("day.off", date=day))
        elif has_map(desk, day):
            desk.mail.announce(public("day.back_on", date=day))
