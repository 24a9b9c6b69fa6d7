"""The rows under a header: which of them are data, and how a tab's reader gets at their cells."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, cast

from josagye import formulas
from josagye.grids.cells import Cell, Row
from josagye.text import fold
from josagye.workbook.help_rows import is_help, is_note
from josagye.workbook.layout import Table
from josagye.workbook.limits import MAX_CELL_LENGTH
from josagye.workbook.model import Located
from josagye.workbook.problems import BadCell, Findings, Problem, Where
from josagye.workbook.rewritten import as_typed
from josagye.workbook.values import is_mark, suggestion

Value = TypeVar("Value")
Default = TypeVar("Default")
Tree = TypeVar("Tree", bound=formulas.Cell)

_DATE = re.compile(r"\d{4}[-./]\d\d?[-./]\d\d?\.?|\d\d?월\d\d?일")


@dataclass
class Line:
    """One row of data. Its cells go by their column's header."""

    table: Table
    number: int
    row: Row
    places: dict[str, int]
    findings: Findings
    texts: dict[str, str] = field(default_factory=dict)  # as typed; blank cells are absent
    faulty: set[str] = field(default_factory=set)
    trees: dict[str, formulas.Cell] = field(default_factory=dict)  # so that no cell is parsed twice

    @property
    def here(self) -> Where:
        """The cell that names the row."""
        return self.where(self.table.kind.required[0])

    def where(self, header: str) -> Where:
        return Where(self.table.label, self.number, self.places.get(header, 0))

    def cell(self, header: str) -> Cell:
        return self.row.get(self.places.get(header, 0)) or Cell("")

    def text(self, header: str) -> str:
        return self.texts.get(header, "")

    def read(self, header: str, reader: Callable[[str], Value], blank: Default) -> Value | Default:
        """A cell at fault is reported and read as blank, so that checking can go on."""
        if header not in self.texts:
            return blank
        try:
            return reader(self.texts[header])
        except BadCell as error:
            if self.holds_date(header) and header not in ("날짜", "시간", "값"):
                self.refuse_date(header)
            self.fault(header, str(error))
            return blank

    def need(self, header: str, reader: Callable[[str], Value], advice: str = "") -> Value | None:
        if header not in self.texts:
            self.fault(header, f"비어 있습니다. {advice or '이 칸을 채우거나 행을 지워 주세요.'}")
        return self.read(header, reader, None)

    def parse(self, header: str, parser: Callable[[str], Tree]) -> Located[Tree] | None:
        if header not in self.texts or header in self.faulty:
            return None
        if self.holds_date(header) and parser is not formulas.parse_text:
            self.refuse_date(header)
            return None
        try:
            parsed = self.trees.get(header) or parser(self.texts[header])
        except formulas.BadSyntax as error:
            self.fault(header, str(error))
            return None
        return Located(cast(Tree, parsed), self.where(header))

    def refer(self, header: str, words: Iterable[str], known: Mapping[str, str], tab: str) -> tuple[str, ...]:
        """Names of another tab's rows, as they are spelled there. `known` is by folded name."""
        found = []
        for word in words:
            if fold(word) in known:
                found.append(known[fold(word)])
            else:
                choices = () if self.findings.is_full else known.values()
                advice = suggestion(word, choices, "그 탭에 행을 더하거나 이름을 고쳐 주세요.")
                self.add_fault(header, f"{tab} 탭에 없는 이름입니다: {word[:40]}. {advice}")
        return tuple(dict.fromkeys(found))

    def holds_date(self, header: str) -> bool:
        return self.cell(header).is_date or bool(_DATE.fullmatch(fold(self.text(header))))

    def refuse_date(self, header: str) -> None:
        advice = "스프레드시트가 날짜나 시각으로 바꾼 칸입니다. 칸의 서식을 텍스트로 바꾸고 다시 적어 주세요."
        self.fault(header, advice)

    def fault(self, header: str, advice: str) -> None:
        if header not in self.faulty:
            self.add_fault(header, advice)

    def add_fault(self, header: str, advice: str) -> None:
        """For a cell that can hold several mistakes."""
        self.faulty.add(header)
        self.findings.problems.append(self.remark(header, advice))

    def warn(self, header: str, advice: str) -> None:
        if header not in self.faulty:
            self.findings.warnings.append(self.remark(header, advice))

    def remark(self, header: str, advice: str) -> Problem:
        return Problem(self.where(header), advice, self.text(header) or self.cell(header).text, header)


class Sheet(NamedTuple):
    table: Table
    places: dict[str, int]  # of the columns that are read
    lines: list[Line]


def lines_of(table: Table, places: dict[str, int], findings: Findings) -> Iterator[Line]:
    """A row that says anything in `places` is data, or is passed over with a warning."""
    rows, is_first = table.tab.grid.rows, True
    header = {name: fold(rows[table.number][place].text) for name, place in places.items()}
    for number, row in sorted(rows.items()):
        said = {name: row[place].text for name, place in places.items() if place in row}
        if number < table.number:
            _skip(table, number, row, "머리글 위의 제목으로 보고 건너뛰었습니다.", findings)
        elif number == table.number or _is_unused(table, said):
            continue
        elif len(said) > 1 and all(fold(text) == header[name] for name, text in said.items()):
            continue  # a long tab may repeat its header
        elif (is_first and is_help(table.kind, said)) or is_note(table.kind, said):
            _skip(table, number, row, "안내로 보고 건너뛰었습니다.", findings)
        else:
            is_first = False
            line = _line(table, number, row, places, findings)
            if lacking := _lacks_second_cell(line):
                _skip(table, number, row, f"{lacking} 칸이 비어 있어 건너뛰었습니다.", findings)
            else:
                yield line


def _line(table: Table, number: int, row: Row, places: dict[str, int], findings: Findings) -> Line:
    line = Line(table, number, row, places, findings)
    for header, place in places.items():
        if place not in row:
            continue
        try:
            text = as_typed(row[place])
            if len(text) > MAX_CELL_LENGTH:
                raise BadCell(
                    f"한 칸에는 {MAX_CELL_LENGTH:,}자까지 적을 수 있습니다. 여러 행으로 나눠 주세요."
                )
            if text:
                line.texts[header] = text
        except BadCell as error:
            line.fault(header, str(error))
    return line


def _is_unused(table: Table, said: dict[str, str]) -> bool:
    """Empty but for what was filled down ahead of time: dashes, zeros and tick boxes."""
    required = table.kind.required
    return all(text in "-–—−" or (name not in required and is_mark(text)) for name, text in said.items())


def _lacks_second_cell(line: Line) -> str:
    first, *others = line.table.kind.required
    filled = [name for name, text in line.texts.items() if name in others or not _is_unticked(text)]
    return others[0] if others and filled == [first] and not line.faulty else ""


def _is_unticked(text: str) -> bool:
    return fold(text) in ("false", "☐")


def _skip(table: Table, number: int, row: Row, advice: str, findings: Findings) -> None:
    place = min(row)
    findings.warnings.append(Problem(Where(table.label, number, place), advice, row[place].text))
