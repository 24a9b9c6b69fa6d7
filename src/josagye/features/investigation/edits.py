"""What operators change under the investigators' feet: the workbook's places, and steps already taken."""

from collections.abc import Iterator

from josagye.community.changes import Cause
from josagye.community.holding_records import HOLDINGS
from josagye.community.postings import posting
from josagye.events import Event, private, to_player
from josagye.features.investigation.parties import investigators, names_of
from josagye.features.investigation.records import PARTY_NUMBERS
from josagye.features.investigation.seen import rename_place
from josagye.referee.acts import LoggedAct
from josagye.referee.context import Context
from josagye.referee.workbooks import IN_FORCE
from josagye.text import fold
from josagye.workbook.model import Place


def follow_places(context: Context) -> Iterator[Event]:
    """Part of an import. Whoever is in a renamed place stays in it; of a removed one the operators hear."""
    earlier = next((each.before for each in context.records.changes() if each.record_type is IN_FORCE), None)
    if earlier is None or context.workbook is None:
        return
    old, new = context.workbook_numbered(earlier).places, context.workbook.places
    added = [place for key, place in new.items() if key not in old]
    parties = investigators(context)
    for key, place in old.items():
        if key in new:
            continue
        members = [who for name, party in parties if fold(name) == key for who in party]
        successors = [each for each in added if _looks_like(each, place)]
        if len(successors) == 1:
            yield from _rename(context, place.name, successors[0].name, members)
        elif members:
            yield private("investigation.place_removed", place=place.name, members=names_of(context, members))


def _looks_like(one: Place, other: Place) -> bool:
    """By half of its texts. Points' names will not do, as any room has a 책상."""
    ours, theirs = _texts(one), _texts(other)
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs), 1)


def _texts(place: Place) -> set[tuple[str, str]]:
    commands = {"": place.entry, **place.points}
    return {(key, row.text.tree.source) for key, each in commands.items() for row in each.rows if row.text}


def _rename(context: Context, before: str, after: str, members: list[str]) -> Iterator[Event]:
    rename_place(context, before, after)
    if members:
        with posting(context, Cause(f"{before} → {after}", context.now, despite_games=True)) as changes:
            for who in members:
                changes.move(who, after)
        names = names_of(context, members)
        yield private("investigation.place_renamed", before=before, after=after, members=names)


def companions_in(context: Context, act: LoggedAct) -> list[str]:
    """Of one that made or left a party: all who have either number."""
    numbers = {change[side] for change in act.touches(PARTY_NUMBERS) for side in ("before", "after")}
    return [who for who, number in context.records.live(PARTY_NUMBERS).items() if number in numbers]


def tell_those_moved(context: Context) -> None:
    """After a command is taken back. Their next step would otherwise be made from the wrong place."""
    changes = context.records.changes()
    if any(each.record_type is IN_FORCE for each in changes):
        return  # the same place under its earlier name
    for change in changes:
        if change.record_type is HOLDINGS and change.key in context.people.characters:
            before, after = (holding.place if holding else None for holding in (change.before, change.after))
            if before != after:
                context.mail.deliver([to_player(change.key, "investigation.put_back", place=after)])
