"""Questions about a battle. None changes it."""

from contextlib import suppress

from josagye.community.cell_faults import CellFault
from josagye.features.battles.rules import choices, rounds
from josagye.features.battles.rules.bout import Bout
from josagye.features.battles.rules.choices import Option
from josagye.features.battles.rules.field import cell_name
from josagye.features.battles.rules.state import Battle
from josagye.text import fold
from josagye.workbook.model import Workbook


def awaited(book: Workbook, battle: Battle) -> list[str]:
    """Ids, in the round's order. Enemies are among them where the operators play those."""
    return [who.id for who in rounds.awaited(Bout(book, battle))]


def options(book: Workbook, battle: Battle, fighter_id: str) -> list[Option]:
    """Beside a pass. It may depend on the fighter's hidden stats, and on their own secret declaration."""
    return options_in(Bout(book, battle), fighter_id)


def options_in(bout: Bout, fighter_id: str) -> list[Option]:
    who = bout.fighters.get(fighter_id)
    if who and rounds.may_declare(bout, who):
        return choices.options_among(bout, who, choices.offered(bout, who))
    return []


def stats_of(book: Workbook, battle: Battle, fighter_id: str) -> dict[str, int]:
    """As formulas read them, hidden ones too, but no 공용 one. One whose formula fails is left out."""
    bout = Bout(book, battle.copy())
    who, values = bout.fighters[fighter_id], {}
    for stat in book.stats.values():
        rule = bout.tables.stats[stat.name]
        if not rule.is_shared and (who.enemy or not stat.of_enemies):
            with suppress(CellFault):
                values[stat.name] = bout.stat(who, rule)
    return values


def maximum_of(book: Workbook, battle: Battle, fighter_id: str, stat: str) -> int | None:
    """An enemy's own cell is its maximum. None if there is none, or its formula fails."""
    bout = Bout(book, battle.copy())
    who, rule = bout.fighters[fighter_id], bout.tables.stats[book.stats[fold(stat)].name]
    with suppress(CellFault):
        return who.entered.stats.get(rule.name) if bout.has_own_cell(who, rule) else bout.bounds(who, rule)[1]
    return None


def cell_of(book: Workbook, battle: Battle, fighter_id: str) -> str | None:
    field, cell = book.battles[fold(battle.kind)].field, battle.fighter(fighter_id).cell
    return cell_name(field, cell) if field and cell else None
