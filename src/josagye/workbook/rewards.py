"""Warns of a row that hands out money or items as often as anyone cares to ask."""

from collections.abc import Iterator

from josagye import formulas
from josagye.formulas import Effects, Kind, Names, tree
from josagye.text import fold
from josagye.workbook.checking import Checker
from josagye.workbook.model import Command, Row
from josagye.workbook.problems import Problem

_ADVICE = "이 보상은 몇 번이든 받을 수 있습니다. 하루 횟수, 1인 한도, 선착순이나 비용을 정해 주세요."


def warn_of_endless_reward(command: Command, checker: Checker) -> None:
    """Once for each command. One that can also take something away is a bet or a trade, and is let be."""
    if command.cost or command.daily_limit is not None:
        return
    additions = [
        (row, effects, amount)
        for row in command.rows
        for effects in row.effects
        for amount in _added(effects.tree, checker.names)
    ]
    if any(isinstance(amount, tree.Negative) for _, _, amount in additions):
        return
    for row, effects, _ in additions:
        if not _is_limited(row, checker.names):
            checker.findings.warnings.append(Problem(effects.where, _ADVICE, effects.tree.source))
            return


def _added(effects: Effects, names: Names) -> Iterator[tree.Expr]:
    """The amounts that are added to money or to an item."""
    own = [each for line in effects.lines for each in line.effects]
    if any(isinstance(each, tree.RunMacro) for each in own):
        called = (names.macros[fold(name)][1] for name in sorted(formulas.facts(effects, names).macros))
        own += [each for macro in called for line in macro.lines for each in line.effects]
    for change in own:
        if isinstance(change, tree.Change) and change.adds and formulas.constant(change.amount) != 0:
            declared = names.of_staff(change.name.key)
            if declared and declared.kind in (Kind.MONEY, Kind.ITEM):
                yield change.amount


def _is_limited(row: Row, names: Names) -> bool:
    """A 조건 that reads what the row changes is a limit too, like `열쇠 = 0` on a row that gives it."""
    if not row.weight or row.per_character is not None or row.first_come is not None:
        return True
    read = formulas.facts(row.condition.tree, names).reads if row.condition else frozenset()
    return bool(read) and any(read & formulas.facts(effects.tree, names).changes for effects in row.effects)
