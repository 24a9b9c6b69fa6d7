"""The operators' one view of everything."""

from collections.abc import Iterator
from functools import partial

from josagye.errors import trace_without_values
from josagye.games.core import Event, to_operators
from josagye.referee.desk import Desk
from josagye.referee.faults import contained, logged, reference
from josagye.referee.holdups import describe, holdups
from josagye.referee.operators.deliveries import stuck
from josagye.referee.request import order
from josagye.referee.state import HEALTH, ONLY

_LISTED = 5


def overview(desk: Desk) -> Iterator[Event]:
    yield to_operators("overview.heading", at=desk.now, paused=desk.pause.wanted)
    faults: list[Exception] = []
    for feature in desk.book.features:
        yield from contained(partial(feature.overview, desk), faults)
    yield from describe(holdups(desk))
    if upcoming := next((d for d in desk.book.deadlines(desk, faults) if d.due > desk.now), None):
        yield to_operators("overview.next", at=upcoming.due, what=upcoming.name)
    for error in faults:
        logged(error, source := trace_without_values(error), "현황")
        yield to_operators("holdup.unlisted", reference=reference(source))
    health = desk.records.get(HEALTH, ONLY)
    yield to_operators("overview.posting", health=health, queued=len(desk.tx.outbox.unsent()))
    rows = stuck(desk)
    listed = [(row.seq, [to["handle"] for to in row.recipients], row.problem) for row in rows[-_LISTED:]]
    yield to_operators("overview.stuck", count=len(rows), posts=listed)


SPECS = (order("현황", lambda request, _: request.whisper(*overview(request.desk))),)
