"""Works out a formula, exactly and from left to right. Battles lean on this, so ints go first."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from josagye.formulas import tree
from josagye.formulas.limits import MAX_DICE_AT_ONCE, MAX_NUMBER, MAX_SIDES
from josagye.formulas.names import NAME
from josagye.formulas.problems import Fault
from josagye.formulas.trace import in_brackets
from josagye.formulas.values import COMPARISONS, Exact, Value, compare, exact
from josagye.formulas.vocabulary import FUNCTIONS, PERSONS, Whom

if TYPE_CHECKING:
    from josagye.formulas.run import Run

AnyRun: TypeAlias = "Run[Any]"
_SELF = Whom.SELF


def evaluate(node: tree.Expr, run: AnyRun) -> Value:
    return _EVALUATORS[type(node)](node, run)


def _number(node: tree.Expr, run: AnyRun) -> Exact:
    if type(node) is tree.Number and type(node.value) is int:
        return node.value
    value = _EVALUATORS[type(node)](node, run)
    return value if type(value) is int else exact(value)


def _name(node: tree.Name, run: AnyRun) -> Value:
    key, own, recording = node.key, node.owner is _SELF, run.recording
    if own and key in run.locals:
        value = run.locals[key]
        if recording:
            recording.use(*run.sources.get(key, ()))
            recording.notes[id(node)] = node.written + in_brackets(value)
        return value
    declared = run.stand_ins.get(key) or run.names.values.get(key)
    if declared:
        who = run.actor if own else run.one(node.owner)
    elif key in PERSONS:
        who, declared = run.one(PERSONS[key]), NAME
    else:
        return 0  # a local that has not been set
    value = run.host.read(who, declared, run)
    if recording:
        recording.use((who, declared))
        recording.notes[id(node)] = (declared.name if key in run.stand_ins else node.written) + in_brackets(
            value
        )
    return value


def _faces(node: tree.Dice, run: AnyRun, joiner: str) -> list[int]:
    count = math.floor(_number(node.count, run)) if node.count else 1
    sides = math.floor(_number(node.sides, run))
    if count < 1 or sides < 1:
        faces = []
    elif count > MAX_DICE_AT_ONCE or sides > MAX_SIDES:
        raise Fault(f"주사위는 한 번에 {MAX_DICE_AT_ONCE}개, {MAX_SIDES:,}면까지 굴릴 수 있습니다.")
    elif count == 1:
        faces = [run.roll(sides)]
    else:
        faces = [run.roll(sides) for _ in range(count)]
    if run.recording:
        run.recording.notes[id(node)] = f"({joiner.join(map(str, faces)) or 0})"
        run.recording.rolled |= bool(faces)
    return faces


def _arithmetic(node: tree.Arithmetic, run: AnyRun) -> Exact:
    total = _number(node.first, run)
    for sign, operand in node.rest:
        value = _number(operand, run)
        if sign == "+":
            total += value
        elif sign == "×":
            total *= value
        elif sign == "-":
            total -= value
        elif value:
            total = Fraction(total, value)
        else:
            raise Fault("0으로 나눌 수 없습니다.")
        if type(total) is not int or not -MAX_NUMBER <= total <= MAX_NUMBER:
            total = exact(total)
    return total


def _comparison(node: tree.Comparison, run: AnyRun) -> int:
    values = [evaluate(operand, run) for operand in node.operands]
    if run.stand_ins and any(isinstance(operand, tree.String) for operand in node.operands):
        values = [name_stood_for(*each, run) for each in zip(node.operands, values, strict=True)]
    return _passes(values, node.signs)


def name_stood_for(node: tree.Expr, value: Value, run: AnyRun) -> Value:
    """Where text is wanted, `{아이템}` is the item's name and not how many are held."""
    if isinstance(node, tree.Name) and node.owner is _SELF and node.key in run.stand_ins:
        return run.stand_ins[node.key].name
    return value


def _passes(values: list[Value], signs: tuple[str, ...]) -> int:
    for index, sign in enumerate(signs):
        left, right = values[index], values[index + 1]
        whole = type(left) is int and type(right) is int
        if not (COMPARISONS[sign](left, right) if whole else compare(left, sign, right)):
            return 0
    return 1


def _successes(node: tree.Successes, run: AnyRun) -> int:
    values: list[Value] = []
    faces, place = [], 0
    for index, operand in enumerate(node.test.operands):
        if operand is node.dice:
            faces, place = _faces(node.dice, run, ", "), index
            values.append(0)
        else:
            values.append(evaluate(operand, run))
    return sum(_passes([*values[:place], face, *values[place + 1 :]], node.test.signs) for face in faces)


def _logic(node: tree.Logic, run: AnyRun) -> int:
    for needed, operand in enumerate(node.operands, 1):
        if bool(_number(operand, run)) is not node.needs_all:
            if run.recording:
                run.recording.notes[id(node)] = needed
            return int(not node.needs_all)
    return int(node.needs_all)


def _choice(node: tree.Choice, run: AnyRun) -> Value:
    holds = bool(_number(node.condition, run))
    if run.recording:
        run.recording.notes[id(node)] = holds
    return evaluate(node.then if holds else node.otherwise, run)


def _total(node: tree.Total, run: AnyRun) -> Exact:
    run.is_counting = node.each is None
    members = run.host.members(node.group, run)
    total: Exact = len(members)
    if node.each:
        total = 0
        for run.member in members:
            total = exact(total + _number(node.each, run))
        run.member = None
        if node.function == "평균" and members:
            total = exact(Fraction(total, len(members)))
    if run.recording:
        run.recording.notes[id(node)] = in_brackets(total)
    return total


_EVALUATORS: dict[type, Callable[[Any, AnyRun], Value]] = {
    tree.Number: lambda node, run: node.value,
    tree.String: lambda node, run: node.value,
    tree.Name: _name,
    tree.Bracket: lambda node, run: evaluate(node.inner, run),
    tree.Dice: lambda node, run: sum(_faces(node, run, "+")),
    tree.Negative: lambda node, run: -_number(node.operand, run),
    tree.Arithmetic: _arithmetic,
    tree.Comparison: _comparison,
    tree.Logic: _logic,
    tree.Choice: _choice,
    tree.Call: lambda node, run: FUNCTIONS[node.function].apply(*[_number(x, run) for x in node.arguments]),
    tree.Successes: _successes,
    tree.Total: _total,
}
