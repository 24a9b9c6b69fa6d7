"""Tabs written as Markdown: a heading names the tab, a table holds its cells, and prose explains it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from josagye.grids.cells import Cell, Grid

_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[-:| ]+")


@dataclass(frozen=True)
class TextTab:
    name: str
    about: str
    headers: tuple[str, ...]
    rows: tuple[dict[str, str], ...]

    @classmethod
    def read(cls, name: str, lines: Sequence[str]) -> "TextTab":
        table = (line for line in lines if line.startswith("|") and not _RULE.fullmatch(line))
        headers, *rows = map(_cells, table)
        if wide := [row for row in rows if len(row) > len(headers)]:
            raise ValueError(f"the tab {name} has a row with more cells than headers: {wide[0]}")
        about = " ".join(paragraphs(line for line in lines if not line.startswith("|")))
        return cls(name, about, tuple(headers), tuple(dict(zip(headers, row, strict=False)) for row in rows))

    def __add__(self, other: "TextTab") -> "TextTab":
        """The other's rows go below, and its new columns to the right."""
        headers = tuple(dict.fromkeys(self.headers + other.headers))
        return TextTab(self.name, f"{self.about} {other.about}".strip(), headers, self.rows + other.rows)

    @property
    def table(self) -> list[list[str]]:
        return [list(self.headers), *([row.get(header, "") for header in self.headers] for row in self.rows)]

    @property
    def grid(self) -> Grid:
        rows = ({at: Cell(text) for at, text in enumerate(row, start=1) if text} for row in self.table)
        return Grid(self.name, rows={number: row for number, row in enumerate(rows, start=1) if row})


def paragraphs(lines: Iterable[str]) -> list[str]:
    return [" ".join(block.split()) for block in "\n".join(lines).split("\n\n") if block.strip()]


def _cells(line: str) -> list[str]:
    """`<br>` breaks a line. Backticks only keep Markdown from reading a formula's stars."""
    cells = _BAR.split(line.strip().removeprefix("|").removesuffix("|"))
    return [cell.replace("`", "").replace("<br>", "\n").replace("\\|", "|").strip() for cell in cells]
