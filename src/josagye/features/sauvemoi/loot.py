"""The ledger of loot and the tally of cells."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from josagye.chat.commands import Command
from josagye.community.ledger import find_posting
from josagye.community.taking_back import stands
from josagye.events import Refusal
from josagye.features.sauvemoi.characters import my_sheet
from josagye.features.sauvemoi.records import CALENDAR, DAYS, LOOT, LootEntry
from josagye.features.sauvemoi.rules.day import Cell
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.context import Context
from josagye.referee.records import ONLY
from josagye.referee.request import CommandSpec, Request, operator_command
from josagye.roster.columns import BadCell, read_name, read_number
from josagye.text import bare

_MOST_AT_ONCE = 999


def loot_totals(context: Context) -> dict[str, dict[str, int]]:
    """What each faction holds, by its present name.

    A day's cells count from its recap on, and follow any correction.
    """
    won = (LootEntry(faction, cell.reward, 1) for faction, cell in _cells_taken(context))
    held: dict[str, Counter[str]] = {}
    entered = (entry for entry in context.records.all(LOOT).values() if _counts(context, entry))
    for entry in (*won, *entered):
        held.setdefault(context.people.faction_name(entry.faction), Counter())[entry.item] += entry.count
    shown = {faction: {item: n for item, n in sorted(items.items()) if n} for faction, items in held.items()}
    return {faction: items for faction, items in sorted(shown.items()) if items}


def _counts(context: Context, entry: LootEntry) -> bool:
    posting = find_posting(context, entry.posting) if entry.posting else None
    return posting is None or stands(context, posting)


def held_by(context: Context, faction: str) -> dict[str, int]:
    return loot_totals(context).get(context.people.faction_name(faction), {})


def tally(context: Context) -> dict[str, int]:
    """The cells that each faction has taken this season, by its present name."""
    calendar = context.records.get(CALENDAR, ONLY)
    this_season = _cells_taken(context, after=calendar.tally_after if calendar else None)
    taken = Counter(context.people.faction_name(faction) for faction, _ in this_season)
    return {faction: taken[faction] for faction in (*context.people.shown_factions, *sorted(taken))}


def _cells_taken(context: Context, after: date | None = None) -> Iterator[tuple[str, Cell]]:
    for day in context.records.all(DAYS).values():
        if day.announced is not None and (after is None or day.date > after):
            yield from ((cell.winner, cell) for cell in day.cells if cell.winner)


def _show(request: Request, faction: str) -> None:
    context, name = request.context, request.context.people.faction_name(faction)
    request.say("loot.ledger", ledger={name: held_by(context, faction)}, tally={name: tally(context)[name]})


def _show_own(request: Request, command: Command) -> None:
    """Always by DM."""
    if len(command.args) > 1:
        raise Refusal("post.by_dm" if request.by_operator and not request.proxy else "post.operators_only")
    if command.args and request.context.people.faction_named(command.args[0]) != my_sheet(request).faction:
        request.say("loot.own_only")
    _show(request, my_sheet(request).faction)


def _adjust(request: Request, command: Command) -> None:
    context = request.context
    if not command.args:
        request.say("loot.ledger", ledger=loot_totals(context), tally=tally(context))
        return
    if len(command.args) == 1:
        _show(request, context.people.faction_named(command.args[0]))
        return
    if len(command.args) != 3:
        raise Refusal("post.usage", examples=SPECS[0].usage)
    faction = context.people.faction_named(command.args[0])
    try:
        item, count = read_name(command.args[1]), read_number(command.args[2], -_MOST_AT_ONCE, _MOST_AT_ONCE)
    except BadCell as error:
        raise Refusal("edit.bad_value", value=command.rest(1)[:60], advice=str(error)) from None
    held, name = held_by(context, faction), context.people.faction_name(faction)
    item = next(
        (
            known
            for known in (*held, *SauvemoiSettings.of(context.settings).map.pool)
            if bare(known) == bare(item)
        ),
        item,
    )
    if held.get(item, 0) + count < 0:
        raise Refusal("loot.not_enough", faction=name, item=item, held=held.get(item, 0))
    context.records.put(LOOT, str(context.next_number("loot")), LootEntry(faction, item, count))
    request.say("loot.adjusted", faction=name, item=item, before=held.get(item, 0), count=count)


SPECS = (
    operator_command("전리품", _adjust, "[전리품/기사단/소모품/+2]", "[전리품/기사단/소모품/-1]", "[전리품]"),
    CommandSpec("전리품", _show_own, "시즌", who="player", loose=True),
)
