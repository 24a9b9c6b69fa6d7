"""The season's deadlines: the turn of the day, the map, the bracket and the night.

Notices are deadlines too, due whenever what players were told differs from what is stored. So a change
that an operator takes back announces itself, like the change did.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from josagye.games.core import public, to_operators
from josagye.games.sauvemoi.day import Day, new_day
from josagye.games.sauvemoi.duel_state import SetVitals
from josagye.messages import Receipt
from josagye.referee.desk import AT_ONCE, Deadline, Desk, Postponable
from josagye.referee.sauvemoi import battles, lineups
from josagye.referee.sauvemoi.loot import ledger, tally
from josagye.referee.sauvemoi.shelves import CALENDAR, DAYS, ONE_DAY, REST_DAYS, VERDICT, Calendar, edit_day
from josagye.referee.sauvemoi.table import real_duel_of
from josagye.referee.state import CHARACTERS, ONLY

REMINDER_LEAD = timedelta(hours=1)


def deadlines(desk: Desk) -> Iterator[Deadline]:
    calendar = desk.records.get(CALENDAR, ONLY)
    if calendar is None:
        yield Deadline(AT_ONCE, "start", _start)
        return
    days = desk.records.live(DAYS).values()
    for day in days:
        yield from _deadlines_of(desk, day)
    tomorrow = calendar.today + ONE_DAY
    turn_at = desk.settings.moment(tomorrow, desk.settings.schedule.map)
    if all(day.finished for day in days):
        yield Deadline(turn_at, "map" if has_map(desk, tomorrow) else "turn", _turn, hard=True)
    elif not calendar.hold_reported:
        yield Deadline(turn_at, "hold", _report_hold)
    if calendar.tally_owed and not days:
        yield Deadline(AT_ONCE, "notice", _announce_final_tally)
    if (verdict := desk.records.get(VERDICT, ONLY)) and verdict.winner != verdict.told:
        yield Deadline(AT_ONCE, "notice", _announce_winner, despite_pause=True)


def postponable(desk: Desk) -> Iterator[Postponable]:
    for day in desk.records.live(DAYS).values():
        if day.phase == "lineups":
            yield Postponable(day.bracket_at, "bracket", partial(_move_bracket, day.date))
        if day.phase in ("lineups", "sealed"):
            yield Postponable(day.battles_at, "battles", partial(_move_battles, day.date))


def _move_bracket(day_date: date, desk: Desk, to: datetime) -> None:
    day = edit_day(desk, day_date)
    day.bracket_at, day.battles_at = to, max(day.battles_at, to)


def _move_battles(day_date: date, desk: Desk, to: datetime) -> None:
    day = edit_day(desk, day_date)
    day.battles_at = max(day.bracket_at, to)


def has_map(desk: Desk, day: date) -> bool:
    schedule = desk.settings.schedule
    return (
        schedule.covers(day)
        and day not in schedule.rest_days
        and str(day) not in desk.records.live(REST_DAYS)
    )


def update_calendar(desk: Desk, **values: Any) -> None:
    desk.records.put(CALENDAR, ONLY, replace(desk.records.need(CALENDAR, ONLY), **values))


def on_map_posted(desk: Desk, day_date: str, receipt: Receipt) -> None:
    desk.records.edit(DAYS, day_date).shown_at = receipt.at


def _deadlines_of(desk: Desk, day: Day) -> Iterator[Deadline]:
    if day.told != day.timetable:
        yield Deadline(AT_ONCE, "notice", partial(_announce_timetable, day.date), despite_pause=True)
    if day.phase == "lineups":
        if not day.reminded:
            yield Deadline(
                day.bracket_at - REMINDER_LEAD, "lineup_reminder", partial(lineups.remind, day.date)
            )
        yield Deadline(day.bracket_at, "bracket", partial(lineups.close_bracket, day.date), hard=True)
    elif day.phase == "sealed":
        yield Deadline(day.battles_at, "battles", partial(battles.advance, day.date), hard=True)
    elif day.phase == "battles" and not day.finished:
        step = battles.recap if day.settled else battles.advance if battles.next_cell(desk, day) else None
        if step and battles.results_are_up(desk, day):
            yield Deadline(AT_ONCE, "recap" if day.settled else "battles", partial(step, day.date))


def _start(desk: Desk) -> None:
    """Begin on the eve of the present game day, so that it opens like any other."""
    desk.records.put(CALENDAR, ONLY, Calendar(desk.settings.game_day(desk.now) - ONE_DAY))


def _turn(desk: Desk) -> None:
    ending = desk.records.need(CALENDAR, ONLY).today
    _end_shields(desk)
    update_calendar(desk, today=ending + ONE_DAY, hold_reported=False)
    if has_map(desk, ending + ONE_DAY):
        open_map(desk, ending + ONE_DAY)
    elif ending == desk.settings.schedule.last_day and desk.records.need(CALENDAR, ONLY).latest_map:
        _announce_final_tally(desk)


def _announce_final_tally(desk: Desk) -> None:
    update_calendar(desk, tally_owed=False)
    desk.mail.announce(public("season.over", tally=tally(desk)))
    desk.mail.deliver([to_operators("loot.ledger", ledger=ledger(desk), tally=tally(desk))])


def _end_shields(desk: Desk) -> None:
    for shielded in [who.id for who in desk.people.roster if who.shield]:
        if play := real_duel_of(desk, shielded):
            play.act(SetVitals(shielded, shield=0))
        desk.records.put(CHARACTERS, shielded, replace(desk.people.characters[shielded], shield=0))


def open_map(desk: Desk, day_date: date) -> None:
    settings = desk.settings
    bracket_at, battles_at = (
        settings.moment(day_date, t) for t in (settings.schedule.bracket, settings.schedule.battles)
    )
    if desk.now >= bracket_at:
        desk.mail.deliver([to_operators("day.skipped", date=day_date)])
        return
    day = new_day(day_date, settings.map.pool, desk.chance.secret(f"map|{day_date}"), bracket_at, battles_at)
    day.told, day.consumable = day.timetable, settings.map.consumable
    day.reminded = desk.now >= bracket_at - REMINDER_LEAD  # the map itself is reminder enough
    desk.records.put(DAYS, str(day_date), day)
    update_calendar(desk, latest_map=day_date)
    desk.mail.announce(
        public("day.map", date=day_date, cells=len(day.cells), bracket=bracket_at, battles=battles_at),
        cue=f"map#{day_date}",
        picture={"kind": "map", "date": str(day_date), "cells": len(day.cells)},
    )


def _report_hold(desk: Desk) -> None:
    update_calendar(desk, hold_reported=True)
    days = desk.records.live(DAYS).values()
    cells = [cell.number for day in days for cell in day.cells if cell.state != "settled"]
    desk.mail.deliver([to_operators("day.held", cells=cells)])


def _announce_timetable(day_date: date, desk: Desk) -> None:
    day = edit_day(desk, day_date)
    day.told = day.timetable
    if day.phase == "skipped":
        desk.mail.announce(public("day.off", date=day.date))
    else:
        desk.mail.announce(
            public("day.timetable", date=day.date, bracket=day.bracket_at, battles=day.battles_at)
        )


def _announce_winner(desk: Desk) -> None:
    verdict = desk.records.need(VERDICT, ONLY)
    desk.records.put(VERDICT, ONLY, replace(verdict, told=verdict.winner))
    winner = verdict.winner and desk.people.faction_name(verdict.winner)
    desk.mail.announce(public("season.winner", winner=winner, tally=tally(desk)))
