"""Importing a roster. Only the cells that changed since the last import apply, so play is never reset."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from josagye.chat.commands import Command
from josagye.community import renames
from josagye.community.editing import add, change, changed_line, check_roster, value_of
from josagye.community.hooks import Edit, roster_form
from josagye.events import Event, Refusal, private
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.records import CHARACTERS
from josagye.referee.registry import registry_of
from josagye.referee.request import CommandSpec, Request
from josagye.referee.terminal import IMPORT
from josagye.roster.columns import Column
from josagye.roster.form import Cells
from josagye.store.records import RecordType
from josagye.text import bare

# Each character's last roster row.
IMPORTED: RecordType[Cells] = RecordType("imported", Cells, is_live=lambda _: False)


def import_rows(context: Context, rows: Sequence[Cells]) -> list[Event]:
    """Returns what to tell the operators. Raises Refusal.

    A row needs a name and a handle. Keys that are no column's reach the features in `Edit.row`.
    """
    last, columns = context.records.all(IMPORTED), roster_form(registry_of(context)).columns
    known = _match(context, rows, last)
    absent = [who for who in context.people.roster if who.id not in known.values()]
    added = []
    changes, meant = renames.follow_roster(context, {who: rows[n] for n, who in known.items()}, last)
    names = {cell: context.people.faction_name(faction) for cell, faction in meant.items()}
    for position, row in enumerate(rows):
        present = row | {"faction": names[str(row["faction"])]} if row.get("faction") in names else row
        if position in known:
            who = replace(context.people.characters[known[position]], position=position)
            earlier = last.get(who.id, {})
            # A blank cell in a column that is new to the sheet is no change.
            changed = [c for c in columns if c.key in row and row[c.key] != earlier.get(c.key, c.blank)]
            changes += _update(context, who, present, earlier, changed)
        else:
            who = add(context, present, position)
            added.append(who.name)
        context.records.put(IMPORTED, who.id, last.get(who.id, {}) | row)
    for position, who in enumerate(absent, start=len(rows)):
        context.records.put(CHARACTERS, who.id, replace(context.people.characters[who.id], position=position))
    check_roster(context)
    missing = [who.name for who in absent if not who.retired]
    return [private("roster.imported", rows=len(rows), added=added, absent=missing), *changes]


def _match(context: Context, rows: Sequence[Cells], last: Mapping[str, Cells]) -> dict[int, str]:
    """Which character each row is: by name, else by handle, as last imported or as it is now."""
    matched: dict[int, str] = {}
    roster = context.people.roster
    for key in ("name", "handle"):
        as_imported = {bare(str(last[who.id][key])): who.id for who in roster if who.id in last}
        for index in (as_imported, {bare(getattr(who, key)): who.id for who in roster}):
            taken = set(matched.values())
            for position, row in enumerate(rows):
                found = index.get(bare(str(row[key])))
                if found and found not in taken:
                    matched.setdefault(position, found)
    return matched


def _update(
    context: Context, who: Character, row: Cells, earlier: Cells, changed: Sequence[Column]
) -> list[Event]:
    present = {column: value_of(context, who, column) for column in changed}
    columns = [column for column in changed if row[column.key] != present[column]]
    change(context, Edit(who, {column.key: row[column.key] for column in columns}, row, earlier))
    return [changed_line(who, column, present[column], row[column.key]) for column in columns]


def _import(request: Request, command: Command) -> None:
    if not request.post.attachment:
        raise Refusal("roster.needs_file")
    request.whisper(*import_rows(request.context, json.loads(request.post.attachment)))


SPECS = (CommandSpec(IMPORT, _import, who="operator", secret=True),)
