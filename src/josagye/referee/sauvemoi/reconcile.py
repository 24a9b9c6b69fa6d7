"""Keeping the season whole when an operator's command is taken back."""

from collections import Counter

from josagye.games.core import Refusal
from josagye.referee.desk import Desk
from josagye.referee.sauvemoi.loot import ledger
from josagye.referee.sauvemoi.sheets import bring_duel_up_to_date, check_roster
from josagye.referee.sauvemoi.shelves import DAYS, DUELS, today


def reconcile(desk: Desk) -> None:
    check_roster(desk)
    fighting = Counter(
        fighter.id for game in desk.records.live(DUELS).values() for fighter in game.state.fighters
    )
    if not desk.people.characters.keys() >= fighting.keys() | _named_on_maps(desk):
        raise Refusal("revert.in_use")
    for fighter, duels in fighting.items():
        if duels > 1:
            raise Refusal("duel.busy", name=desk.people.name_of(fighter))
        bring_duel_up_to_date(desk, desk.people.characters[fighter])
    for faction, items in ledger(desk).items():
        for item, count in items.items():
            if count < 0:
                raise Refusal("undo.loot_spent", faction=faction, item=item)
    _check_maps(desk)


def _named_on_maps(desk: Desk) -> set[str]:
    days = desk.records.all(DAYS).values()
    lineups = [lineup for day in days for lineup in (*day.lineups.values(), *day.late_lineups.values())]
    placed = {who for lineup in lineups for who in (lineup.sender, *lineup.cells.values())}
    return placed | {who for day in days for question in day.questions.items() for who in question if who}


def _check_maps(desk: Desk) -> None:
    """No day that is past opens again, and no cell that has opened changes its fighters."""
    for change in desk.records.changes():
        if change.shelf is not DAYS:
            continue
        before, day = change.before, change.after
        if day.phase in ("lineups", "sealed") and day.date != today(desk):
            raise Refusal("rest.too_late", date=day.date)
        for cell in day.cells:
            if cell.state != "waiting" and set(day.fighters_in(cell.number)) != set(
                before.fighters_in(cell.number)
            ):
                raise Refusal("revert.cell_opened", cell=cell.number)
