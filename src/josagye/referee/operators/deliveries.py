"""Deciding about posts that could not be sent, or may not have been."""

import re
from typing import Any

from josagye.chat.commands import Command
from josagye.events import Refusal, public
from josagye.messages import Receipt
from josagye.referee.commitments import fingerprint_is_lost, lost_secrets
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner, find_runner
from josagye.referee.request import Request, operator_command
from josagye.store.outbox import Status
from josagye.store.tables import OutboxRow
from josagye.text import bare, links_in

# As Mastodon, GoToSocial, X and the rehearsal write it. A profile's address does not match.
_POST_ADDRESS = re.compile(r"/(?:@[^/]+|status|statuses|posts)/(?P<id>[A-Za-z]?\d\w*)(?=$|[/?#])")


def stuck(context: Context) -> list[OutboxRow]:
    return [*context.tx.outbox.with_status(Status.HELD), *context.tx.outbox.with_status(Status.FAILED)]


def _chosen(request: Request, command: Command) -> list[OutboxRow]:
    wanted = bare(command.args[0]).strip("#번")
    rows = [row for row in stuck(request.context) if wanted in ("전부", str(row.seq))]
    if not rows:
        raise Refusal("delivery.not_stuck")
    request.noteworthy = True
    return rows


def _resend(request: Request, command: Command) -> None:
    context, rows = request.context, _chosen(request, command)
    overtaken = [row for row in rows if _is_overtaken(context, row)]
    if current := [row for row in rows if row not in overtaken]:
        for row in current:
            context.tx.outbox.update(row, status=Status.QUEUED, attempts=0, next_try=None, problem=None)
        request.say("delivery.requeued", count=len(current))
    if overtaken:
        _drop(context, overtaken)
        request.say("delivery.overtaken", count=len(overtaken))


def _is_overtaken(context: Context, row: OutboxRow) -> bool:
    """Whether its game's thread has moved on. It may tell of a move or a skill since taken back."""
    if row.game is None or row.lane != row.game:
        return False
    thread = [post for post in context.tx.outbox.of_game(row.game) if post.lane == row.lane]
    cues = {None, *(part.cue for part in thread if _whole(part) == _whole(row))}
    return any(post.post_id and post.cue not in cues for post in thread if _whole(post) > _whole(row))


def _whole(row: OutboxRow) -> int:
    """The number that the parts of a split post share."""
    return row.part_of or row.seq or 0


def _give_up(request: Request, command: Command) -> None:
    rows = _chosen(request, command)
    _drop(request.context, rows)
    request.say("delivery.dropped", count=len(rows))


def _drop(context: Context, rows: list[OutboxRow]) -> None:
    for row in rows:
        context.tx.outbox.update(row, status=Status.DROPPED)
        context.registry.posted(context, row.cue, Receipt("", context.now))  # whatever waited for it goes on
    for game_id in dict.fromkeys(row.lane for row in rows if row.lane == row.game):
        if not context.registry.has_game(game_id):
            raise Refusal("switched_off.post", game=game_id)
        _repeat_commitment(find_runner(context, game_id))


def _repeat_commitment(runner: GameRunner[Any, Any]) -> None:
    """A game can do without any post, but not without its fingerprint or its secret."""
    secrets, fingerprint_lost = (
        lost_secrets(runner.context, runner.id),
        fingerprint_is_lost(runner.context, runner.id),
    )
    if secrets or fingerprint_lost:
        outcome = runner.game_type.outcome(runner.state) if runner.game.ended else ()
        runner.publish([public("delivery.seal_again"), *outcome, *secrets], new_cue=fingerprint_lost)


def _confirm(request: Request, command: Command) -> None:
    """An operator has seen the post on the bot's account. Replies to it count from here on."""
    context, (number, *_) = request.context, command.args[0].split() or [""]
    given_up = context.tx.outbox.with_status(Status.DROPPED)
    row = next(
        (row for row in (*stuck(context), *given_up) if str(row.seq) == bare(number).strip("#번")), None
    )
    if row is None:
        raise Refusal("delivery.not_stuck")
    url = next(iter(links_in(command.rest(0)) or links_in(request.post.text)), "")
    if (match := _POST_ADDRESS.search(url)) is None:
        raise Refusal("delivery.needs_address", number=row.seq)
    if context.tx.outbox.by_post(match["id"]) or context.tx.inbox.get(match["id"]):
        raise Refusal("delivery.other_post", number=row.seq)
    receipt = Receipt(match["id"], row.tried_at or context.now, url[: match.end()])
    posted = {"post_id": receipt.id, "url": receipt.url, "posted_at": receipt.at}
    context.tx.outbox.update(row, status=Status.SENT, problem=None, **posted)
    if row.status != Status.DROPPED:
        context.registry.posted(context, row.cue, receipt)
    request.noteworthy = True
    request.say("delivery.confirmed", number=row.seq)


SPECS = (
    operator_command("재전송", _resend, "[재전송/전부]", "[재전송/31]", arguments=1),
    operator_command("전송확인", _confirm, "[전송확인/31/https://example.org/@bot/1234]", arguments=1),
    operator_command("전송포기", _give_up, "[전송포기/31]", arguments=1),
)
