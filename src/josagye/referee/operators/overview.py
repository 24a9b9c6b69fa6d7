"""The operators' one view of everything."""

from collections.abc import Iterator
from functools import partial

from josagye.errors import trace_without_values
from josagye.events import Event, to_operators
from josagye.referee.context import Context
from josagye.referee.faults import contained, logged, reference
from josagye.referee.holdups import describe, holdups
from josagye.referee.operators.deliveries import stuck
from josagye.referee.records import HEALTH, ONLY
from josagye.referee.registry import registry_of
from josagye.referee.request import operator_command

_LISTED = 5


def overview(context: Context) -> Iterator[Event]:
    yield to_operators("overview.heading", at=context.now, paused=context.pause.wanted)
    faults: list[Exception] = []
    for feature in registry_of(context).features:
        yield from contained(partial(feature.overview, context), faults)
    yield from describe(holdups(context))
    if upcoming := next(
        (d for d in context.registry.deadlines(context, faults) if d.due > context.now), None
    ):
        yield to_operators("overview.next", at=upcoming.due, what=upcoming.name)
    for error in faults:
        logged(error, source := trace_without_values(error), "현황")
        yield to_operators("holdup.unlisted", reference=reference(source))
    health = context.records.get(HEALTH, ONLY)
    yield to_operators("overview.posting", health=health, queued=len(context.tx.outbox.unsent()))
    rows = stuck(context)
    listed = [(row.seq, [to["handle"] for to in row.recipients], row.problem) for row in rows[-_LISTED:]]
    yield to_operators("overview.stuck", count=len(rows), posts=listed)


SPECS = (operator_command("현황", lambda request, _: request.whisper(*overview(request.context))),)
