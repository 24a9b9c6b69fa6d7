"""Favouriting players' posts. It is only a nod: harmless to repeat, and given up without a word."""

from concurrent.futures import Future
from datetime import timedelta

from josagye.platforms.base import Platform, RateLimited, Unavailable
from josagye.referee.context import Context
from josagye.store.outbox import Status
from josagye.store.tables import OutboxRow
from josagye.worker.outcomes import Rest

_RETRY = timedelta(seconds=30)


def next_favourite(context: Context, unsent: list[OutboxRow], platform: Platform) -> OutboxRow | None:
    """Drops those that are too late, or that the platform has no way to give."""
    for row in unsent:
        if platform.can_favourite and not (row.expires_at and row.expires_at <= context.now):
            return row
        context.tx.outbox.update(row, status=Status.DROPPED)
    return None


def after_favourite(row: OutboxRow, outcome: Future[None], context: Context) -> Rest | None:
    error = outcome.exception()
    if isinstance(error, Unavailable):
        soonest = context.now + _RETRY
        return Rest(row.lane, max(error.until, soonest) if isinstance(error, RateLimited) else soonest)
    context.tx.outbox.update(row, status=Status.DROPPED if error else Status.SENT)
    return None
