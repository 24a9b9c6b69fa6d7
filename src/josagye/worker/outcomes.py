"""What becomes of a post after an attempt to send it, or to find it."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime, timedelta

from josagye.events import to_operators
from josagye.messages import Receipt, narrator_key
from josagye.platforms.base import (
    NarratorRefused,
    ParentGone,
    RateLimited,
    Rejected,
    Unauthorized,
    Unavailable,
    Unsure,
)
from josagye.referee.charging import alert_at_cost_of
from josagye.referee.context import Context
from josagye.referee.faults import NOT_ITS_FAULT, report_error
from josagye.referee.records import HEALTH, ONLY
from josagye.store.outbox import Priority, Status
from josagye.store.tables import OutboxRow
from josagye.worker.parents import surviving_parent
from josagye.worker.trouble import describe

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 8
_LONGEST_WAIT = timedelta(minutes=5)
_SHORTEST_REST = timedelta(seconds=1)  # a limit whose end is already past must not make us spin
_LONGEST_DOUBT = timedelta(minutes=10)
_RETRY = timedelta(seconds=3)


@dataclass(frozen=True)
class Rest:
    """Leave a lane, or a rate limit's scope, alone for a while."""

    name: str
    until: datetime


def limit_name(row: OutboxRow, scope: str) -> str:
    """Each account has rate limits of its own."""
    return f"limit:{scope}:{narrator_key(row.narrator or '')}"


def after_send(row: OutboxRow, settle: timedelta, outcome: Future[Receipt], context: Context) -> Rest | None:
    """`row` is as it stood before the attempt."""
    outbox, error = context.tx.outbox, outcome.exception()
    if error is None:
        _delivered(context, row, outcome.result())
    elif isinstance(error, Unavailable | Unauthorized):
        outbox.update(row, status=Status.QUEUED, attempts=row.attempts, problem=str(error))
        if isinstance(error, RateLimited):
            return _rest(context, limit_name(row, error.scope), error)
        return _rest(context, row.lane, error)
    elif isinstance(error, NarratorRefused):
        outbox.update(row, status=Status.QUEUED, attempts=row.attempts, narrator=None)
        log.warning("%s 계정으로 올리지 못해 봇이 대신 올립니다: %s", row.narrator, error)
        context.mail.deliver([to_operators("delivery.narrator", narrator=row.narrator, problem=str(error))])
    elif isinstance(error, ParentGone) and row.reply_to:
        # Further up its game's thread, else on its own; never before a wider audience.
        parent = surviving_parent(outbox, row, error.cut_off)
        thread = row.game if row.lane == row.game else row.thread
        outbox.update(row, status=Status.QUEUED, attempts=row.attempts, reply_to=parent, thread=thread)
    elif isinstance(error, ParentGone | Rejected):
        give_up(context, row, Status.FAILED, str(error))
    else:
        wait = min(settle * 2**row.attempts, max(settle, _LONGEST_WAIT))
        outbox.update(row, next_try=context.now + wait, problem=describe(error))
    return None


def after_look(
    row: OutboxRow, started: datetime, outcome: Future[Sequence[Receipt]], context: Context
) -> Rest | None:
    error = outcome.exception()
    if isinstance(error, Unavailable | Unsure | Unauthorized) and not _only_looking_fails(
        context, row, error
    ):
        context.tx.outbox.update(row, problem=str(error))
        return _rest(context, row.lane, error)
    if error:
        give_up(context, row, Status.HELD, describe(error))
    # A post with the same words may be the answer to something else.
    elif found := [receipt for receipt in outcome.result() if not context.tx.outbox.by_post(receipt.id)]:
        _delivered(context, row, found[0])
    elif row.next_try and started < row.next_try:
        return Rest(row.lane, row.next_try)
    elif row.attempts >= MOST_ATTEMPTS:
        give_up(context, row, Status.HELD, row.problem or "")
    else:
        context.tx.outbox.update(row, status=Status.QUEUED)
    return None


def give_up(context: Context, row: OutboxRow, status: Status, problem: str) -> None:
    context.tx.outbox.update(row, status=Status.DROPPED if row.courtesy else status, problem=problem)
    context.tx.outbox.update(row, expires_at=None)  # an operator who has it sent again means it
    if not row.courtesy:
        log.warning("%s번 글을 보내지 못했습니다: %s", row.seq, problem)
    if _worth_an_alert(context, row):
        handles = [recipient["handle"] for recipient in row.recipients]
        alert = to_operators(f"delivery.{status}", number=row.seq, handles=handles, problem=problem)
        alert_at_cost_of(context, row.asker, alert)


def _only_looking_fails(context: Context, row: OutboxRow, error: BaseException) -> bool:
    """Again and for long, while the server answers reads: the operators can see what we cannot."""
    health = context.records.get(HEALTH, ONLY)
    if isinstance(error, RateLimited | Unauthorized) or health is None or health.problem:
        return False
    return row.problem == str(error) and context.now - (row.tried_at or context.now) >= _LONGEST_DOUBT


def _rest(context: Context, name: str, error: BaseException) -> Rest:
    if isinstance(error, RateLimited):
        return Rest(name, max(error.until, context.now + _SHORTEST_REST))
    return Rest(name, context.now + _RETRY)


def _delivered(context: Context, row: OutboxRow, receipt: Receipt) -> None:
    posted = {"post_id": receipt.id, "url": receipt.url, "posted_at": receipt.at}
    context.tx.outbox.update(row, status=Status.SENT, problem=None, **posted)
    mark = context.records.mark()
    try:
        context.registry.posted(context, row.cue, receipt)
    except NOT_ITS_FAULT:
        raise
    except Exception as error:  # the receipt must be kept, whatever became of what waited for it
        context.records.rewind(mark)
        report_error(context, error, row.key, f"{row.seq}번 글")
    if receipt.unreached and row.visibility == "direct" and _worth_an_alert(context, row):
        alert_at_cost_of(context, row.asker, to_operators("delivery.unreached", handles=receipt.unreached))


def _worth_an_alert(context: Context, row: OutboxRow) -> bool:
    # An alert that could not be delivered must not bring about another.
    operators = {*context.settings.operators, *(account.handle for account in context.people.operators)}
    to_operator = row.visibility == "direct" and row.recipients[0]["handle"] in operators
    return not (row.courtesy or to_operator or row.priority == Priority.CASUAL)
