"""Sending the outbox: each lane in order, lanes side by side, and no post twice.

An attempt is stored before it is made. After one whose outcome is unknown, a crash included, the post is
looked for on the platform, and sent again only if it is still absent once the attempt has had time to land.
"""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import partial

from josagye.games.core import to_operators
from josagye.messages import Outgoing, Receipt
from josagye.platforms.base import ParentGone, Platform, RateLimited, Rejected, Unavailable
from josagye.referee.desk import Desk
from josagye.referee.mail import CASUAL
from josagye.referee.referee import Referee
from josagye.store.outbox import Priority, Status
from josagye.store.tables import OutboxRow
from josagye.worker.budget import CASUAL_BACKLOG, Budget
from josagye.worker.drafts import fix_for_sending, outgoing, with_picture
from josagye.worker.errands import Errands
from josagye.worker.trouble import describe

log = logging.getLogger(__name__)

LANES_AT_ONCE = 12
MOST_ATTEMPTS = 8
_LONGEST_WAIT = timedelta(minutes=5)


class Sender:
    def __init__(self, referee: Referee, platform: Platform, errands: Errands) -> None:
        self._referee = referee
        self._platform = platform
        self._errands = errands
        self._budget = Budget(platform)
        self._settle = timedelta(seconds=platform.settle_seconds)
        self._busy: set[str] = set()  # lanes with a request under way
        self._resting: dict[str, datetime] = {}  # until when a lane, or a rate limit's scope, is left alone

    def dispatch(self, now: datetime) -> None:
        """Start on the first post of every lane that may go."""
        self._resting = {name: until for name, until in self._resting.items() if until > now}
        errands: dict[str, Callable[[], None]] = {}
        with self._referee.desk(now) as desk:
            for row in self._heads(desk):
                if len(self._busy) + len(errands) >= LANES_AT_ONCE:
                    break
                if row.status == Status.SENDING:
                    errands[row.lane] = partial(self._look_for, row, outgoing(desk, row), now)
                elif self._may_send(desk, row, len(errands)):
                    errands[row.lane] = self._begin_attempt(desk, row)
        for lane, start in errands.items():
            self._busy.add(lane)
            start()

    def _heads(self, desk: Desk) -> list[OutboxRow]:
        lanes: dict[str, list[OutboxRow]] = {}
        for row in desk.tx.outbox.unsent():
            lanes.setdefault(row.lane, []).append(row)
        for lane, rows in lanes.items():
            for row in rows[1:-CASUAL_BACKLOG] if lane.startswith(CASUAL) else ():
                desk.tx.outbox.update(row, status=Status.DROPPED)
        free = (
            rows[0] for lane, rows in lanes.items() if lane not in self._busy and lane not in self._resting
        )
        return sorted(free, key=lambda row: row.priority)

    def _may_send(self, desk: Desk, row: OutboxRow, starting: int) -> bool:
        limited = self._resting.keys() & {"all", "direct" if row.visibility == "direct" else "public"}
        return not limited and self._budget.allows(desk, row, len(self._busy) + starting)

    def _begin_attempt(self, desk: Desk, row: OutboxRow) -> Callable[[], None]:
        if row.tried_at is None:
            self._budget.spend(row, desk.now)
            row = fix_for_sending(desk, row, self._platform)
        post = outgoing(desk, row)
        attempt = {"attempts": row.attempts + 1, "tried_at": row.tried_at or desk.now}
        desk.tx.outbox.update(row, status=Status.SENDING, next_try=desk.now + self._settle, **attempt)
        return partial(
            self._errands.start,
            lambda: self._platform.send(with_picture(post, row)),
            partial(self._after_send, row),
        )

    def _after_send(self, row: OutboxRow, outcome: Future[Receipt]) -> None:
        self._busy.discard(row.lane)
        error = outcome.exception()
        with self._referee.desk(self._platform.now()) as desk:
            if error is None:
                _delivered(desk, row, outcome.result())
            elif isinstance(error, Unavailable | ParentGone | Rejected):
                self._not_posted(desk, row, error)
            else:
                wait = min(self._settle * 2**row.attempts, _LONGEST_WAIT)
                desk.tx.outbox.update(row, next_try=desk.now + wait, problem=describe(error))

    def _not_posted(self, desk: Desk, row: OutboxRow, error: BaseException) -> None:
        outbox = desk.tx.outbox
        if isinstance(error, Unavailable):
            outbox.update(row, status=Status.QUEUED, attempts=row.attempts, problem=str(error))
            if isinstance(error, RateLimited):
                self._resting[error.scope] = error.until
            else:
                self._resting[row.lane] = desk.now + self._settle
        elif isinstance(error, ParentGone) and row.reply_to:
            # Further up its game's thread, else on its own; never before a wider audience.
            tip = outbox.tip(row.lane) if row.attempts == 0 else None
            parent = tip.post_id if tip and tip.post_id != row.reply_to else None
            thread = row.game if row.lane == row.game else row.thread
            outbox.update(row, status=Status.QUEUED, reply_to=parent, thread=thread)
        else:
            _give_up(desk, row, Status.FAILED, str(error))

    def _look_for(self, row: OutboxRow, post: Outgoing, now: datetime) -> None:
        find = partial(self._platform.find, post, row.tried_at or row.created_at)
        self._errands.start(find, partial(self._after_look, row, now))

    def _after_look(self, row: OutboxRow, started: datetime, outcome: Future[Sequence[Receipt]]) -> None:
        self._busy.discard(row.lane)
        with self._referee.desk(self._platform.now()) as desk:
            if error := outcome.exception():
                problem = describe(error)
                if isinstance(error, Unavailable):
                    self._resting[row.lane] = (
                        error.until if isinstance(error, RateLimited) else desk.now + self._settle
                    )
                else:
                    _give_up(desk, row, Status.HELD, problem)
            # A post with the same words may be the answer to something else.
            elif found := [receipt for receipt in outcome.result() if not desk.tx.outbox.by_post(receipt.id)]:
                _delivered(desk, row, found[0])
            elif row.next_try and started < row.next_try:
                self._resting[row.lane] = row.next_try
            elif row.attempts >= MOST_ATTEMPTS:
                _give_up(desk, row, Status.HELD, row.problem or "")
            else:
                desk.tx.outbox.update(row, status=Status.QUEUED)


def _delivered(desk: Desk, row: OutboxRow, receipt: Receipt) -> None:
    posted = {"post_id": receipt.id, "url": receipt.url, "posted_at": receipt.at}
    desk.tx.outbox.update(row, status=Status.SENT, problem=None, **posted)
    desk.book.posted(desk, row.cue, receipt)
    if receipt.unreached and row.visibility == "direct" and _worth_an_alert(desk, row):
        desk.mail.deliver([to_operators("delivery.unreached", handles=receipt.unreached)])


def _give_up(desk: Desk, row: OutboxRow, status: Status, problem: str) -> None:
    desk.tx.outbox.update(row, status=Status.DROPPED if row.courtesy else status, problem=problem)
    if not row.courtesy:
        log.warning("%s번 글을 보내지 못했습니다: %s", row.seq, problem)
    if _worth_an_alert(desk, row):
        handles = [recipient["handle"] for recipient in row.recipients]
        desk.mail.deliver(
            [to_operators(f"delivery.{status}", number=row.seq, handles=handles, problem=problem)]
        )


def _worth_an_alert(desk: Desk, row: OutboxRow) -> bool:
    # An alert that could not be delivered must not bring about another.
    operators = {*desk.settings.operators, *(account.handle for account in desk.people.operators)}
    to_operator = row.visibility == "direct" and row.recipients[0]["handle"] in operators
    return not (row.courtesy or to_operator or row.priority == Priority.CASUAL)
