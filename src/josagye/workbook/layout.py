"""Which kind a tab is of, and where its header and columns stand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from josagye.grids.cells import Grid, Row, column_letter
from josagye.text import closest, fold
from josagye.workbook.columns import TabKind, header_key, without_notes
from josagye.workbook.problems import Findings, Problem, Where
from josagye.workbook.snapshot import Snapshot, Tab

_HEADER_WITHIN_ROWS = 30


@dataclass(frozen=True)
class Table:
    kind: TabKind
    tab: Tab
    label: str  # what messages call the tab
    number: int  # of the header row
    places: dict[str, int]  # of the kind's columns, by their header
    others: dict[int, str]  # the remaining headers, by place

    @property
    def name(self) -> str:
        return " ".join(self.tab.grid.name.split())

    @property
    def missing(self) -> list[str]:
        return [header for header in self.kind.required if header not in self.places]

    @property
    def likeness(self) -> tuple[int, bool, int]:
        return len(self.places), not self.missing, len(self.kind.required)

    def about_header(self, place: int, advice: str) -> Problem:
        return Problem(
            Where(self.label, self.number, place), advice, self.tab.grid.rows[self.number][place].text
        )


def likeness(grid: Grid, kinds: Sequence[TabKind]) -> tuple[int]:
    """The most known headers in one row, by which a CSV file's separator is chosen."""
    return (
        max((len(table.places) for row in _readings(Tab("", grid), "", kinds) for table in row), default=0),
    )


def find_tables(snapshot: Snapshot, kinds: Sequence[TabKind], findings: Findings) -> list[Table]:
    names = Counter(fold(tab.grid.name) for tab in snapshot.tabs)
    tables = []
    for tab in snapshot.tabs:
        label = tab.grid.name if names[fold(tab.grid.name)] == 1 else f"{tab.source}의 {tab.grid.name}"
        if tab.is_draft:
            findings.left_alone.append(Problem(Where(label), "이름이 #으로 시작하는 초안입니다."))
        elif table := _recognise(tab, label, kinds, findings):
            _report_other_columns(table, findings)
            if tab.grid.damage:
                findings.problems.append(Problem(Where(label), tab.grid.damage))
            tables.append(table)
    return tables


def _recognise(tab: Tab, label: str, kinds: Sequence[TabKind], findings: Findings) -> Table | None:
    """The row with the most known headers is the header, so that a title of one word is not taken for it."""
    readings = [table for row in _readings(tab, label, kinds) for table in row if _may_be(table)]
    whole = [table for table in readings if not table.missing]
    best = max(whole, key=lambda table: (table.likeness, -table.number), default=None)
    near = max(readings, key=lambda table: (table.likeness, -table.number), default=None)
    if near and near.missing:
        if mended := _with_typo_mended(near, kinds, findings):
            return mended
        # A shop without its 아이템명 still has the one header that the 스탯 tab needs.
        if best and len(best.places) == 1 and len(near.places) > 2:
            best = None
        if not best and near.kind.is_called(tab.grid.name):
            advice = f"머리글에 {', '.join(near.missing)} 열이 없어 이 탭을 읽지 않았습니다."
            findings.warnings.append(Problem(Where(label, near.number), advice))
    if not tab.grid.rows and any(kind.is_called(tab.grid.name) for kind in kinds):
        findings.warnings.append(
            Problem(Where(label), "머리글도 없이 비어 있습니다. 제대로 저장되었는지 확인해 주세요.")
        )
    if not best:
        findings.left_alone.append(Problem(Where(label), "봇이 아는 머리글이 없어 읽지 않았습니다."))
    return best


def _readings(tab: Tab, label: str, kinds: Sequence[TabKind]) -> Iterator[list[Table]]:
    """Each of the first rows, as the header of every kind that knows any of its cells."""
    for number, row in islice(sorted(tab.grid.rows.items()), _HEADER_WITHIN_ROWS):
        keys = _keys(row)
        tables = []
        for kind in kinds:
            places: dict[str, int] = {}
            for key, column in kind.spellings.items():
                if key in keys:
                    places.setdefault(column.header, keys[key])
            if places:
                others = {at: cell.text for at, cell in sorted(row.items()) if at not in places.values()}
                tables.append(Table(kind, tab, label, number, places, others))
        yield tables


def _keys(row: Row) -> dict[str, int]:
    """A header that is exactly a column's beats one with a note, and then the leftmost wins."""
    cells = sorted(row.items(), reverse=True)
    noted = {header_key(without_notes(cell.text)): place for place, cell in cells}
    return noted | {header_key(cell.text): place for place, cell in cells}


def _may_be(table: Table) -> bool:
    kind = table.kind
    # One word further down is no header: a tab of instructions may list 스탯 among the columns it explains.
    is_stray_word = len(table.places) == 1 and table.number != min(table.tab.grid.rows)
    if (kind.must_be_named or is_stray_word) and not kind.is_called(table.name):
        return False
    return not any(header_key(without_notes(header)) in kind.never_with for header in table.others.values())


def _with_typo_mended(table: Table, kinds: Sequence[TabKind], findings: Findings) -> Table | None:
    """A mistyped header is one problem. The tab is still read, or whatever names its rows would fail."""
    if len(table.missing) > 1:
        return None
    for place, header in table.others.items():
        known = any(header_key(header) in kind.spellings for kind in kinds)
        if not known and len(header) > 1 and closest(header, table.missing):
            findings.problems.append(table.about_header(place, f"머리글을 고쳐 주세요: {table.missing[0]}"))
            others = {at: text for at, text in table.others.items() if at != place}
            return replace(table, places=table.places | {table.missing[0]: place}, others=others)
    return None


def _report_other_columns(table: Table, findings: Findings) -> None:
    header_row = table.tab.grid.rows[table.number]
    taken = {fold(header_row[place].text): place for place in table.places.values()}
    absent = [column.header for column in table.kind.columns if column.header not in table.places]
    for place, header in table.others.items():
        if twin := taken.get(fold(header)):
            advice = f"{column_letter(twin)}열과 머리글이 같습니다. 한 열만 남겨 주세요."
            findings.problems.append(table.about_header(place, advice))
        elif len(header) > 1 and (similar := closest(header, absent)):
            advice = f"봇이 아는 머리글이 아닙니다. {similar} 열이라면 머리글을 고쳐 주세요."
            findings.warnings.append(table.about_header(place, advice))
        if not table.kind.takes_any_column:
            findings.left_alone.append(table.about_header(place, "봇이 읽지 않는 열입니다."))
