"""Applying a new version's cells to what characters hold. Only a cell that changed does anything."""

from collections.abc import Callable
from dataclasses import replace

from josagye.community.changes import Changes
from josagye.community.holding_records import FROM_SHEET, FromSheet, HeldItem
from josagye.community.ledger import EntryKind
from josagye.formulas import Fault, constant
from josagye.text import fold
from josagye.workbook.model import CharacterRow, Extent, Stat


def apply_cells(changes: Changes, who: str, row: CharacterRow) -> None:
    """What is remembered of a cell outlasts its row and its column, so bringing one back grants nothing."""
    last = changes.from_sheet(who)
    stats = _set_stats(changes, who, row, last)
    if row.money is not None and row.money != last.money:
        _apply_money(changes, who, row.money, last.money)
    items = last.items
    if "소지품" in row.cells:
        items = {fold(name): HeldItem(name, count) for name, count in row.items.items()}
        for key, item in {**last.items, **items}.items():
            was, now = (cells[key].count if key in cells else 0 for cells in (last.items, items))
            changes.add_item(who, item.name, now - was)
    texts = {fold(name): text for name, text in row.texts.items()}
    money = last.money if row.money is None else row.money
    changes.context.records.put(FROM_SHEET, who, FromSheet(money, stats, items, texts, row.skills))


def settle_defaults(changes: Changes, who: str) -> None:
    """Works out each 기본 that is a formula. One that fails here fails, with its cell, when it is read."""
    records, sheet = changes.context.records, replace(changes.from_sheet(who), starting={})
    records.put(FROM_SHEET, who, sheet)
    starting = {}
    for stat in (*changes.book.stats.values(), changes.book.money):
        if _is_own(stat) and stat.default and constant(stat.default.tree) is None:
            try:
                starting[fold(stat.name)] = changes.default(who, stat)
            except Fault:
                continue
    records.put(FROM_SHEET, who, replace(sheet, starting=starting))


def _is_own(stat: Stat) -> bool:
    return not (stat.of_game or stat.computed or stat.extent is Extent.SHARED)


def _set_stats(changes: Changes, who: str, row: CharacterRow, last: FromSheet) -> dict[str, int]:
    """Unbounded, since a bound may read a stat that is set later. Reading applies the bounds."""
    remembered, columns = dict(last.stats), set(map(fold, row.cells))
    for key, stat in changes.book.stats.items():
        value = row.stats.get(stat.name)
        if not _is_own(stat) or value == remembered.get(key) or (value is None and key not in columns):
            continue
        before = _or_zero(changes.base, who, stat)
        after = _or_zero(changes.default, who, stat) if value is None else value
        changes.writer.write(who, EntryKind.STAT, stat.name, value, after - before)
        if value is None:
            del remembered[key]
        else:
            remembered[key] = value
    return remembered


def _apply_money(changes: Changes, who: str, cell: int, last: int | None) -> None:
    money = changes.book.money
    held = _or_zero(changes.base, who, money)
    if last is None:
        value = held + cell - _or_zero(changes.default, who, money)
    else:
        value = max(held + cell - last, min(held, _or_zero(changes.minimum, who, money)))
    changes.writer.write(who, EntryKind.MONEY, money.name, value, value - held)


def _or_zero(work: Callable[[str, Stat], int | None], who: str, stat: Stat) -> int:
    """Halfway through an import a formula may divide by a stat that is still to be set."""
    try:
        return work(who, stat) or 0
    except Fault:
        return 0
