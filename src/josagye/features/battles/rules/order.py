"""The order of sides and of fighters."""

from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.state import Fighter
from josagye.formulas import Exact, Formula
from josagye.formulas.values import exact
from josagye.workbook.model import Flow, Located, Reorder


def arrange(live: LiveBattle) -> None:
    """If it is time to. Sorting is stable, so ties stay as named."""
    battle, kind = live.battle, live.kind
    if battle.round == 1 or kind.reorder is Reorder.EACH_ROUND:
        sides, fighters = _ranked_sides(live), _ranked_fighters(live)
    elif kind.reorder is Reorder.ROTATE:
        standing = leaders(live)
        sides = sorted((*battle.side_order[1:], battle.side_order[0]), key=lambda side: side not in standing)
        fighters = [live.fighters[each] for each in battle.order]
    else:
        return
    if kind.initiative or kind.flow is Flow.BY_SIDE or kind.reorder is Reorder.ROTATE:
        fighters.sort(key=lambda who: sides.index(who.side))
    battle.side_order, battle.order = tuple(sides), tuple(who.id for who in fighters)
    live.report.tell(Happened.ORDER, order=[who.name for who in fighters if who.standing])


def leaders(live: LiveBattle) -> dict[int, Fighter]:
    """The first standing fighter of each side that has one."""
    found: dict[int, Fighter] = {}
    for who in live.battle.fighters:
        if who.standing:
            found.setdefault(who.side, who)
    return found


def score(live: LiveBattle, who: Fighter, formula: Located[Formula], column: str) -> Exact:
    """Exact, since it is neither stored nor shown."""
    live.start(who, column)
    run = live.run(who, label=column)
    return live.needed(formula, lambda tree: exact(run.value(tree)), 0)


def _ranked_sides(live: LiveBattle) -> list[int]:
    formula, standing = live.kind.initiative, leaders(live)
    scores = {side: score(live, who, formula, "선공") if formula else 0 for side, who in standing.items()}
    return sorted(live.battle.sides, key=lambda side: (side not in scores, -scores.get(side, 0)))


def _ranked_fighters(live: LiveBattle) -> list[Fighter]:
    formula, fighters = live.kind.order, live.battle.fighters
    scores = {who.id: score(live, who, formula, "순서") if formula else 0 for who in fighters if who.standing}
    return sorted(fighters, key=lambda who: (who.id not in scores, -scores.get(who.id, 0)))
