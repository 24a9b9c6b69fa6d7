"""How an enemy chooses, by its rows of the 패턴 tab."""

from josagye.features.battles.rules import choices, targets
from josagye.features.battles.rules.choices import Option
from josagye.features.battles.rules.field import cell_named, distance, is_full
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.moves import PASS, Declare
from josagye.features.battles.rules.state import Fighter
from josagye.formulas import pick_row
from josagye.workbook.model import Located, Row


def pick(live: LiveBattle, enemy: Fighter) -> Declare:
    """Its action, or its response to the attack in hand. Runs the row's effects and says its 대사."""
    attacker = targets.attacker(live)
    live.start(enemy, f"패턴/{attacker.id}" if attacker else "패턴")
    candidates = _candidates(live, enemy)
    if not candidates:
        return Declare(enemy.id)
    weights = Located([row.weight for row, _ in candidates], candidates[0][0].where)
    row, option = candidates[live.needed(weights, lambda each: pick_row(each, live.roll) or 0, 0)]
    declaration = _aimed(live, enemy, option) if option else Declare(enemy.id)
    if row.per_character is not None or row.first_come is not None:
        live.put(enemy, "uses", {**enemy.uses, _key(row): enemy.uses.get(_key(row), 0) + 1})
    named = declaration.targets or (option.targets if option else ())
    run, start = live.run(enemy, live.fighters[named[0]] if named else enemy), len(live.report.events)
    for effects in row.effects:
        live.needed(effects, run.perform, None)
    live.report.say(
        enemy, live.needed(row.text, run.fill, "") if row.text else "", start, picture=row.picture
    )
    return declaration


def _candidates(live: LiveBattle, enemy: Fighter) -> list[tuple[Row, Option | None]]:
    """The rows that qualify. None is a pass."""
    offered = {action.name: action for action in choices.offered(live, enemy)}
    patterns = live.tables.enemies[enemy.enemy or ""].patterns
    found: list[tuple[Row, Option | None]] = []
    for pattern in patterns:
        if pattern.action == PASS:
            if not live.battle.attack and _qualifies(live, enemy, pattern.row):
                found.append((pattern.row, None))
        elif pattern.action in offered and _qualifies(live, enemy, pattern.row):
            option = choices.option_for(live, enemy, offered[pattern.action])
            found += [(pattern.row, option)] if option else []
    return [each for each in found if not each[0].is_fallback] or found


def _qualifies(live: LiveBattle, enemy: Fighter, row: Row) -> bool:
    if row.per_character is not None and enemy.uses.get(_key(row), 0) >= row.per_character:
        return False
    by_all = (each.uses.get(_key(row), 0) for each in live.battle.fighters)
    if row.first_come is not None and sum(by_all) >= row.first_come:
        return False
    if row.weight <= 0:
        return False
    return not row.condition or live.needed(row.condition, live.run(enemy, shown=False).holds, False)


def _key(row: Row) -> str:
    """Among the enemy's uses. No action has a slash in its name."""
    return f"{row.where.tab}/{row.where.row}"


def _aimed(live: LiveBattle, enemy: Fighter, option: Option) -> Declare:
    if option.cells:
        return option.declare(enemy.id, cell=_nearest_cell(live, enemy, option.cells))
    drawn = targets.draw(live, [live.fighters[each] for each in option.targets], option.most)
    return option.declare(enemy.id, tuple(each.id for each in drawn))


def _nearest_cell(live: LiveBattle, enemy: Fighter, cells: tuple[str, ...]) -> str:
    """To its nearest foe, among those with room. Of equals the nearest to itself, and then the first."""
    field = live.kind.field
    assert field
    foe = min(live.foes(enemy), key=lambda each: distance(field, enemy.cell, each.cell), default=enemy)

    def rank(name: str) -> tuple[bool, int, int]:
        cell = cell_named(field, name)
        assert cell
        return (
            is_full(field, live.battle, cell, enemy),
            distance(field, cell, foe.cell),
            distance(field, cell, enemy.cell),
        )

    return min(cells, key=rank)
