"""Questions about a battle. None changes it."""

from contextlib import suppress

from josagye.community.cell_faults import CellFault
from josagye.features.battles.rules import choices, rounds
from josagye.features.battles.rules.choices import Option
from josagye.features.battles.rules.field import cell_name
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.state import Battle
from josagye.text import fold
from josagye.workbook.model import Workbook


def awaited(book: Workbook, battle: Battle) -> list[str]:
    """Ids, in the round's order. Enemies are among them where the operators play those."""
    return [who.id for who in rounds.awaited(LiveBattle(book, battle))]


def options(book: Workbook, battle: Battle, fighter_id: str) -> list[Option]:
    """Beside a pass. It may depend on the fighter's hidden stats, and on their own secret declaration."""
    return options_in(LiveBattle(book, battle), fighter_id)


def options_in(live: LiveBattle, fighter_id: str) -> list[Option]:
    who = live.fighters.get(fighter_id)
    if who and rounds.may_declare(live, who):
        return choices.options_among(live, who, choices.offered(live, who))
    return []


def stats_of(book: Workbook, battle: Battle, fighter_id: str) -> dict[str, int]:
    """As formulas read them, hidden ones too, but no 공용 one. One whose formula fails is left out."""
    live = LiveBattle(book, battle.copy())
    who, values = live.fighters[fighter_id], {}
    for stat in book.stats.values():
        rule = live.tables.stats[stat.name]
        if not rule.is_shared and (who.enemy or not stat.of_enemies):
            with suppress(CellFault):
                values[stat.name] = live.stat(who, rule)
    return values


def maximum_of(book: Workbook, battle: Battle, fighter_id: str, stat: str) -> int | None:
    """An enemy's own cell is its maximum. None if there is none, or its formula fails."""
    live = LiveBattle(book, battle.copy())
    who, rule = live.fighters[fighter_id], live.tables.stats[book.stats[fold(stat)].name]
    with suppress(CellFault):
        return who.entered.stats.get(rule.name) if live.has_own_cell(who, rule) else live.bounds(who, rule)[1]
    return None


def cell_of(book: Workbook, battle: Battle, fighter_id: str) -> str | None:
    field, cell = book.battles[fold(battle.kind)].field, battle.fighter(fighter_id).cell
    return cell_name(field, cell) if field and cell else None
