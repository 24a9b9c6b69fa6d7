"""Getting to a place: through its rows, or put there by an effect or an operator."""

from collections.abc import Sequence
from dataclasses import replace

from josagye.community.cell_faults import in_cell
from josagye.community.changes import Changes
from josagye.community.rows import admit, play_one_of, qualifying
from josagye.community.workbook_pictures import picture_of
from josagye.events import Event, Player, Refusal, reply
from josagye.features.investigation.parties import drop_stragglers, is_in_secret, party_of
from josagye.features.investigation.seen import note_arrival
from josagye.features.investigation.telling import ARRIVAL
from josagye.text import fold
from josagye.workbook.model import Place, Row, Visibility


def is_private(place: Place | None) -> bool:
    return place is not None and place.entry.visibility is not Visibility.OPEN


def enter(changes: Changes, place: Place, members: Sequence[str]) -> None:
    """Each has been found to qualify, and pays. One row is played, for the first of them."""
    entry, runs = place.entry, [changes.run(who) for who in members]
    candidates = [qualifying(changes, entry, run) for run in runs]
    for run in runs:
        try:
            admit(changes, entry, run)
        except Refusal:
            if run.actor == changes.cause.by:
                raise
            # What somebody else lacks is their own business.
            raise Refusal("investigation.companion_cannot", name=changes.name_of(run.actor)) from None
    _put(changes, place, members)
    start, counted = len(changes.lines), len(changes.entries)
    row = play_one_of(changes, candidates[0], runs[0])
    if all(each.per_character is not None for each in entry.rows if each.weight):
        # 1인 한도 is then a limit on entering, which following somebody must not get round.
        spent = {(each.owner, each.name) for each in changes.entries[counted:]}
        for own in candidates[1:]:
            for use in next((each for each in own if each.row is row), own[0]).uses:
                if use.owner and (use.owner, use.name) not in spent:
                    changes.use(use)
    text = changes.lines.pop(start).facts["text"] if row.text else ""
    changes.lines.insert(start, reply(ARRIVAL, place=place.name, text=text))


def carry(changes: Changes, who: str, name: str) -> None:
    """`이동(장소)`, for the whole party, in whichever feature's command."""
    context, place = changes.context, changes.book.places[fold(name)]
    members = party_of(context, who)
    if all(changes.place(each) == place.name for each in members):
        return
    arrival, row = place_party(changes, place, members)
    in_answer = changes.cause.by in members and not (is_private(place) or is_in_secret(context, members))
    if in_answer:
        changes.lines.append(arrival)
        changes.picture = changes.picture or picture_of(context, row.picture if row else None)
    for each in members:
        note_arrival(context, each, place.name, arrival.facts["text"], in_the_open=False)
        if not (in_answer and each == changes.cause.by):
            changes.asides.append(replace(arrival, audience=Player(each)))


def place_party(changes: Changes, place: Place, members: Sequence[str]) -> tuple[Event, Row | None]:
    """Without the place's conditions, cost or effects. Returns what they see, and the row that says it."""
    run, rows = changes.run(members[0]), place.entry.rows
    open_rows = [each.row for each in qualifying(changes, place.entry, run)]
    row = next(iter(open_rows or [each for each in rows if not each.condition] or rows), None)
    _put(changes, place, members)
    text = in_cell(changes.book, row.text, run.fill).strip() if row and row.text else ""
    return reply(ARRIVAL, place=place.name, text=text), row


def _put(changes: Changes, place: Place, members: Sequence[str]) -> None:
    drop_stragglers(changes.context, members)
    for who in members:
        changes.move(who, place.name)
