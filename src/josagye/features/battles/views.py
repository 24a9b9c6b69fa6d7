"""Fights as operators and exports see them."""

from collections.abc import Iterator
from typing import Any

from josagye.community.change_line import OPERATORS, Reader
from josagye.community.hooks import CharacterHooks, StatusReader
from josagye.events import Event, reply, to_operators
from josagye.features.battles.game_type import FIGHT, whereabouts
from josagye.features.battles.prompts import own_status
from josagye.features.battles.records import FightGame, running_fight_of
from josagye.features.battles.rules.queries import cell_of, stats_of
from josagye.features.battles.rules.state import Battle, Fighter
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.game_runner import history, running
from josagye.workbook.model import Workbook


class InBattle(CharacterHooks):
    """The ledger shows what a fighter came in with, so a status from outside the battle adds the present."""

    def status_lines(self, context: Context, who: Character, reader: StatusReader) -> Iterator[Event]:
        game = running_fight_of(context, who.id) if reader != "faction" else None
        if game and (battle := game.state.battle):
            book = context.workbook_numbered(game.state.version)
            eyes = OPERATORS if reader == "operator" else Reader(who.id)
            yield reply("fight.in_battle", kind=battle.kind, round=battle.round)
            yield own_status(book, battle, battle.fighter(who.id), eyes)


def overview(context: Context) -> Iterator[Event]:
    for runner in running(context, FIGHT):
        yield to_operators("fight.overview", since=runner.timing.up_at, **whereabouts(runner.game))


def snapshot(context: Context) -> dict[str, Any]:
    return {"fights": [_fight(context, game) for game in history(context, FIGHT)]}


def _fight(context: Context, game: FightGame) -> dict[str, Any]:
    fight, battle = game.state, game.state.battle
    shown = {
        "id": game.id,
        "kind": fight.kind,
        "round": 0,
        "ended": game.ended,
        "winner": None,
        "waiting_for": [],
    }
    if battle is None:
        return shown | {"fighters": {}, "joined": [context.people.name_of(who) for who in fight.characters]}
    book = context.workbook_numbered(fight.version)
    names = {
        each.id: each.name if each.enemy else context.people.name_of(each.id) for each in battle.fighters
    }
    return shown | {
        "round": battle.round,
        "winner": [names[each.id] for each in battle.winners] or None,
        "waiting_for": [names[each] for each in fight.awaited],
        "fighters": {names[each.id]: _fighter(book, battle, each) for each in battle.fighters},
    }


def _fighter(book: Workbook, battle: Battle, fighter: Fighter) -> dict[str, Any]:
    cell = cell_of(book, battle, fighter.id)
    return {
        "stats": stats_of(book, battle, fighter.id),
        "statuses": {held.name: held.stacks for held in fighter.statuses},
        "down": not fighter.standing,
        **({"cell": cell} if cell else {}),
    }
