"""Adding and changing characters. Every way of doing so comes through here, so that features can follow."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from josagye.community.hooks import Edit, hooks_of
from josagye.events import Event, Refusal, private
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.records import ACCOUNTS, CHARACTERS
from josagye.roster.columns import Column, Value
from josagye.roster.form import Cells
from josagye.text import bare

_OWN_KEYS = ("name", "handle", "faction", "nickname", "leader", "retired")


def add(context: Context, row: Cells, position: int) -> Character:
    who = Character(f"c{context.next_number('character')}", "", "", position=position)
    return _store(context, _with_own_values(context, who, row), Edit(None, row, row))


def change(context: Context, edit: Edit) -> Character:
    """Raises Refusal. `check_roster` is left to the caller, as a roster's edits may clash on the way."""
    assert edit.before
    who = _with_own_values(context, edit.before, edit.values)
    if who.handle != edit.before.handle:
        context.people.leave_account(edit.before)
    if "handle" in edit.values and who.handle not in context.settings.operators:
        context.records.put(ACCOUNTS, who.handle, None)  # whoever has that handle now is meant
    return _store(context, who, edit)


def _with_own_values(context: Context, who: Character, values: Mapping[str, Value]) -> Character:
    own: dict[str, Any] = {key: values[key] for key in _OWN_KEYS if key in values}
    if own.get("faction"):
        own["faction"] = context.people.ensure_faction(own["faction"])
    return replace(who, **own)


def _store(context: Context, who: Character, edit: Edit) -> Character:
    for hooks in hooks_of(context):
        who = hooks.apply(context, who, edit)
    context.records.put(CHARACTERS, who.id, who)
    for hooks in hooks_of(context):
        hooks.edited(context, context.people.characters[who.id], edit)
    return context.people.characters[who.id]


def value_of(context: Context, who: Character, column: Column) -> Value:
    """As a cell of that column would hold it."""
    if column.key in _OWN_KEYS:
        value: Value = getattr(context.people.shown(who), column.key)
        return value
    for hooks in hooks_of(context):
        if any(each.key == column.key for each in (*hooks.roster.columns, *hooks.fields(context))):
            return hooks.value(context, who, column.key)
    raise KeyError(column.key)


def changed_line(who: Character, column: Column, before: Value, after: Value) -> Event:
    return private(
        "edit.done", name=who.name, column=column.title, before=column.show(before), after=column.show(after)
    )


def check_roster(context: Context) -> None:
    """What must hold among the characters, whichever way they were changed."""
    roster = context.people.roster
    for values in ([who.name for who in roster], [who.handle for who in roster if not who.retired]):
        uses = Counter(map(bare, values))
        if twice := next((value for value in values if uses[bare(value)] > 1), None):
            raise Refusal("edit.clash", value=twice)
    for name, uses_of_name in Counter(context.people.shown_factions).items():
        if uses_of_name > 1:
            raise Refusal("faction.name_taken", name=name)
    for hooks in hooks_of(context):
        hooks.check(context)
