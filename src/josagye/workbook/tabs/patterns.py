"""패턴."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from josagye.formulas import Scope, facts, parse_text
from josagye.text import fold
from josagye.workbook.checking import Checker
from josagye.workbook.columns import ROW_COLUMNS, Column, TabKind
from josagye.workbook.commands import read_rows
from josagye.workbook.lines import Line
from josagye.workbook.model import Action, Group, Pattern, Row
from josagye.workbook.naming import grouped
from josagye.workbook.problems import Where
from josagye.workbook.tabs.actions import PASS

KIND = TabKind(
    "패턴",
    (
        Column("적", required=True),
        Column("행동", required=True),
        Column("대사", language=parse_text),
        *ROW_COLUMNS,
    ),
)


def read(
    lines: Iterable[Line],
    enemies: Mapping[str, str],
    actions: Mapping[str, Action],
    checker: Checker,
    in_battle: Scope,
) -> dict[str, list[Pattern]]:
    """By the enemy's folded name."""
    known = {key: action.name for key, action in actions.items()} | {PASS: PASS}
    patterns = {}
    for key, (name, group) in grouped(lines).items():
        group[0].refer("적", [name], enemies, "적")
        chosen = [_action(line, known, actions) for line in group]
        rows: dict[Where, Row] = {}
        # An enemy picks among its responses or among its other actions, never among both.
        for is_response in (False, True):
            alike = [
                line
                for line, action in zip(group, chosen, strict=True)
                if _responds(action, actions) is is_response
            ]
            rows |= {
                row.where: row for row in read_rows(alike, "대사", checker, replace(in_battle, target=True))
            }
        for line in group:
            if (condition := rows[line.here].condition) and facts(condition.tree, checker.names).target:
                line.fault(
                    "조건",
                    "대상은 행동을 고른 뒤에 정해집니다. 대상을 가리려면 행동 탭의 조건에 적어 주세요.",
                )
        patterns[key] = [Pattern(action, rows[line.here]) for line, action in zip(group, chosen, strict=True)]
    return patterns


def _action(line: Line, known: Mapping[str, str], actions: Mapping[str, Action]) -> str:
    name = line.need("행동", str)
    found = next(iter(line.refer("행동", [name] if name else [], known, "행동")), PASS)
    if found != PASS and actions[fold(found)].arguments:
        line.fault("행동", "숫자를 받는 행동은 적이 고를 수 없습니다. 숫자 자리가 없는 행동을 적어 주세요.")
    return found


def _responds(name: str, actions: Mapping[str, Action]) -> bool:
    return name != PASS and actions[fold(name)].targeting.group is Group.ATTACKER
