"""Sending the outbox: each lane in order, lanes side by side, and no post twice.

An attempt is on disk before it is made. After one whose outcome is unknown, a crash included, the post is
looked for on the platform, and sent again only if it is still absent once the attempt has had time to land.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from josagye.messages import narrator_key
from josagye.platforms.base import Platform, Unauthorized
from josagye.referee.context import AT_ONCE, Context
from josagye.referee.faults import NOT_ITS_FAULT
from josagye.referee.referee import Referee
from josagye.referee.registry import registry_of
from josagye.store.outbox import Status
from josagye.store.tables import OutboxRow
from josagye.worker.budget import Budget
from josagye.worker.drafts import (
    fix_for_sending,
    outgoing,
    with_drawn_picture,
    with_stored_picture,
    with_usable_account,
)
from josagye.worker.favourites import after_favourite, next_favourite
from josagye.worker.lanes import next_in_each_lane
from josagye.worker.outcomes import Rest, after_look, after_send, give_up, limit_name
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.trouble import describe

LANES_AT_ONCE = 20
_LONGEST_SLEEP = timedelta(minutes=1)  # what expires is dropped at least this often
_REQUEST_TIMEOUT = timedelta(seconds=15)


@dataclass(frozen=True)
class _Trip:
    """One request on behalf of a post, and what to store once it is over."""

    row: OutboxRow
    request: Callable[[], Any]
    record: Callable[[Future[Any], Context], Rest | None]


class Sender:
    def __init__(self, referee: Referee, platform: Platform, platform_calls: PlatformCalls) -> None:
        self._referee = referee
        self._platform = platform
        self._platform_calls = platform_calls
        self._budgets = {"": Budget(platform)}  # the bot's, and each narrator's
        self._settle = timedelta(seconds=platform.settle_seconds)
        self._busy: dict[str, OutboxRow] = {}  # by lane: a request is under way, or its outcome not stored
        self._returned: list[tuple[_Trip, Future[Any]]] = []
        self._resting: dict[str, datetime] = {}  # until when a lane, or a rate limit's scope, is left alone
        # The queue is read again only when something has been added to it, or a wait has ended.
        self._last_seen: object = None
        self._asleep_until = AT_ONCE

    def record(self, now: datetime) -> None:
        """Store the outcomes that are in. If that fails they are kept, and a receipt is not lost."""
        if not self._returned:
            return
        with self._referee.context(now, sync=False) as context:
            for trip, outcome in self._returned:
                with _costing_only(context, trip.row, Status.HELD):
                    if rest := trip.record(outcome, context):
                        self._resting[rest.name] = rest.until
        returned, self._returned = self._returned, []
        self._asleep_until = AT_ONCE
        for trip, _ in returned:
            del self._busy[trip.row.lane]
        for _, outcome in returned:
            if isinstance(error := outcome.exception(), Unauthorized):
                raise error

    def dispatch(self, now: datetime) -> bool:
        """Start on the first post of every lane that may go. Returns whether that brought about alerts."""
        with self._referee.context(now) as context:
            seen = (context.tx.outbox.additions.count, [budget.quota for budget in self._budgets.values()])
            if seen == self._last_seen and now < self._asleep_until:
                return False
            trips, wake_at = self._choose(context)
            alerted = bool(context.mail.merged())
        self._last_seen, self._asleep_until = seen, wake_at
        for trip in trips:
            self._busy[trip.row.lane] = trip.row
            self._platform_calls.start(trip.request, partial(self._return, trip))
        return alerted

    def set_back(self, context: Context, step: timedelta) -> None:
        """The platform's clock went back by `step`, and no wait must grow by it."""
        self._resting = {name: until - step for name, until in self._resting.items()}
        self._asleep_until = AT_ONCE
        for budget in self._budgets.values():
            budget.set_back()
        for row in context.tx.outbox.with_status(Status.SENDING):
            # Looking for a post from too early on does no harm, and from too late would post it twice.
            tried_at = row.tried_at and row.tried_at - step
            next_try = row.next_try and min(row.next_try, context.now + self._settle + _REQUEST_TIMEOUT)
            context.tx.outbox.update(row, tried_at=tried_at, next_try=next_try)

    def _return(self, trip: _Trip, outcome: Future[Any]) -> None:
        self._returned.append((trip, outcome))

    def _choose(self, context: Context) -> tuple[list[_Trip], datetime]:
        """The requests to make, and the soonest that a post left waiting could go."""
        self._resting = {name: until for name, until in self._resting.items() if until > context.now}
        trips: list[_Trip] = []
        waits = [context.now + _LONGEST_SLEEP, *self._resting.values()]
        posts, favourites = context.tx.outbox.unsent_and_favourites()
        for row in next_in_each_lane(context.tx.outbox, posts, context.now):
            under_way = [*self._busy.values(), *(trip.row for trip in trips)]
            if len(under_way) >= LANES_AT_ONCE:
                break
            if not self._is_free(row):
                continue
            if row.status == Status.SENDING:
                with _costing_only(context, row, Status.HELD):
                    trips.append(self._look_for(context, row))
                continue
            with _costing_only(context, row, Status.FAILED):
                post = with_usable_account(context, row, self._platform)
                if self._is_limited(post):
                    continue
                budget = self._budget_of(post)
                spending = sum(not one.favourite and self._budget_of(one) is budget for one in under_way)
                if until := budget.holds_until(context, post, spending):
                    waits.append(until)
                else:
                    trips.append(self._attempt(context, post))
        return [*trips, *self._favourite(context, favourites)], min(waits)

    def _favourite(self, context: Context, unsent: list[OutboxRow]) -> Iterator[_Trip]:
        """One at a time, beside the posts."""
        row = next_favourite(context, unsent, self._platform)
        if row and row.favourite and self._is_free(row):
            yield _Trip(row, partial(self._platform.favourite, row.favourite), partial(after_favourite, row))

    def _budget_of(self, row: OutboxRow) -> Budget:
        key = narrator_key(row.narrator or "")
        if key not in self._budgets:
            self._budgets[key] = Budget(self._platform, row.narrator)
        return self._budgets[key]

    def _is_free(self, row: OutboxRow) -> bool:
        return row.lane not in self._busy and row.lane not in self._resting

    def _is_limited(self, row: OutboxRow) -> bool:
        scopes = ("all", "direct" if row.visibility == "direct" else "public")
        return any(limit_name(row, scope) in self._resting for scope in scopes)

    def _attempt(self, context: Context, row: OutboxRow) -> _Trip:
        if row.tried_at is None:
            self._budget_of(row).spend(row, context.now)
            row = fix_for_sending(context, row, self._platform)
        post = with_stored_picture(context, outgoing(context, row), row)
        features = registry_of(context).features
        attempt = {"attempts": row.attempts + 1, "tried_at": row.tried_at or context.now}
        # This stands only after a crash, when the server may be at the request for as long as we would wait.
        next_try = context.now + self._settle + min(3 * self._settle, _REQUEST_TIMEOUT)
        context.tx.outbox.update(row, status=Status.SENDING, next_try=next_try, **attempt)
        return _Trip(
            row,
            lambda: self._platform.send(with_drawn_picture(post, row, features)),
            partial(after_send, row, self._settle),
        )

    def _look_for(self, context: Context, row: OutboxRow) -> _Trip:
        find = partial(self._platform.find, outgoing(context, row), row.tried_at or row.created_at)
        return _Trip(row, find, partial(after_look, row, context.now))


@contextmanager
def _costing_only(context: Context, row: OutboxRow, status: Status) -> Iterator[None]:
    """A fault of ours with one post hands that post to the operators, and holds up no other."""
    try:
        yield
    except NOT_ITS_FAULT:
        raise
    except Exception as error:
        give_up(context, row, status, describe(error))
