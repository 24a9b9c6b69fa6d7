"""How a kind of tab declares its columns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from josagye.formulas import Cell, parse_amounts, parse_effects, parse_formula
from josagye.text import fold

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LONGEST_HEADER = 80


@dataclass(frozen=True)
class Column:
    header: str
    also: tuple[str, ...] = ()  # other headers that mean it, the likelier first
    required: bool = False
    language: Callable[[str], Cell] | None = None  # the parser of a column of formulas, effects or texts
    terse: bool = False  # holds a number, a date, a mark or a handle, and never a sentence


@dataclass(frozen=True, eq=False)
class TabKind:
    """A kind of tab. Its first required column names what a row is about."""

    name: str
    columns: tuple[Column, ...]
    usual_names: tuple[str, ...] = ()  # of such a tab, besides `name`
    must_be_named: bool = False  # its headers alone say too little
    never_with: tuple[str, ...] = ()  # headers that make a tab something else
    takes_any_column: bool = False
    may_have_totals: bool = False  # in a last row; elsewhere 합계 may be a name like any other

    @cached_property
    def required(self) -> tuple[str, ...]:
        return tuple(column.header for column in self.columns if column.required)

    @cached_property
    def by_header(self) -> dict[str, Column]:
        return {column.header: column for column in self.columns}

    @cached_property
    def spellings(self) -> dict[str, Column]:
        """By `header_key`, in order of preference."""
        return {header_key(word): column for column in self.columns for word in (column.header, *column.also)}

    def is_called(self, tab_name: str) -> bool:
        return any(fold(name) in fold(tab_name) for name in (self.name, *self.usual_names))


def without_notes(header: str) -> str:
    """A header may explain itself in brackets or on a second line."""
    first_line = header.strip().partition("\n")[0]
    return " ".join(_ASIDE.sub("", first_line).strip("*※ ").split()) or first_line


def header_key(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header)) if len(header) <= _LONGEST_HEADER else ""


# What keywords, places and points share: the columns of a row, and those of its command.
ROW_COLUMNS = (
    Column("조건", language=parse_formula),
    Column("확률", ("가중치",), terse=True),
    Column("1인 한도", terse=True),
    Column("선착순", terse=True),
    Column("효과", language=parse_effects),
    Column("이미지", ("그림",)),
)
COMMAND_COLUMNS = (Column("비용", language=parse_amounts), Column("하루 횟수", terse=True), Column("공개"))
