"""When to read or write next, and when trouble is worth a DM."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from josagye.community.watching.feature import tell
from josagye.community.watching.records import Refresh, Trouble, update_watch, watch_of
from josagye.errors import UserError
from josagye.events import private
from josagye.referee.context import Context
from josagye.workbook.google.errors import NeedsMending, Passing, SheetError
from josagye.worker.trouble import describe

log = logging.getLogger(__name__)

# Google allows 60 reads a minute. Looks take 40, operators who will not wait 8 more, and each write one.
_SECONDS_A_REQUEST = 1.5
_SECONDS_AHEAD = 12.0
SECONDS_A_WRITE = 10.0
_FAILURES_TO_TELL = 3  # fewer are a hiccup, or a file caught while it was being saved
_PHRASES = {
    "reading": ("watch.unreadable", "watch.readable"),
    "writing": ("watch.unwritable", "watch.writable"),
}


class Allowance:
    """Spreads requests over time. Times are monotonic seconds."""

    def __init__(self) -> None:
        self._spent_until = float("-inf")

    def allows(self, now: float, urgent: bool = False) -> bool:
        return self._spent_until <= now + (_SECONDS_AHEAD if urgent else 0)

    def spend(self, now: float, requests: int) -> None:
        self._spent_until = max(self._spent_until, now) + requests * _SECONDS_A_REQUEST


@dataclass
class Routine:
    """Reading, or writing, over and over."""

    name: Literal["reading", "writing"]  # its field of `Watch`
    seconds: float
    due: float = float("-inf")
    failures: int = 0

    def worked(self, context: Context, now: float) -> None:
        self.failures, self.due = 0, now + self.seconds
        if trouble := self._trouble(context):
            update_watch(context, **{self.name: None})
            tell(context, [private(_PHRASES[self.name][1])], (), news=bool(trouble.told))

    def failed(
        self, context: Context, now: float, error: BaseException, askers: Sequence[Refresh] = ()
    ) -> None:
        self.failures += 1
        backoff = error.wait(self.failures) if isinstance(error, SheetError) else 0
        self.due = now + max(self.seconds, backoff)
        message = str(error) if isinstance(error, UserError) else describe(error)
        # An outage shows itself in many ways, and is still one outage.
        kind = Passing.__name__ if isinstance(error, Passing) else message
        told = trouble.told if (trouble := self._trouble(context)) else ()
        urgent = isinstance(error, NeedsMending) or context.workbook is None or bool(askers)
        if news := kind not in told and (urgent or self.failures >= _FAILURES_TO_TELL):
            told = (*told, kind)
            log.warning("운영 시트: %s", message)
        update_watch(context, **{self.name: Trouble(message, told)})
        advice = [private("watch.once_mended")] if isinstance(error, NeedsMending) else []
        tell(context, [private(_PHRASES[self.name][0], why=message), *advice], askers, news)

    def _trouble(self, context: Context) -> Trouble | None:
        watch = watch_of(context)
        return watch.reading if self.name == "reading" else watch.writing
