"""What a real duel changes outside itself: its fighters' vitals and its cell."""

from dataclasses import asdict, replace
from typing import Any

from josagye.events import Refusal
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.loot import held_by
from josagye.features.sauvemoi.records import DAYS, DUELS, edit_day, today
from josagye.features.sauvemoi.rules.duel_state import Action, Duel
from josagye.referee.game_runner import GameRunner
from josagye.referee.game_type import Game
from josagye.referee.journal import summarise
from josagye.referee.records import CHARACTERS

_LISTED = 8


def settle(runner: GameRunner[Duel, Action], before: Game[Duel, Action] | None) -> None:
    """Written through after every move, so that the characters' sheets are always current."""
    context, game = runner.context, runner.game
    reopened = not game.ended and (before is None or before.ended)
    for fighter in game.state.fighters:
        who, vitals = Sheets(context)[fighter.id], _vitals(runner, fighter.id)
        # A cell that is corrected on a later day must not cost its loser that day's map too.
        fell_on = game.day if game.state.cell else today(context)
        revived_on = who.revived_on if who.badge_used else fell_on
        last_duel = game.id if reopened else who.last_duel
        settled = replace(
            who, **vitals, revived_on=revived_on if vitals["badge_used"] else None, last_duel=last_duel
        )
        if settled != who:
            Sheets(context).put(settled)
    if game.state.cell and (game.ended or reopened):
        cell = edit_day(context, game.day).cells[game.state.cell - 1]
        cell.state, cell.duel, cell.taken_by = (
            "settled" if game.ended else "fighting",
            game.id,
            game.state.winner,
        )
        cell.winner = Sheets(context)[cell.taken_by].faction if cell.taken_by else None


def check_nothing_depends_on(runner: GameRunner[Duel, Action]) -> None:
    context, game = runner.context, runner.game
    if not game.ended:
        return
    for fighter in game.state.fighters:
        who = Sheets(context).get(fighter.id)
        others = (f.id for other in context.records.live(DUELS).values() for f in other.state.fighters)
        if who is None or (game.state.practice and who.id in others):
            raise Refusal("duel.busy", name=fighter.name)
        if game.state.practice:
            continue
        changed = any(who.value(key) != value for key, value in _vitals(runner, who.id).items())
        if changed or _has_fought_since(runner, who.id):
            ended = max(
                (entry.seq or 0 for entry in context.history.changes_to(DUELS, game.id)),
                default=0,
            )
            since = summarise(context, context.history.changes_to(CHARACTERS, who.id, after=ended))
            raise Refusal("undo.depends", name=who.name, entries=since[:_LISTED])
    if game.state.cell:
        _check_cell(runner, game.state.cell)


def _has_fought_since(runner: GameRunner[Duel, Action], fighter_id: str) -> bool:
    """Practice, and a duel that was cancelled, leave nothing behind."""
    return any(
        (not other.ended or other.number > runner.game.number)
        and not (other.state.practice or other.state.ending == "void")
        and any(fighter.id == fighter_id for fighter in other.state.fighters)
        for other in runner.context.records.all(DUELS).values()
    )


def _check_cell(runner: GameRunner[Duel, Action], number: int) -> None:
    day = runner.context.records.need(DAYS, str(runner.game.day))
    cell = day.cells[number - 1]
    holder = runner.context.records.need(DUELS, cell.duel) if cell.duel else None
    if cell.duel != runner.id and not (holder and holder.state.ending == "void"):
        raise Refusal("undo.cell_refought", cell=number)
    if cell.winner and day.announced and held_by(runner.context, cell.winner).get(cell.reward, 0) < 1:
        raise Refusal(
            "undo.loot_spent", faction=runner.context.people.faction_name(cell.winner), item=cell.reward
        )


def _vitals(runner: GameRunner[Duel, Action], fighter_id: str) -> dict[str, Any]:
    game = runner.game
    vitals = asdict((game.opening if game.state.ending == "void" else game.state).fighter(fighter_id).vitals)
    if game.day != today(runner.context):
        del vitals["shield"]  # that day's shields are gone, whatever becomes of its duel
    return vitals
