"""Taking posts and deadlines in the order of the platform's time, whichever was read first."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from josagye.messages import Incoming
from josagye.referee.context import AT_ONCE, Deadline
from josagye.referee.holdups import Lookout
from josagye.referee.independence import depends_on_nothing
from josagye.referee.referee import Referee
from josagye.referee.routing import Holds, Outcome
from josagye.store.inbox import LOCAL, Input

_RETRY_AFTER = timedelta(minutes=30)  # for a deadline that failed
_NEARLY_CURRENT = timedelta(minutes=1)  # further behind, the feeds may hold an order to stop
_POSTS_A_PASS = 25  # so that the first answers to a backlog go out while the rest is being judged


@dataclass
class Pass:
    progressed: bool = False
    left_some: bool = False  # posts are still in the inbox
    unplaced: list[Incoming] = field(default_factory=list)  # posts whose ancestors must be fetched
    next_due: datetime | None = None
    next_unread: datetime | None = None  # the first deadline that the feeds have not been read past


class Sequencer:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._failed: dict[tuple[str, str], datetime] = {}
        self._lookout = Lookout()
        self._waiting: dict[str, set[str]] = {}  # as in the last pass
        self.ancestors: dict[str, tuple[str, ...]] = {}  # as fetched, by post id

    def run(self, now: datetime, read_to: Mapping[str, datetime], awaits_workbook: bool = False) -> Pass:
        """Handle what can be handled, with each feed read as far as `read_to` says.

        While it `awaits_workbook`, a post that might need one stays in the inbox.
        """
        with self._referee.context(now, write=False) as context:
            waiting = context.tx.inbox.waiting()
            if awaits_workbook:
                waiting = iter([i for i in waiting if i.feed == LOCAL or depends_on_nothing(context, i.post)])
        result, holds, deadlines, handled = Pass(), Holds(read_to), self._referee.deadlines(now), 0
        for item in waiting:
            if handled == _POSTS_A_PASS:
                result.left_some = True
                break
            deadlines = self._fire(deadlines, min(item.post.at, now), now, holds, result)
            if (scopes := self._waiting.get(item.post.id)) and scopes <= holds.scopes:
                result.left_some = True
                holds.waiting[item.post.id] = scopes  # still behind an earlier post: no need to read it again
                continue
            outcome = self._referee.handle(self._placed(item), now, holds)
            if outcome is Outcome.HANDLED:
                self.ancestors.pop(item.post.id, None)
                result.progressed, deadlines, handled = True, self._referee.deadlines(now), handled + 1
                continue
            result.left_some = True
            if outcome is Outcome.NEEDS_ANCESTORS:
                result.unplaced.append(item.post)
        else:
            deadlines = self._fire(deadlines, now, now, holds, result)
        self._waiting = holds.waiting
        if self._lookout.is_due(now):
            with self._referee.context(now) as context:
                self._lookout.look(context)
        result.next_due = next((deadline.due for deadline in deadlines if deadline.due > now), None)
        horizon = min(read_to.values(), default=now)
        result.next_unread = next((deadline.due for deadline in deadlines if deadline.due > horizon), None)
        return result

    def _fire(
        self, deadlines: list[Deadline], until: datetime, now: datetime, holds: Holds, result: Pass
    ) -> list[Deadline]:
        """Fire what is due by `until` and may fire. Returns the deadlines that remain."""
        horizon = min(holds.read_to.values(), default=now)
        pending = deadlines
        while pending and pending[0].due <= until:
            deadline, *pending = pending
            key = (deadline.scope, deadline.name)
            if self._failed.get(key, AT_ONCE) > now:
                continue
            is_read = deadline.due <= horizon or (deadline.punctual and now - horizon <= _NEARLY_CURRENT)
            if deadline.due != AT_ONCE and (not is_read or deadline.scope in holds.scopes):
                if deadline.hard:
                    holds.scopes.add(deadline.scope)
                continue
            if not self._referee.fire(deadline, now):
                self._failed[key] = now + _RETRY_AFTER
            result.progressed = True
            pending = deadlines = self._referee.deadlines(now)
        return deadlines

    def _placed(self, item: Input) -> Input:
        if item.post.id not in self.ancestors:
            return item
        return replace(item, post=replace(item.post, ancestors=self.ancestors[item.post.id]))
