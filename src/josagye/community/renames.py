"""Renaming a faction: by command, or by changing its cells in the roster."""

from collections import Counter
from collections.abc import Mapping, Sequence

from josagye.community.hooks import Edit, hooks_of
from josagye.events import Event, Refusal, private
from josagye.referee.arguments.characters import FACTION
from josagye.referee.arguments.kinds import TEXT
from josagye.referee.arguments.resolver import takes
from josagye.referee.context import Context
from josagye.referee.request import Request, operator_command
from josagye.roster.columns import BadCell, read_name
from josagye.roster.form import Cells
from josagye.text import bare

# By character: their row in the roster that is being imported, and in the one before.
Rows = Mapping[str, Cells]


def follow_roster(context: Context, rows: Rows, last: Rows) -> tuple[list[Event], dict[str, str]]:
    """Rename the factions that the roster renames. Also returns the faction that each cell stands for."""
    people = context.people
    new_names: dict[str, str] = {}
    meant: dict[str, str] = {}
    for faction in people.factions:
        members = [who.id for who in people.members(faction)]
        cells = [str(rows[who]["faction"]) for who in members if rows.get(who, {}).get("faction")]
        earlier = [str(last[who]["faction"]) for who in members if last.get(who, {}).get("faction")]
        was = _commonest(earlier) or people.faction_name(faction)
        if was in cells:
            # The sheet may still go by a name that a command has replaced.
            meant[was] = people.find_faction(was) or faction
        elif (cell := _commonest(cells)) and 2 * cells.count(cell) >= len(members):
            new_names[faction] = cell
    # To go over to a name that another faction keeps is to change sides.
    wanted = Counter(bare(new_names.get(each, people.faction_name(each))) for each in people.factions)
    changed = {f: name for f, name in new_names.items() if name != people.faction_name(f)}
    return [_rename(context, f, name) for f, name in changed.items() if wanted[bare(name)] == 1], meant


def _commonest(cells: Sequence[str]) -> str | None:
    return Counter(cells).most_common(1)[0][0] if cells else None


def _rename(context: Context, faction: str, name: str) -> Event:
    before = context.people.faction_name(faction)
    context.people.rename_faction(faction, name)
    for who in context.people.members(faction):
        for hooks in hooks_of(context):
            hooks.edited(context, who, Edit(who, {}))
    return private("faction.renamed", before=before, after=name)


@takes(FACTION, TEXT)
def _rename_by_command(request: Request, faction: str, written: str) -> None:
    people = request.context.people
    try:
        name = read_name(written)
    except BadCell as error:
        raise Refusal("edit.bad_value", value=written[:60], advice=str(error)) from None
    if people.find_faction(name) not in (None, faction):
        raise Refusal("faction.name_taken", name=name)
    request.whisper(_rename(request.context, faction, name))


SPECS = (operator_command("진영이름", _rename_by_command, "[진영이름/기사단/성기사단]", arguments=2),)
