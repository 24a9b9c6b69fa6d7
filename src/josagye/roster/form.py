"""Which columns a roster has: a character's own, and those that the features in force bring."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from josagye.grids.cells import column_letter
from josagye.roster.columns import (
    FACTION,
    HANDLE,
    LEADER,
    MAX_NAME_LENGTH,
    NAME,
    NICKNAME,
    Column,
    Value,
    header_spellings,
    read_name,
)

Cells = dict[str, Value]  # one character's row, by column key; a column that the sheet lacks is absent


@dataclass
class Entry:
    """One character's row."""

    row: str  # as messages call it
    name: str  # as written, even if it will not do
    places: dict[str, int]  # of its columns, by key
    cells: Cells = field(default_factory=dict)  # those that could be read
    problems: list[str] = field(default_factory=list)

    def remark(self, subject: str, advice: str) -> str:
        return f"{self.row}{f'({self.name[:MAX_NAME_LENGTH]})' if self.name else ''} {subject}: {advice}."

    def fault(self, column: Column, text: object, advice: str) -> None:
        shown = " ".join(str(text).split())[:60]
        letter = column_letter(self.places[column.key])
        self.problems.append(self.remark(f'{letter}열 {column.title} "{shown}"', advice))


@dataclass(frozen=True)
class RosterPart:
    """What one feature asks of a roster."""

    columns: Sequence[Column] = ()
    factions: int | None = None  # how many it is played with, if every character needs one
    # Over all rows of a file: adds to their `problems`, and returns warnings.
    check: Callable[[Sequence[Entry]], Sequence[str]] = lambda entries: ()
    # Its keys of the state for a character new from this row, for `roster check --json`.
    preview: Callable[[Cells], Mapping[str, Any]] = lambda cells: {}


class RosterForm:
    def __init__(self, parts: Sequence[RosterPart] = ()) -> None:
        self.parts = parts
        self.most_factions = min((part.factions for part in parts if part.factions), default=None)
        faction = replace(FACTION, read=read_name, required=True) if self.most_factions else FACTION
        brought = [column for part in parts for column in part.columns]
        self.columns = (NAME, HANDLE, faction, *brought, LEADER, NICKNAME)
        self.stat_keys = [column.key for column in brought if column.required]
        self.by_key = {column.key: column for column in self.columns}
        if len(self.by_key) < len(self.columns):
            raise ValueError(f"two features claim one of the roster columns {sorted(self.by_key)}")
        # Of two columns that go by one header, the earlier has it.
        self.by_header: dict[str, Column] = {}
        for column in self.columns:
            for header in column.headers:
                self.by_header.setdefault(header_spellings(header)[0], column)

    def find(self, header: str) -> Column | None:
        """The column that a header names. A note in brackets or on a second line makes no difference."""
        return next((self.by_header[key] for key in header_spellings(header) if key in self.by_header), None)

    def names_plainly(self, header: str) -> bool:
        """Whether a header can only mean its column, unlike `ID` or `이름 (영문)`."""
        whole = header_spellings(header)[0]
        return whole in self.by_header and whole not in self.by_header[whole].vague
