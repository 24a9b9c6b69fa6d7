"""The characters in the printed state."""

from collections.abc import Iterable, Mapping
from typing import Any

from josagye.community.hooks import hooks_of
from josagye.referee.context import Context
from josagye.roster.form import Cells, RosterForm


def snapshot(context: Context) -> dict[str, Any]:
    characters = {}
    for who in context.people.roster:
        own: Cells = {"handle": who.handle, "leader": who.leader, "retired": who.retired}
        own["faction"] = context.people.shown(who).faction
        characters[who.name] = _state(own, (hooks.state(context, who) for hooks in hooks_of(context)))
    return {"characters": characters}


def preview(form: RosterForm, row: Cells) -> dict[str, Any]:
    """As the state would show a character new from this row."""
    return _state(row, (part.preview(row) for part in form.parts))


def _state(own: Cells, added: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {
        "account": own["handle"],
        "faction": own.get("faction"),
        **{key: value for keys in added for key, value in keys.items()},
        "leader": own.get("leader", False),
        "retired": own.get("retired", False),
    }
