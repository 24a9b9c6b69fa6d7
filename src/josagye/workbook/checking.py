"""Cells in the formula language: parsed, checked in their scope, and their problems put at their cell."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from josagye import formulas
from josagye.formulas import Amounts, Effects, Formula, Names, Scope, Text, tree
from josagye.text import fold
from josagye.workbook.lines import Line
from josagye.workbook.model import Located
from josagye.workbook.naming import Named
from josagye.workbook.problems import Findings
from josagye.workbook.values import split_number

_ASSIGNMENT = re.compile(r"(?:^|[\n;,→>])\s*(\w[\w ]{0,60})=\s*([\"“]?)")


def parse_quantity(text: str) -> Formula:
    """A formula, or a number with a unit such as `10코인`."""
    number, unit = split_number(text) or (None, "")
    return formulas.parse_formula(str(number) if unit not in ("", "%") else text)


def salvage(text: str) -> Effects:
    """Stands in for effects that cannot be parsed, so that whatever reads their locals is not blamed too."""
    changes = (
        tree.Change(tree.Name(fold(name), name), False, tree.String("") if quote else tree.Number(0, "0"))
        for name, quote in _ASSIGNMENT.findall(text)
    )
    return Effects(text, (tree.Line(tuple(changes)),))


def trees(*cells: Located[formulas.Cell] | None) -> list[formulas.Cell]:
    return [cell.tree for cell in cells if cell]


class Checker:
    """Each method gives the parsed cell, or None if it is blank or cannot be parsed."""

    def __init__(self, names: Names, macros: Mapping[str, Named], findings: Findings) -> None:
        self.names = names
        self.scope = Scope(names)
        self.stat_names = [each.name for each in names.values.values() if each.kind is formulas.Kind.STAT]
        self.findings = findings
        self._macros = macros
        self._unparsed = {key for key, macro in macros.items() if "효과" in macro.line.faulty}
        self._told_of_macros: set[formulas.Problem] = set()

    def formula(
        self, line: Line, header: str, scope: Scope, parser: Callable[[str], Formula] = formulas.parse_formula
    ) -> Located[Formula] | None:
        if cell := line.parse(header, parser):
            self.report(line, header, lambda: formulas.check_formula(cell.tree, scope))
        return cell

    def condition(self, line: Line, header: str, scope: Scope) -> Located[Formula] | None:
        return self.formula(line, header, replace(scope, dice=False))

    def text(self, line: Line, header: str, scope: Scope) -> Located[Text] | None:
        if cell := line.parse(header, formulas.parse_text):
            self.report(line, header, lambda: formulas.check_text(cell.tree, scope))
        return cell

    def cost(self, line: Line, header: str, scope: Scope) -> Located[Amounts] | None:
        if split_number(line.text(header)) and not self.names.get(line.text(header)):
            line.fault(header, "무엇을 내는지도 적어 주세요. 소지금: 5, 약초: 2처럼 씁니다.")
        if cell := line.parse(header, formulas.parse_amounts):
            self.report(line, header, lambda: formulas.check_cost(cell.tree, scope))
        return cell

    def modifiers(self, line: Line, header: str, scope: Scope) -> Located[Amounts] | None:
        if cell := line.parse(header, formulas.parse_amounts):
            self.report(line, header, lambda: formulas.check_modifiers(cell.tree, scope))
        return cell

    def effects(
        self,
        line: Line,
        header: str,
        scope: Scope,
        read_later: Iterable[formulas.Cell] = (),
        condition: Located[Formula] | None = None,
    ) -> Located[Effects] | None:
        if cell := line.parse(header, formulas.parse_effects):
            test = condition.tree if condition else None
            self.report(line, header, lambda: formulas.check_effects(cell.tree, scope, read_later, test))
        return cell

    def after(self, line: Line, header: str, cell: Located[Effects] | None, scope: Scope) -> Scope:
        """The scope of what runs after the effects under `header`."""
        if not line.text(header) or self.findings.is_full:
            return scope
        return formulas.scope_after(cell.tree if cell else salvage(line.text(header)), scope)

    def report(self, line: Line, header: str, check: Callable[[], list[formulas.Problem]]) -> None:
        """A problem within a 공식 is told once, at that 공식's cell, however many cells call it."""
        if self.findings.is_full:
            return
        for problem in sorted(check(), key=lambda problem: problem.warning):
            at, column = line, header
            if problem.macro is not None:
                if problem in self._told_of_macros or fold(problem.macro) in self._unparsed:
                    continue
                self._told_of_macros.add(problem)
                at, column = self._macros[fold(problem.macro)].line, "효과"
            (at.warn if problem.warning else at.add_fault)(column, str(problem))
