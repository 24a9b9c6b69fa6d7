"""The season's deadlines: the turn of the day, the map, the bracket and the night.

Notices are deadlines too, due whenever what players were told differs from what is stored. So a change
that an operator takes back announces itself, like the change did.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from josagye.events import public, to_operators
from josagye.features.sauvemoi import battles, lineups
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.game_type import real_duel_of
from josagye.features.sauvemoi.loot import loot_totals, tally
from josagye.features.sauvemoi.records import CALENDAR, DAYS, ONE_DAY, REST_DAYS, VERDICT, Calendar, edit_day
from josagye.features.sauvemoi.rules.day import Day, new_day
from josagye.features.sauvemoi.rules.duel_state import SetVitals
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.messages import Receipt
from josagye.referee.context import AT_ONCE, Context, Deadline, Postponable
from josagye.referee.ids import Cue
from josagye.referee.pauses import MOST_GIVEN_BACK
from josagye.referee.records import ONLY

REMINDER_LEAD = timedelta(hours=1)


def deadlines(context: Context) -> Iterator[Deadline]:
    calendar = context.records.get(CALENDAR, ONLY)
    if calendar is None:
        yield Deadline(AT_ONCE, "start", _start)
        return
    days = context.records.live(DAYS).values()
    for day in days:
        yield from _deadlines_of(context, day)
    tomorrow = calendar.today + ONE_DAY
    turn_at = SauvemoiSettings.of(context.settings).moment(
        tomorrow, SauvemoiSettings.of(context.settings).schedule.map
    )
    if all(day.finished for day in days):
        yield Deadline(turn_at, "map" if has_map(context, tomorrow) else "turn", _turn, hard=True)
    elif not calendar.hold_reported:
        yield Deadline(turn_at, "hold", _report_hold)
    if calendar.tally_owed and not days:
        yield Deadline(AT_ONCE, "notice", _announce_final_tally)
    if (verdict := context.records.get(VERDICT, ONLY)) and verdict.winner != verdict.told:
        yield Deadline(AT_ONCE, "notice", _announce_winner, despite_pause=True)


def postponable(context: Context) -> Iterator[Postponable]:
    for day in context.records.live(DAYS).values():
        if day.phase == "lineups":
            yield Postponable(day.bracket_at, "bracket", partial(_move_bracket, day.date))
        if day.phase in ("lineups", "sealed"):
            yield Postponable(day.battles_at, "battles", partial(_move_battles, day.date))


def _move_bracket(day_date: date, context: Context, to: datetime) -> None:
    day = edit_day(context, day_date)
    day.bracket_at, day.battles_at = to, max(day.battles_at, to)


def _move_battles(day_date: date, context: Context, to: datetime) -> None:
    day = edit_day(context, day_date)
    day.battles_at = max(day.bracket_at, to)


def has_map(context: Context, day: date) -> bool:
    schedule = SauvemoiSettings.of(context.settings).schedule
    return (
        schedule.covers(day)
        and day not in schedule.rest_days
        and str(day) not in context.records.live(REST_DAYS)
    )


def update_calendar(context: Context, **values: Any) -> None:
    context.records.put(CALENDAR, ONLY, replace(context.records.need(CALENDAR, ONLY), **values))


def on_map_posted(context: Context, cue: Cue, receipt: Receipt) -> None:
    (day_date,) = cue.parts
    context.records.edit(DAYS, day_date).shown_at = receipt.at


def _deadlines_of(context: Context, day: Day) -> Iterator[Deadline]:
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
        step = battles.recap if day.settled else battles.advance if battles.next_cell(context, day) else None
        if step and battles.results_are_up(context, day):
            yield Deadline(AT_ONCE, "recap" if day.settled else "battles", partial(step, day.date))


def _start(context: Context) -> None:
    """Begin on the eve of the present game day, so that it opens like any other."""
    context.records.put(CALENDAR, ONLY, Calendar(context.settings.game_day(context.now) - ONE_DAY))


def _turn(context: Context) -> None:
    ending = context.records.need(CALENDAR, ONLY).today
    _end_shields(context)
    update_calendar(context, today=ending + ONE_DAY, hold_reported=False)
    if has_map(context, ending + ONE_DAY):
        open_map(context, ending + ONE_DAY)
    elif (
        ending == SauvemoiSettings.of(context.settings).schedule.last_day
        and context.records.need(CALENDAR, ONLY).latest_map
    ):
        _announce_final_tally(context)


def _announce_final_tally(context: Context) -> None:
    update_calendar(context, tally_owed=False)
    context.mail.announce(public("season.over", tally=tally(context)))
    context.mail.deliver([to_operators("loot.ledger", ledger=loot_totals(context), tally=tally(context))])


def _end_shields(context: Context) -> None:
    for shielded in [who.id for who in Sheets(context).roster if who.shield]:
        if runner := real_duel_of(context, shielded):
            runner.act(SetVitals(shielded, shield=0))
        Sheets(context).put(replace(Sheets(context)[shielded], shield=0))


def open_map(context: Context, day_date: date) -> None:
    settings = SauvemoiSettings.of(context.settings)
    times = settings.schedule.map, settings.schedule.bracket, settings.schedule.battles
    map_at, bracket_at, battles_at = (settings.moment(day_date, t) for t in times)
    if context.now >= bracket_at:
        context.mail.deliver([to_operators("day.skipped", date=day_date)])
        return
    if (resumed := context.pause.ended_at) and resumed > map_at:  # the pause took from the lineups' time
        bracket_at = max(bracket_at, resumed + min(bracket_at - map_at, MOST_GIVEN_BACK))
        battles_at = max(battles_at, bracket_at)
    secret = context.chance.secret(f"map|{day_date}")
    day = new_day(day_date, settings.map.pool, secret, bracket_at, battles_at)
    day.told, day.consumable = day.timetable, settings.map.consumable
    day.reminded = context.now >= bracket_at - REMINDER_LEAD  # the map itself is reminder enough
    context.records.put(DAYS, str(day_date), day)
    update_calendar(context, latest_map=day_date)
    context.mail.announce(
        public("day.map", date=day_date, cells=len(day.cells), bracket=bracket_at, battles=battles_at),
        cue=Cue.of("map", day_date),
        picture={"kind": "map", "date": str(day_date), "cells": len(day.cells)},
    )


def _report_hold(context: Context) -> None:
    update_calendar(context, hold_reported=True)
    days = context.records.live(DAYS).values()
    cells = [cell.number for day in days for cell in day.cells if cell.state != "settled"]
    context.mail.deliver([to_operators("day.held", cells=cells)])


def _announce_timetable(day_date: date, context: Context) -> None:
    day = edit_day(context, day_date)
    day.told = day.timetable
    if day.phase == "skipped":
        context.mail.announce(public("day.off", date=day.date))
    else:
        context.mail.announce(
            public("day.timetable", date=day.date, bracket=day.bracket_at, battles=day.battles_at)
        )


def _announce_winner(context: Context) -> None:
    verdict = context.records.need(VERDICT, ONLY)
    context.records.put(VERDICT, ONLY, replace(verdict, told=verdict.winner))
    winner = verdict.winner and context.people.faction_name(verdict.winner)
    context.mail.announce(public("season.winner", winner=winner, tally=tally(context)))
