"""Which of the columns that staff add to the roster or to 적 are stats."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from josagye.text import fold
from josagye.workbook.columns import header_key, without_notes
from josagye.workbook.layout import Table
from josagye.workbook.lines import Line, Sheet
from josagye.workbook.problems import Findings, Where
from josagye.workbook.values import split_number


@dataclass
class OwnColumn:
    """One of staff's own columns, over every tab that has it."""

    name: str
    header: str
    where: Where  # of its first header
    lines: list[Line] = field(default_factory=list)  # of the tabs that have it

    @property
    def filled(self) -> list[Line]:
        return [line for line in self.lines if line.text(self.header)]

    def strays(self) -> list[Line]:
        """The rows that hold anything but a bare number. `17세` and `3반` say that a column is no stat."""
        numbers = ((line, split_number(line.text(self.header))) for line in self.filled)
        return [line for line, number in numbers if number is None or number[1]]

    @property
    def is_numeric(self) -> bool:
        return bool(self.filled) and not self.strays()


def places_of(table: Table, spellings: dict[str, str], findings: Findings) -> dict[str, int]:
    """The table's columns with staff's own, which `spellings` has go by one header in every tab."""
    places = dict(table.places)
    if not table.kind.takes_any_column:
        return places
    exact = {fold(header): place for place, header in table.others.items()}
    for place, header in table.others.items():
        name = without_notes(header)
        if header_key(name) in table.kind.spellings or exact.get(fold(name), place) != place:
            name = " ".join(header.split())  # `이름 (영문)` is another column than `이름`
        name = spellings.setdefault(fold(name), name)
        if places.setdefault(name, place) == place or name in table.places:
            continue
        if fold(header) != fold(table.others[places[name]]):
            places[" ".join(header.split())] = place
        elif any(split_number(row[place].text) for row in table.tab.grid.rows.values() if place in row):
            findings.problems.append(
                table.about_header(place, "같은 머리글이 또 있습니다. 한 열만 남겨 주세요.")
            )
        else:
            findings.left_alone.append(
                table.about_header(place, "머리글이 같은 열이 앞에 있어 읽지 않았습니다.")
            )
    return places


def own_columns(sheets: Iterable[Sheet], renamed: Mapping[str, str]) -> dict[str, OwnColumn]:
    """By folded name. `renamed` gives the stat that a header stands for, such as 힘 for 근력."""
    columns: dict[str, OwnColumn] = {}
    for table, places, lines in sheets:
        for header, place in places.items():
            if header not in table.kind.by_header:
                where = Where(table.label, table.number, place)
                columns.setdefault(fold(header), OwnColumn(header, header, where)).lines += lines
    for key in list(columns):
        if key in renamed and fold(renamed[key]) not in columns.keys() - {key}:
            columns[key].name = renamed[key]
    return {fold(column.name): column for column in columns.values()}


def stats_among(columns: Mapping[str, OwnColumn], wanted: Collection[str]) -> dict[str, OwnColumn]:
    """A column of numbers, or one that `wanted` names: the 스탯 tab does, or a formula counts with it."""
    return {key: column for key, column in columns.items() if key in wanted or column.is_numeric}
