"""A snapshot's rows of data, by the kind of their tab."""

from contextlib import suppress
from dataclasses import dataclass, replace

from josagye import formulas
from josagye.text import fold
from josagye.workbook.columns import TabKind
from josagye.workbook.layout import Table, find_tables
from josagye.workbook.limits import FILE_LIMITS, MAX_ROWS
from josagye.workbook.lines import Line, Sheet, lines_of
from josagye.workbook.model import Options
from josagye.workbook.problems import BadWorkbook, Findings, Problem, Where
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.stat_columns import places_of
from josagye.workbook.tabs import characters, options
from josagye.workbook.tabs.kinds import KINDS


@dataclass(frozen=True)
class Contents:
    sheets: list[Sheet]
    options: Options
    names_currency: bool  # 재화 이름 is set, and so is a word for 소지금
    counted: frozenset[str]  # the folded names that any formula treats as numbers

    def sheets_of(self, kind: TabKind) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.table.kind is kind]

    def lines(self, kind: TabKind) -> list[Line]:
        return [line for sheet in self.sheets_of(kind) for line in sheet.lines]


def contents_of(snapshot: Snapshot, findings: Findings) -> Contents:
    """Raises BadWorkbook if there is nothing to read, or too much."""
    tables = find_tables(snapshot, KINDS, findings)
    _check_size(snapshot, tables, findings)
    spellings: dict[str, str] = {}

    def sheet_of(table: Table) -> Sheet:
        places = places_of(table, spellings, findings)
        return Sheet(table, places, list(lines_of(table, places, findings)))

    # 설정 comes first, since a roster may head its money with the 재화 이름.
    settings = {id(table): sheet_of(table) for table in tables if table.kind is options.KIND}
    given = options.read(line for sheet in settings.values() for line in sheet.lines)
    currency = given.get("currency", "")
    sheets = [settings.get(id(table)) or sheet_of(_with_money(table, currency)) for table in tables]
    counted = frozenset(name for sheet in sheets for line in sheet.lines for name in _counted(line))
    return Contents(sheets, Options(**given), bool(currency), counted)


def _with_money(table: Table, currency: str) -> Table:
    if table.kind is characters.KIND and "소지금" not in table.places:
        for place, header in table.others.items():
            if fold(header) == fold(currency):
                others = {at: text for at, text in table.others.items() if at != place}
                return replace(table, places=table.places | {"소지금": place}, others=others)
    return table


def _check_size(snapshot: Snapshot, tables: list[Table], findings: Findings) -> None:
    if not tables:
        advice = "읽을 수 있는 탭이 없습니다. 이름, 아이디나 키워드, 답변 같은 머리글이 있는지 확인해 주세요."
        findings.problems.append(Problem(Where(snapshot.tabs[0].grid.name if snapshot.tabs else ""), advice))
        raise BadWorkbook(findings)
    if sum(len(table.tab.grid.rows) for table in tables) > MAX_ROWS:
        longest = max(tables, key=lambda table: len(table.tab.grid.rows))
        findings.problems.append(Problem(Where(longest.label), FILE_LIMITS.too_many_rows))
        findings.problems[:] = dict.fromkeys(findings.problems)
        raise BadWorkbook(findings)


def _counted(line: Line) -> set[str]:
    """Parses the row ahead of its reader, which reports what cannot be parsed."""
    counted = {fold(line.text(header)) for header in ("스탯", "변동 스탯") if line.text("수치")}
    for header, text in line.texts.items():
        column = line.table.kind.by_header.get(header)
        if column and column.language:
            with suppress(formulas.BadSyntax):
                line.trees[header] = column.language(text)
                counted |= formulas.counted_names(line.trees[header])
    return counted
