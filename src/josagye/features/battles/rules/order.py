"""The order of sides and of fighters."""

from josagye.features.battles.rules.bout import Bout
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.state import Fighter
from josagye.formulas import Exact, Formula
from josagye.formulas.values import exact
from josagye.workbook.model import Flow, Located, Reorder


def arrange(bout: Bout) -> None:
    """If it is time to. Sorting is stable, so ties stay as named."""
    battle, kind = bout.battle, bout.kind
    if battle.round == 1 or kind.reorder is Reorder.EACH_ROUND:
        sides, fighters = _ranked_sides(bout), _ranked_fighters(bout)
    elif kind.reorder is Reorder.ROTATE:
        standing = leaders(bout)
        sides = sorted((*battle.side_order[1:], battle.side_order[0]), key=lambda side: side not in standing)
        fighters = [bout.fighters[each] for each in battle.order]
    else:
        return
    if kind.initiative or kind.flow is Flow.BY_SIDE or kind.reorder is Reorder.ROTATE:
        fighters.sort(key=lambda who: sides.index(who.side))
    battle.side_order, battle.order = tuple(sides), tuple(who.id for who in fighters)
    bout.report.tell(Happened.ORDER, order=[who.name for who in fighters if who.standing])


def leaders(bout: Bout) -> dict[int, Fighter]:
    """The first standing fighter of each side that has one."""
    found: dict[int, Fighter] = {}
    for who in bout.battle.fighters:
        if who.standing:
            found.setdefault(who.side, who)
    return found


def score(bout: Bout, who: Fighter, formula: Located[Formula], column: str) -> Exact:
    """Exact, since it is neither stored nor shown."""
    bout.start(who, column)
    run = bout.run(who, label=column)
    return bout.needed(formula, lambda tree: exact(run.value(tree)), 0)


def _ranked_sides(bout: Bout) -> list[int]:
    formula, standing = bout.kind.initiative, leaders(bout)
    scores = {side: score(bout, who, formula, "선공") if formula else 0 for side, who in standing.items()}
    return sorted(bout.battle.sides, key=lambda side: (side not in scores, -scores.get(side, 0)))


def _ranked_fighters(bout: Bout) -> list[Fighter]:
    formula, fighters = bout.kind.order, bout.battle.fighters
    scores = {who.id: score(bout, who, formula, "순서") if formula else 0 for who in fighters if who.standing}
    return sorted(fighters, key=lambda who: (who.id not in scores, -scores.get(who.id, 0)))
