"""Finds every problem of a cell before anything runs. Warnings are among the problems, marked as such."""

from collections.abc import Iterable
from dataclasses import replace

from josagye.formulas import tree
from josagye.formulas.effect_checks import EffectChecker
from josagye.formulas.formula_checks import FormulaChecker
from josagye.formulas.names import InBattle, Kind, Names, Scope, Secrecy
from josagye.formulas.problems import Problem, quoted
from josagye.formulas.queries import constant, facts
from josagye.formulas.values import Type
from josagye.formulas.vocabulary import Whom
from josagye.text import fold


def check_formula(formula: tree.Formula, scope: Scope, expect: Type = Type.NUMBER) -> list[Problem]:
    checker = FormulaChecker(scope)
    checker.expect(formula.root, expect)
    return list(checker.problems)


def check_text(text: tree.Text, scope: Scope) -> list[Problem]:
    checker = FormulaChecker(scope)
    checker.text(text, Secrecy.OWNER if scope.private else Secrecy.PUBLIC)
    return list(checker.problems)


def check_effects(
    effects: tree.Effects,
    scope: Scope,
    read_later: Iterable[tree.Cell] = (),
    condition: tree.Formula | None = None,
) -> list[Problem]:
    """`read_later` are the cells that share its locals, and `condition` is its row's 조건."""
    checker = _checked(effects, scope)
    if checker.introduced:
        _find_unread_locals(checker, (effects, *read_later))
    _find_unpaid_transfers(checker, effects, condition)
    return list(checker.problems)


def scope_after(effects: tree.Effects, scope: Scope) -> Scope:
    """The scope of a cell that runs after these effects, with their locals."""
    checker = _checked(effects, scope)
    return replace(
        scope, locals=checker.locals, hidden_in_locals=checker.hidden_in_locals, rolled=checker.rolled
    )


def check_macro(name: str, names: Names) -> list[Problem]:
    """What is wrong with a 공식 whoever calls it. The rest is found when its callers are checked."""
    checker = EffectChecker(Scope(names, target=True, giver=True, battle=InBattle.MAYBE))
    checker.any_local = True
    call = tree.RunMacro(fold(name), name)
    checker.set_somewhere = facts(call, names).locals_set
    checker.call(call)
    return list(checker.problems)


def check_cost(cost: tree.Amounts, scope: Scope) -> list[Problem]:
    checker = EffectChecker(replace(scope, dice=False))
    for entry in cost.entries:
        name = entry.name
        declared = scope.names.values.get(name.key)
        if name.owner is not Whom.SELF:
            checker.error("비용은 명령을 쓴 캐릭터가 냅니다.", "남의 것을 줄이려면 효과 칸에 적어 주세요.")
        elif name.key in checker.stand_ins or scope.names.of_staff(name.key):
            checker.stored(entry, None if name.key in checker.stand_ins else declared)
        elif declared:
            checker.unchangeable(name)
        else:
            checker.unknown(name, "소지금: 5, 약초: 2처럼 소지금, 아이템, 스탯을 적어 주세요.")
        if (constant(entry.amount) or 0) < 0:
            checker.error(
                f"{quoted(name.written)}의 비용이 음수입니다.", "낼 만큼을 빼기 부호 없이 적어 주세요."
            )
    return list(checker.problems)


def check_modifiers(modifiers: tree.Amounts, scope: Scope) -> list[Problem]:
    checker = EffectChecker(scope)
    for entry in modifiers.entries:
        name = entry.name
        declared = scope.names.values.get(name.key)
        if declared is None:
            checker.unknown(name, "힘: 2처럼 스탯을 적어 주세요.")
        elif declared.kind is not Kind.STAT or name.owner is not Whom.SELF:
            checker.error(
                f"{quoted(name.written)}에는 보정을 줄 수 없습니다.", "힘: 2처럼 자신의 스탯을 적어 주세요."
            )
        checker.number(entry.amount)
        checker.percentage(entry)
    return list(checker.problems)


def _checked(effects: tree.Effects, scope: Scope) -> EffectChecker:
    checker = EffectChecker(scope)
    checker.effects(effects)
    if checker.problems and checker.introduced:  # perhaps only of reading a local before it is set
        set_somewhere = frozenset(checker.introduced)
        checker = EffectChecker(scope)
        checker.set_somewhere = set_somewhere
        checker.effects(effects)
    return checker


def _find_unread_locals(checker: EffectChecker, cells: Iterable[tree.Cell]) -> None:
    """`체럭 = 3` is valid and does nothing."""
    names = checker.scope.names
    read: set[str] = set()
    for cell in cells:
        found = facts(cell, names)
        read |= found.locals_read | {fold(each.name) for _, each in found.reads if each.kind is Kind.BUILT_IN}
    for key, (name, macro) in checker.introduced.items():
        if key in read:
            continue
        checker.macro = macro
        similar = names.hint(name.written)
        if key in names.values:
            checker.unchangeable(name)
        elif similar or macro is None:  # a 공식 may work out more than one caller needs
            advice = similar or "스탯으로 남기려면 스탯 탭에 더해 주세요."
            checker.warn(f"{quoted(name.written, '은는')} 임시 값인데 어디에서도 읽지 않습니다.", advice)
    checker.macro = None


def _find_unpaid_transfers(
    checker: EffectChecker, effects: tree.Effects, condition: tree.Formula | None
) -> None:
    """An effect stops at 0 rather than refusing, so whoever has nothing gets the other half for free."""
    names = checker.scope.names
    taken, given = [], []
    for line in effects.lines:
        for change in line.effects:
            if isinstance(change, tree.Change) and change.adds:
                declared = names.of_staff(change.name.key)
                if declared and (declared.kind in (Kind.MONEY, Kind.ITEM) or declared.shared):
                    if not isinstance(change.amount, tree.Negative):
                        given.append(line)
                    elif change.name.owner is Whom.SELF and not declared.shared:
                        taken.append((line, change.name))
    if not (taken and given):
        return
    tests = [test for test in (condition, *(each.guard for each in effects.lines)) if test]
    tested = {
        names.values.get(node.key)
        for test in tests
        for node in tree.walk(test)
        if isinstance(node, tree.Name)
    }
    for line, name in taken:
        if names.values[name.key] not in tested and any(
            other is line or not (other.guard or other.otherwise) for other in given
        ):
            message = f"{quoted(name.written, '이가')} 모자라도 나머지 효과는 그대로 일어납니다."
            checker.warn(message, "내야 하는 것이라면 비용 칸에 적어 주세요.")
