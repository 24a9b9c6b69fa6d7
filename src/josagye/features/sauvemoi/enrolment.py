"""Importing a roster. Only the cells that changed since the last import apply, so play is never reset."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from josagye.chat.commands import Command
from josagye.events import Event, Refusal, private
from josagye.features.sauvemoi import renames, sheets
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.records import IMPORTED
from josagye.features.sauvemoi.rules.character import Character
from josagye.referee.context import Context
from josagye.referee.records import CHARACTERS
from josagye.referee.request import CommandSpec, Request
from josagye.roster.columns import COLUMNS, Column
from josagye.roster.sheet import STAT_KEYS, Cells
from josagye.text import bare

IMPORT = "명단가져오기"


def _import(request: Request, command: Command) -> None:
    if not request.post.attachment:
        raise Refusal("roster.needs_file")
    context = request.context
    rows: list[Cells] = json.loads(request.post.attachment)
    last = context.records.all(IMPORTED)
    known = _match(context, rows, last)
    absent = [who for who in Sheets(context).roster if who.id not in known.values()]
    added = []
    changes, meant = renames.follow_roster(context, {who: rows[n] for n, who in known.items()}, last)
    names = {cell: context.people.faction_name(faction) for cell, faction in meant.items()}
    for position, row in enumerate(rows):
        present = row | {"faction": names.get(str(row["faction"]), row["faction"])}
        if position in known:
            who = Sheets(context)[known[position]]
            changed = _changed_columns(row, last.get(who.id, {}))
            changes += _update(context, replace(who, position=position), present, changed)
        else:
            who = sheets.add(context, present, position)
            added.append(who.name)
        context.records.put(IMPORTED, who.id, last.get(who.id, {}) | row)
    for position, who in enumerate(absent, start=len(rows)):
        context.records.put(CHARACTERS, who.id, replace(context.people.characters[who.id], position=position))
    sheets.check_roster(context)
    missing = [who.name for who in absent if not who.retired]
    request.whisper(private("roster.imported", rows=len(rows), added=added, absent=missing), *changes)


def _match(context: Context, rows: Sequence[Cells], last: Mapping[str, Cells]) -> dict[int, str]:
    """Which character each row is: by name, else by handle, as last imported or as it is now."""
    matched: dict[int, str] = {}
    roster = Sheets(context).roster
    for key in ("name", "handle"):
        as_imported = {bare(str(last[who.id][key])): who.id for who in roster if who.id in last}
        for index in (as_imported, {bare(who.value(key)): who.id for who in roster}):
            taken = set(matched.values())
            for position, row in enumerate(rows):
                found = index.get(bare(str(row[key])))
                if found and found not in taken:
                    matched.setdefault(position, found)
    return matched


def _changed_columns(row: Cells, last: Cells) -> list[Column]:
    # A blank cell in a column that is new to the sheet is no change.
    return [c for c in COLUMNS if c.key in row and row[c.key] != last.get(c.key, c.blank)]


def _update(context: Context, who: Character, row: Cells, changed: Sequence[Column]) -> list[Event]:
    before = Sheets(context).shown(who)
    columns = [c for c in changed if row[c.key] != before.value(c.key)]
    values = {column.key: row[column.key] for column in columns}
    if "homework" not in row and values.keys() & STAT_KEYS:
        values["allowance"] = who.with_values(values).stats.points
    sheets.edit(context, who, values)
    return [
        private(
            "edit.done",
            name=who.name,
            column=column.title,
            before=sheets.shown(column.key, before.value(column.key)),
            after=sheets.shown(column.key, row[column.key]),
        )
        for column in columns
    ]


SPECS = (CommandSpec(IMPORT, _import, who="operator", secret=True),)
