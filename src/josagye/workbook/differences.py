"""What differs between two snapshots, as staff would say it: this cell, that new row."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from josagye.grids.cells import Grid
from josagye.workbook.problems import Where
from josagye.workbook.snapshot import Snapshot

_Texts = tuple[tuple[int, str], ...]  # a row's filled cells, by column


@dataclass(frozen=True)
class Difference:
    """Of a cell, or of a whole row that came or went. A row that went bears its old number."""

    where: Where
    before: str
    after: str


def differences(old: Snapshot, new: Snapshot) -> Iterator[Difference]:
    """Rows that have only moved down or up, under one that came or went, are no difference."""
    olds, news = _by_name(old), _by_name(new)
    for name in news | olds:
        for before, after in zip_longest(olds.get(name, ()), news.get(name, ()), fillvalue=Grid()):
            yield from _in_tab(name, _texts(before), _texts(after))


def _by_name(snapshot: Snapshot) -> dict[str, list[Grid]]:
    """Several sources may each have a tab of one name."""
    grids: dict[str, list[Grid]] = {}
    for tab in snapshot.tabs:
        grids.setdefault(tab.grid.name, []).append(tab.grid)
    return grids


def _texts(grid: Grid) -> dict[int, _Texts]:
    return {
        number: tuple((column, cell.text) for column, cell in sorted(row.items()))
        for number, row in sorted(grid.rows.items())
    }


def _in_tab(tab: str, old: dict[int, _Texts], new: dict[int, _Texts]) -> Iterator[Difference]:
    old_numbers, new_numbers = list(old), list(new)
    matcher = SequenceMatcher(None, list(old.values()), list(new.values()))
    for _, *span in (code for code in matcher.get_opcodes() if code[0] != "equal"):
        gone, come = old_numbers[span[0] : span[1]], new_numbers[span[2] : span[3]]
        edited = _edited_rows({n: old[n] for n in gone}, {n: new[n] for n in come})
        for number in sorted(set(gone) - set(edited.values())):
            yield Difference(Where(tab, number), _joined(old[number]), "")
        for number in come:
            if number in edited:
                yield from _in_row(tab, number, dict(old[edited[number]]), dict(new[number]))
            else:
                yield Difference(Where(tab, number), "", _joined(new[number]))


def _edited_rows(gone: dict[int, _Texts], come: dict[int, _Texts]) -> dict[int, int]:
    """The old number of each new row that is an old one edited: in its place, or with its first cell."""
    if len(gone) == len(come):
        return dict(zip(come, gone, strict=True))
    by_first_cell = {row[:1]: number for number, row in gone.items()}
    return {number: by_first_cell.pop(row[:1]) for number, row in come.items() if row[:1] in by_first_cell}


def _in_row(tab: str, number: int, old: dict[int, str], new: dict[int, str]) -> Iterator[Difference]:
    for column in sorted(old | new):
        if old.get(column) != new.get(column):
            yield Difference(Where(tab, number, column), old.get(column, ""), new.get(column, ""))


def _joined(row: _Texts) -> str:
    return " | ".join(text for _, text in row)
