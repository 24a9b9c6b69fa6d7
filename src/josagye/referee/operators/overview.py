"""The operators' one view of everything."""

from collections.abc import Iterator

from josagye.games.core import Event, to_operators
from josagye.referee.desk import Desk
from josagye.referee.operators.deliveries import stuck
from josagye.referee.request import order
from josagye.referee.state import HEALTH, ONLY

_LISTED = 5


def overview(desk: Desk) -> Iterator[Event]:
    yield to_operators("overview.heading", at=desk.now, paused=desk.pause.wanted)
    for feature in desk.book.features:
        yield from feature.overview(desk)
    if upcoming := next((d for d in desk.book.deadlines(desk) if d.due > desk.now), None):
        yield to_operators("overview.next", at=upcoming.due, what=upcoming.name)
    health = desk.records.get(HEALTH, ONLY)
    yield to_operators("overview.posting", health=health, queued=len(desk.tx.outbox.unsent()))
    rows = stuck(desk)
    listed = [(row.seq, [to["handle"] for to in row.recipients], row.problem) for row in rows[-_LISTED:]]
    yield to_operators("overview.stuck", count=len(rows), posts=listed)


SPECS = (order("현황", lambda request, _: request.whisper(*overview(request.desk))),)
