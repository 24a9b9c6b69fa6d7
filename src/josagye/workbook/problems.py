"""What is wrong with a workbook, and where."""

from dataclasses import dataclass, field

from josagye.errors import UserError
from josagye.grids.cells import column_letter
from josagye.workbook.limits import MAX_PROBLEMS

_LONGEST_VALUE = 60


@dataclass(frozen=True, slots=True)
class Where:
    """A cell; without a column a whole row, and without a row a whole tab."""

    tab: str  # with its source in front, if another source has a tab of that name
    row: int = 0
    column: int = 0

    @property
    def cell(self) -> str:
        """Such as `C4`."""
        return f"{column_letter(self.column)}{self.row}" if self.column else ""

    def __str__(self) -> str:
        if not self.tab:
            return "운영 시트"
        return f"{self.tab} 탭 {self.cell or (f'{self.row}행' if self.row else '')}".rstrip()


@dataclass(frozen=True, slots=True)
class Problem:
    """An error or a warning, in Korean."""

    where: Where
    advice: str
    value: str = ""
    header: str = ""

    def __str__(self) -> str:
        value = " ".join(self.value.split())
        shown = value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}…"
        parts = (str(self.where), self.header and f"({self.header})", shown and f'"{shown}"')
        return f"{' '.join(filter(None, parts))}: {self.advice}"

    def to_json(self) -> dict[str, str | int]:
        place: dict[str, str | int] = {"tab": self.where.tab, "cell": self.where.cell, "row": self.where.row}
        return place | {"header": self.header, "value": self.value, "message": self.advice}


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    left_alone: list[Problem] = field(default_factory=list)  # tabs and columns that mean nothing to the bot

    @property
    def is_full(self) -> bool:
        return len(self.problems) >= MAX_PROBLEMS

    def put_in_order(self, tabs: list[str]) -> None:
        """As a reader meets them, each once."""
        rank = {tab: position for position, tab in enumerate(tabs)}
        for found in (self.problems, self.warnings):
            found[:] = sorted(
                dict.fromkeys(found),
                key=lambda each: (rank.get(each.where.tab, len(rank)), each.where.row, each.where.column),
            )


class BadWorkbook(UserError):
    """A workbook is taken whole or not at all, so this carries every problem."""

    def __init__(self, findings: Findings) -> None:
        heading = f"운영 시트에 문제가 {len(findings.problems)}건 있어 아무것도 바꾸지 않았습니다."
        super().__init__("\n".join([heading, *(f"- {problem}" for problem in findings.problems)]))
        self.problems = tuple(findings.problems)
        self.warnings = tuple(findings.warnings)
        self.left_alone = tuple(findings.left_alone)


class BadCell(ValueError):
    """The message says, in Korean, what the cell should have held."""
