"""조사 포인트: a tab for each place, or one tab with a 장소명 column."""

from collections.abc import Container, Iterable, Mapping
from functools import partial

from josagye.formulas import Effects, Scope, parse_text
from josagye.formulas.names import MONEY
from josagye.text import fold
from josagye.workbook import amounts, values
from josagye.workbook.checking import Checker
from josagye.workbook.columns import COMMAND_COLUMNS, ROW_COLUMNS, Column, TabKind
from josagye.workbook.commands import read_command
from josagye.workbook.lines import Line
from josagye.workbook.model import Command, Located, Options
from josagye.workbook.naming import grouped
from josagye.workbook.problems import Problem, Where
from josagye.workbook.rewards import warn_of_endless_reward

KIND = TabKind(
    "조사 포인트",
    (
        Column("조사 포인트", required=True),
        Column("조사 시 문구", ("조사 문구",), required=True, language=parse_text),
        Column("장소명"),
        Column("현재 조사 가능", ("조사 가능",), terse=True),
        Column("획득 아이템"),
        Column("개수", ("수량",), terse=True),
        Column("변동 스탯"),
        Column("수치", terse=True),
        Column("재화 증감", terse=True),
        *ROW_COLUMNS,
        *COMMAND_COLUMNS,
    ),
)


def by_place(lines: Iterable[Line], places: Mapping[str, str]) -> dict[str, tuple[str, list[Line]]]:
    """By folded name. A tab may name a place that has no row, to which operators or effects lead."""
    found: dict[str, tuple[str, list[Line]]] = {}
    table, place = None, ""
    for line in lines:
        if line.table is not table:
            table, place = line.table, line.table.name
        if named := line.read("장소명", values.name, None):
            place = named
            if places and fold(place) not in found:
                line.refer("장소명", [place], places, "장소")
        elif fold(place) not in places and fold(place) not in found:
            advice = values.suggestion(place, places.values(), "탭의 이름을 진입 탭의 장소명과 맞춰 주세요.")
            warning = Problem(Where(table.label), f"이 장소로 들어오는 행이 없습니다. {advice}")
            line.findings.warnings.append(warning)
        found.setdefault(fold(place), (places.get(fold(place), place), []))[1].append(line)
    return found


def finds(line: Line, known: Container[str]) -> list[amounts.Entry]:
    return amounts.paired(line, "획득 아이템", "개수", known, blank="1")


def read(lines: Iterable[Line], checker: Checker, options: Options) -> dict[str, Command]:
    """The points of one place. A row may hold only the 장소명 of those below it."""
    groups = grouped(line for line in lines if line.texts.keys() - {"장소명"})
    points = {
        key: read_command(name, group, "조사 시 문구", checker, checker.scope, partial(_found, checker))
        for key, (name, group) in groups.items()
    }
    for point in points.values() if options.daily_searches is None else ():
        warn_of_endless_reward(point, checker)
    return points


def _found(checker: Checker, line: Line, scope: Scope) -> tuple[Located[Effects], ...]:
    money = amounts.Entry(MONEY.name, line.text("재화 증감"), "재화 증감")
    return (
        *amounts.changes(line, finds(line, checker.names.values), checker, scope),
        *amounts.stat_changes(line, "변동 스탯", checker, scope),
        *amounts.changes(line, [money] if money.amount else [], checker, scope),
    )
