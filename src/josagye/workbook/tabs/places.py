"""Places, which the scene calls 진입."""

from collections.abc import Mapping

from josagye.formulas import parse_text
from josagye.workbook.checking import Checker
from josagye.workbook.columns import COMMAND_COLUMNS, ROW_COLUMNS, Column, TabKind
from josagye.workbook.commands import read_command
from josagye.workbook.lines import Line
from josagye.workbook.model import Command, Options, Place
from josagye.workbook.rewards import warn_of_endless_reward
from josagye.workbook.tabs import points

KIND = TabKind(
    "장소",
    (
        Column("장소명", required=True),
        Column("진입 시 문구", ("진입 문구",), required=True, language=parse_text),
        Column("현재 진입 가능", ("진입 가능", "현재 조사 가능"), terse=True),
        *ROW_COLUMNS,
        *COMMAND_COLUMNS,
    ),
    usual_names=("진입",),
)

Groups = Mapping[str, tuple[str, list[Line]]]


def read(entries: Groups, points_by_place: Groups, checker: Checker, options: Options) -> dict[str, Place]:
    places = {}
    for key in {**entries, **points_by_place}:
        name, lines = entries.get(key) or points_by_place[key]
        if key in entries:
            entry = read_command(name, lines, "진입 시 문구", checker, checker.scope)
            warn_of_endless_reward(entry, checker)
        else:
            entry = Command(name, lines[0].here, ())
        within = points_by_place[key][1] if key in points_by_place else []
        places[key] = Place(name, entry, points.read(within, checker, options))
    return places
