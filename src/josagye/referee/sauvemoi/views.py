"""The season as operators, exports and the posting budget see it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from josagye.games.core import Event, to_operators
from josagye.games.sauvemoi.day import Day
from josagye.games.sauvemoi.duel_state import LAST_TURN, Action, Duel
from josagye.referee.desk import Desk
from josagye.referee.play import history, running
from josagye.referee.sauvemoi.homework import open_task
from josagye.referee.sauvemoi.lineups import listed
from josagye.referee.sauvemoi.loot import ledger, tally
from josagye.referee.sauvemoi.shelves import DAYS, VERDICT, latest_map, todays_map
from josagye.referee.sauvemoi.table import TABLE
from josagye.referee.state import ONLY
from josagye.referee.table import Game
from josagye.roster.sheet import character_state

_POSTS_A_TURN = 5
_POSTS_A_DUEL = 25  # the 19 in its thread, and its DMs


def snapshot(desk: Desk) -> dict[str, Any]:
    day, verdict = latest_map(desk), desk.records.get(VERDICT, ONLY)
    return {
        "characters": {who.name: character_state(desk.people.shown(who)) for who in desk.people.roster},
        "battles": [_battle(desk, game) for game in history(desk, TABLE)],
        "map": _cells(desk, day) if day else [],
        "loot": ledger(desk),
        "tally": tally(desk),
        "winner": verdict and verdict.winner and desk.people.faction_name(verdict.winner),
    }


def _battle(desk: Desk, game: Game[Duel, Action]) -> dict[str, Any]:
    duel, characters = game.state, desk.people.characters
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


def _cells(desk: Desk, day: Day) -> list[dict[str, Any]]:
    factions = {faction: rank for rank, faction in enumerate(desk.people.factions)}

    def fighters(number: int) -> list[str]:
        placed = (desk.people.characters[who] for who in day.fighters_in(number))
        return [who.name for who in sorted(placed, key=lambda who: factions.get(who.faction, len(factions)))]

    return [
        {
            "cell": c.number,
            "reward": c.reward,
            "fighters": fighters(c.number),
            "winner": c.winner and desk.people.faction_name(c.winner),
        }
        for c in day.cells
    ]


def overview(desk: Desk) -> Iterator[Event]:
    if day := todays_map(desk):
        unsettled = [cell.number for cell in day.cells if cell.state != "settled"]
        yield to_operators("overview.day", date=day.date, phase=day.phase, unsettled=unsettled)
        for faction in desk.people.factions:
            cells = listed(desk, day.lineups[faction]) if faction in day.lineups else None
            yield to_operators("overview.lineup", faction=desk.people.faction_name(faction), cells=cells)
    if task := open_task(desk):
        yield to_operators("overview.homework", date=task.date, due=task.due, handed_in=len(task.entries))
    for play in running(desk, TABLE):
        yield to_operators("overview.duel", duel=play.state, since=play.pace.up_at)
    for faction in desk.people.factions:
        members = [desk.people.shown(who) for who in desk.people.members(faction)]
        yield to_operators("overview.faction", faction=desk.people.faction_name(faction), members=members)


def posts_needed(desk: Desk, until: datetime) -> int:
    duels = [play.state for play in running(desk, TABLE) if not play.state.practice]
    days = [day for day in desk.records.live(DAYS).values() if day.battles_at < until and not day.finished]
    # Every waiting cell counts, placed or not: when casual replies give way must not tell of the lineups.
    waiting = sum(cell.state == "waiting" for day in days for cell in day.cells)
    speakers = sum(len(desk.people.speakers(faction)) for faction in desk.people.factions)
    recaps = len(days) * (1 + speakers)  # and the word of loot to each
    return (
        waiting * _POSTS_A_DUEL + recaps + sum((LAST_TURN + 2 - duel.turn) * _POSTS_A_TURN for duel in duels)
    )
