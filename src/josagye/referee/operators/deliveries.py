"""Deciding about posts that could not be sent, or may not have been."""

from josagye.chat.commands import Command
from josagye.games.core import Refusal
from josagye.messages import Receipt
from josagye.referee.desk import Desk
from josagye.referee.request import Request, order
from josagye.store.outbox import Status
from josagye.store.tables import OutboxRow
from josagye.text import bare


def stuck(desk: Desk) -> list[OutboxRow]:
    return [*desk.tx.outbox.with_status(Status.HELD), *desk.tx.outbox.with_status(Status.FAILED)]


def _chosen(request: Request, command: Command) -> list[OutboxRow]:
    wanted = bare(command.args[0]).strip("#번")
    rows = [row for row in stuck(request.desk) if wanted in ("전부", str(row.seq))]
    if not rows:
        raise Refusal("delivery.not_stuck")
    request.noteworthy = True
    return rows


def _resend(request: Request, command: Command) -> None:
    rows = _chosen(request, command)
    for row in rows:
        request.desk.tx.outbox.update(row, status=Status.QUEUED, attempts=0, next_try=None, problem=None)
    request.say("delivery.requeued", count=len(rows))


def _give_up(request: Request, command: Command) -> None:
    desk, rows = request.desk, _chosen(request, command)
    for row in rows:
        desk.tx.outbox.update(row, status=Status.DROPPED)
        desk.book.posted(desk, row.cue, Receipt("", desk.now))  # whatever waited for it goes on
    request.say("delivery.dropped", count=len(rows))


SPECS = (
    order("재전송", _resend, "[재전송/전부]", "[재전송/31]", arguments=1),
    order("전송포기", _give_up, "[전송포기/31]", arguments=1),
)
