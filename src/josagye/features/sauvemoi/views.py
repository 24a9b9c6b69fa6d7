"""The season as operators, exports and the posting budget see it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from josagye.events import Event, to_operators
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.game_type import DUEL
from josagye.features.sauvemoi.homework import open_task
from josagye.features.sauvemoi.lineups import listed
from josagye.features.sauvemoi.loot import loot_totals, tally
from josagye.features.sauvemoi.records import DAYS, VERDICT, latest_map, todays_map
from josagye.features.sauvemoi.rules.day import Day
from josagye.features.sauvemoi.rules.duel_state import LAST_TURN, Action, Duel
from josagye.referee.context import Context
from josagye.referee.game_runner import history, running
from josagye.referee.game_type import Game
from josagye.referee.records import ONLY

_POSTS_A_TURN = 5
_POSTS_A_DUEL = 25  # the 19 in its thread, and its DMs


def snapshot(context: Context) -> dict[str, Any]:
    day, verdict = latest_map(context), context.records.get(VERDICT, ONLY)
    return {
        "battles": [_battle(context, game) for game in history(context, DUEL)],
        "map": _cells(context, day) if day else [],
        "loot": loot_totals(context),
        "tally": tally(context),
        "winner": verdict and verdict.winner and context.people.faction_name(verdict.winner),
    }


def _battle(context: Context, game: Game[Duel, Action]) -> dict[str, Any]:
    duel, characters = game.state, Sheets(context).characters
    names = {f.id: characters[f.id].name if f.id in characters else f.name for f in duel.fighters}
    return {
        "id": game.id,
        "day": str(game.day),
        "fighters": list(names.values()),
        "cell": duel.cell,
        "turn": duel.turn,
        "waiting_for": [names[fighter.id] for fighter in duel.waiting_for],
        "ended": game.ended,
        "winner": duel.winner and names[duel.winner],
        "ending": duel.ending,
        "practice": duel.practice,
    }


def _cells(context: Context, day: Day) -> list[dict[str, Any]]:
    factions = {faction: rank for rank, faction in enumerate(Sheets(context).factions)}

    def fighters(number: int) -> list[str]:
        placed = (Sheets(context)[who] for who in day.fighters_in(number))
        return [who.name for who in sorted(placed, key=lambda who: factions.get(who.faction, len(factions)))]

    return [
        {
            "cell": c.number,
            "reward": c.reward,
            "fighters": fighters(c.number),
            "winner": c.winner and context.people.faction_name(c.winner),
        }
        for c in day.cells
    ]


def overview(context: Context) -> Iterator[Event]:
    if day := todays_map(context):
        unsettled = [cell.number for cell in day.cells if cell.state != "settled"]
        yield to_operators("overview.day", date=day.date, phase=day.phase, unsettled=unsettled)
        for faction in Sheets(context).factions:
            cells = listed(context, day.lineups[faction]) if faction in day.lineups else None
            yield to_operators("overview.lineup", faction=context.people.faction_name(faction), cells=cells)
    if task := open_task(context):
        yield to_operators("overview.homework", date=task.date, due=task.due, handed_in=len(task.entries))
    for runner in running(context, DUEL):
        yield to_operators("overview.duel", duel=runner.state, since=runner.timing.up_at)
    for faction in Sheets(context).factions:
        members = [Sheets(context).shown(who) for who in Sheets(context).members(faction)]
        yield to_operators("overview.faction", faction=context.people.faction_name(faction), members=members)


def posts_needed(context: Context, until: datetime) -> int:
    duels = [runner.state for runner in running(context, DUEL) if not runner.state.practice]
    days = [day for day in context.records.live(DAYS).values() if day.battles_at < until and not day.finished]
    # Every waiting cell counts, placed or not: when casual replies give way must not tell of the lineups.
    waiting = sum(cell.state == "waiting" for day in days for cell in day.cells)
    speakers = sum(len(Sheets(context).speakers(faction)) for faction in Sheets(context).factions)
    recaps = len(days) * (1 + speakers)  # and the word of loot to each
    return (
        waiting * _POSTS_A_DUEL + recaps + sum((LAST_TURN + 2 - duel.turn) * _POSTS_A_TURN for duel in duels)
    )
