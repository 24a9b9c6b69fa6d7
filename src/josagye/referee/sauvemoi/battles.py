"""The night: cells two at a time, walkovers and the recap."""

from collections import Counter
from datetime import date

from josagye.games.core import Event, Faction, public, to_operators
from josagye.games.sauvemoi.character import Character
from josagye.games.sauvemoi.day import Cell, Day
from josagye.referee.desk import Desk
from josagye.referee.sauvemoi.loot import held_by, tally
from josagye.referee.sauvemoi.opening import open_duel
from josagye.referee.sauvemoi.shelves import DAYS, edit_day
from josagye.referee.sauvemoi.table import real_duel_of


def fighters_of(desk: Desk, day: Day, cell: Cell) -> list[Character]:
    """Who turns up for a cell: one for each faction, in the roster's order."""
    placed = (desk.people.characters[who] for who in day.fighters_in(cell.number))
    fit = {who.faction: who for who in placed if who.fit_for_map(day.date)}
    return [fit[faction] for faction in desk.people.factions if faction in fit]


def next_cell(desk: Desk, day: Day) -> Cell | None:
    """A cell that can open, or whose delay the operators have yet to hear of."""
    return next(
        (cell for cell in day.cells_to_open() if not (cell.delay_reported and _busy(desk, day, cell))), None
    )


def results_are_up(desk: Desk, day: Day) -> bool:
    return not any(desk.tx.outbox.is_busy(c.duel) for c in day.cells if c.duel and c.state == "settled")


def advance(day_date: date, desk: Desk) -> None:
    edit_day(desk, day_date).phase = "battles"
    while waiting := next_cell(desk, desk.records.need(DAYS, str(day_date))):
        day = edit_day(desk, day_date)
        _open(desk, day, day.cells[waiting.number - 1])


def _open(desk: Desk, day: Day, cell: Cell) -> None:
    fighters = fighters_of(desk, day, cell)
    if busy := _busy(desk, day, cell):
        cell.delay_reported = True
        desk.mail.deliver([to_operators("day.cell_delayed", cell=cell.number, names=busy)])
    elif len(fighters) > 1:
        open_duel(desk, fighters, day.date, cell.number, day.armed)
    else:
        cell.state = "settled"
        if fighters:
            cell.taken_by, cell.winner = fighters[0].id, fighters[0].faction
            name, faction = desk.people.short_name(fighters[0]), desk.people.faction_name(cell.winner)
            desk.mail.announce(public("day.walkover", cell=cell.number, name=name, faction=faction))


def _busy(desk: Desk, day: Day, cell: Cell) -> list[str]:
    fighters = fighters_of(desk, day, cell)
    return [who.name for who in fighters if real_duel_of(desk, who.id)] if len(fighters) > 1 else []


def recap(day_date: date, desk: Desk) -> None:
    day = edit_day(desk, day_date)
    corrected, day.announced = day.announced is not None, day.takers
    people = desk.people
    names = {who.id: people.short_name(who) for who in people.roster if who.id in day.takers}
    cells = [
        (c.number, c.winner and people.faction_name(c.winner), c.taken_by and names[c.taken_by])
        for c in day.cells
    ]
    desk.mail.announce(
        public("day.recap", date=day.date, cells=cells, tally=tally(desk), corrected=corrected),
        picture={"kind": "recap", "date": str(day.date), "cells": cells, "factions": people.shown_factions},
    )
    for faction in desk.people.factions:
        won = Counter(cell.reward for cell in day.cells if cell.winner == faction)
        if faction in day.lineups or corrected:
            facts = {"date": day.date, "won": dict(sorted(won.items())), "held": held_by(desk, faction)}
            desk.mail.deliver([Event(Faction(faction), "loot.won", facts)])
