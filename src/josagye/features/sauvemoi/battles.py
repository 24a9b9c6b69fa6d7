"""The night: cells two at a time, walkovers and the recap."""

from collections import Counter
from datetime import date

from josagye.events import Event, Faction, public, to_operators
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.game_type import real_duel_of
from josagye.features.sauvemoi.loot import held_by, tally
from josagye.features.sauvemoi.opening import open_duel
from josagye.features.sauvemoi.records import DAYS, edit_day
from josagye.features.sauvemoi.rules.day import Cell, Day
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.referee.context import Context


def fighters_of(context: Context, day: Day, cell: Cell) -> list[Sheet]:
    """Who turns up for a cell: one for each faction, in the roster's order."""
    placed = (Sheets(context)[who] for who in day.fighters_in(cell.number))
    fit = {who.faction: who for who in placed if who.fit_for_map(day.date)}
    return [fit[faction] for faction in Sheets(context).factions if faction in fit]


def next_cell(context: Context, day: Day) -> Cell | None:
    """A cell that can open, or whose delay the operators have yet to hear of."""
    return next(
        (cell for cell in day.cells_to_open() if not (cell.delay_reported and _busy(context, day, cell))),
        None,
    )


def results_are_up(context: Context, day: Day) -> bool:
    return not any(context.history.is_posting(c.duel) for c in day.cells if c.duel and c.state == "settled")


def advance(day_date: date, context: Context) -> None:
    edit_day(context, day_date).phase = "battles"
    while waiting := next_cell(context, context.records.need(DAYS, str(day_date))):
        day = edit_day(context, day_date)
        _open(context, day, day.cells[waiting.number - 1])


def _open(context: Context, day: Day, cell: Cell) -> None:
    fighters = fighters_of(context, day, cell)
    if busy := _busy(context, day, cell):
        cell.delay_reported = True
        context.mail.deliver([to_operators("day.cell_delayed", cell=cell.number, names=busy)])
    elif len(fighters) > 1:
        open_duel(context, fighters, day.date, cell.number, day.armed)
    else:
        cell.state = "settled"
        if fighters:
            cell.taken_by, cell.winner = fighters[0].id, fighters[0].faction
            name, faction = Sheets(context).short_name(fighters[0]), context.people.faction_name(cell.winner)
            context.mail.announce(public("day.walkover", cell=cell.number, name=name, faction=faction))


def _busy(context: Context, day: Day, cell: Cell) -> list[str]:
    fighters = fighters_of(context, day, cell)
    return [who.name for who in fighters if real_duel_of(context, who.id)] if len(fighters) > 1 else []


def recap(day_date: date, context: Context) -> None:
    day = edit_day(context, day_date)
    corrected, day.announced = day.announced is not None, day.takers
    people = context.people
    names = {who.id: people.short_name(who) for who in people.roster if who.id in day.takers}
    cells = [
        (c.number, c.winner and people.faction_name(c.winner), c.taken_by and names[c.taken_by])
        for c in day.cells
    ]
    context.mail.announce(
        public("day.recap", date=day.date, cells=cells, tally=tally(context), corrected=corrected),
        picture={"kind": "recap", "date": str(day.date), "cells": cells, "factions": people.shown_factions},
    )
    for faction in Sheets(context).factions:
        won = Counter(cell.reward for cell in day.cells if cell.winner == faction)
        if faction in day.lineups or corrected:
            facts = {"date": day.date, "won": dict(sorted(won.items())), "held": held_by(context, faction)}
            context.mail.deliver([Event(Faction(faction), "loot.won", facts)])
