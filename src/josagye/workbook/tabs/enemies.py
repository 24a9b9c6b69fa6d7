"""적."""

from collections.abc import Mapping, Sequence

from josagye.formulas import Scope
from josagye.workbook import values
from josagye.workbook.checking import Checker, parse_quantity
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import Enemy, Pattern
from josagye.workbook.naming import Named

KIND = TabKind(
    "적",
    (Column("적", required=True), Column("체력", ("HP",), required=True, terse=True), Column("스킬")),
    takes_any_column=True,
)


def read(
    enemies: Mapping[str, Named],
    stats: Mapping[str, str],
    skills: Mapping[str, str],
    patterns: Mapping[str, Sequence[Pattern]],
    checker: Checker,
    in_battle: Scope,
) -> dict[str, Enemy]:
    """`stats` gives the stat of each header that has one."""

    def enemy(key: str, name: str, line: Line) -> Enemy:
        line.need("체력", str)
        headers = sorted(stats.keys() & line.places.keys(), key=line.places.__getitem__)
        cells = {
            stats[header]: checker.formula(line, header, in_battle, parse_quantity) for header in headers
        }
        return Enemy(
            name,
            line.here,
            stats={stat: cell for stat, cell in cells.items() if cell},
            skills=line.refer("스킬", values.names_in(line.text("스킬")), skills, "행동이나 상태이상"),
            patterns=tuple(patterns.get(key, ())),
        )

    return {key: enemy(key, name, line) for key, (name, line) in enemies.items()}
