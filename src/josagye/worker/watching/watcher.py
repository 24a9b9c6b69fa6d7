"""The watcher's turn: sending for one read or write at a time, and taking in what came of it."""

import hashlib
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from functools import partial
from math import inf

from josagye.community.watching.feature import tell
from josagye.community.watching.records import Refresh, Watch, update_watch, watch_of
from josagye.errors import UserError
from josagye.events import private
from josagye.platforms.base import Platform
from josagye.referee.configuration import edition_of
from josagye.referee.context import Context
from josagye.referee.faults import contained
from josagye.referee.game_runner import all_running
from josagye.referee.referee import Referee
from josagye.referee.workbooks import CONTENTS, version_in_force
from josagye.settings import Environment
from josagye.workbook.google.client import Google
from josagye.workbook.google.links import is_link, parse_link
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.watching.child_process import call_in_child
from josagye.worker.watching.old_versions import OldVersions
from josagye.worker.watching.outcomes import settle, take
from josagye.worker.watching.own_tabs import OwnTabs, Table
from josagye.worker.watching.pacing import SECONDS_A_WRITE, Allowance, Routine
from josagye.worker.watching.reading import Bad, Look, Seen, SourceReader

_FIRST_READ_SECONDS = 90  # the longest that a new bot's commands wait for it
_RECHECK_SECONDS = 600  # for a version whose pictures could not be had
_WRITE_SECONDS = 90
_SLOW = timedelta(seconds=10)  # after which a [새로고침] is told that it has been heard


class Watcher:
    def __init__(
        self,
        referee: Referee,
        platform: Platform,
        calls: PlatformCalls,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`calls` are its own, so that a read takes no thread that has a connection to the platform."""
        settings = referee.settings.workbook
        self._referee = referee
        self._platform = platform
        self._calls = calls
        self._clock = clock
        self._google = Google(Environment())
        self._reader = SourceReader(referee.configuration, self._google)
        self._sheet = next(filter(is_link, settings.sources), "")  # the one that gets the bot's tabs
        self._tabs = OwnTabs()
        self._reading = Routine("reading", settings.poll_seconds)
        self._writing = Routine("writing", max(settings.poll_seconds, SECONDS_A_WRITE))
        self._allowance = Allowance()
        self._recheck_at = -inf  # of a refused version; at a start too, as the settings may have changed
        self._told_slow: Refresh | None = None
        self._old_versions = OldVersions(referee.configuration)
        self._written_at_entry: int | None = None  # the journal's, when the tabs were last found right
        with referee.context(platform.now(), write=False) as context:
            is_in_use = context.workbook or context.people.roster or any(all_running(context))
            is_new = not is_in_use and watch_of(context) == Watch()
        self._commands_wait_until = clock() + (_FIRST_READ_SECONDS if is_new else 0)

    @property
    def awaits_first_read(self) -> bool:
        """Until then a new bot would take `[구매/사과]` for prose, and never answer it."""
        return self._clock() < self._commands_wait_until

    def take_in(self) -> None:
        self._calls.collect()

    def turn(self) -> None:
        faults: list[Exception] = []
        with self._referee.context(self._platform.now(), write=False) as context:
            watch = watch_of(context)
            row = watch.entered and context.tx.inbox.get(watch.entered.post_id)
            if not (self._calls.under_way or watch.entered):
                self._start_what_is_due(context, watch, faults)
        for fault in faults:
            with self._referee.context(self._platform.now()) as context:
                self._writing.failed(context, self._clock(), fault)
        if watch.entered and row and row.handled:
            with self._referee.context(self._platform.now()) as context:
                settle(context, watch.entered)
        if watch.refreshes and watch.refreshes[-1] != self._told_slow:
            self._say_if_slow(watch.refreshes)

    def _start_what_is_due(self, context: Context, watch: Watch, faults: list[Exception]) -> None:
        now = self._clock()
        can_write = self._sheet and self._google.has_account and context.workbook and not watch.reading
        if can_write and watch.read_at and not watch.refreshes and self._writing.due <= now:
            self._write(context, watch, faults)
        is_due = watch.refreshes or self._reading.due <= now
        if is_due and not self._calls.under_way and self._allowance.allows(now, bool(watch.refreshes)):
            self._read(context, watch)

    def _read(self, context: Context, watch: Watch) -> None:
        book, askers = context.workbook, watch.refreshes
        if self._sheet and (askers or watch.reading):  # the cure may have been a new key in .env
            with suppress(UserError):
                self._google.take_key(Environment())
        forced = any(each.forced for each in askers)
        refused = "" if askers or self._recheck_at <= self._clock() else watch.refused
        settled = frozenset(() if forced else (watch.taken, book.digest if book else "", refused))
        at_once = bool(askers) or not (book or watch.taken or watch.refused)
        cells = None
        if (version := version_in_force(context.records)) and (at_once or self._reader.may_examine(settled)):
            cells = context.records.need(CONTENTS, version.digest).snapshot
        today = context.now.astimezone(context.settings.zone).date()
        look = Look(
            today, edition_of(context), cells, settled, at_once, forced, self._old_versions.drop(context)
        )
        self._allowance.spend(self._clock(), self._reader.requests)
        self._calls.start(partial(self._reader.look, look), partial(self._has_read, askers))

    def _has_read(self, askers: tuple[Refresh, ...], outcome: Future[Seen]) -> None:
        self._commands_wait_until = now = self._clock()
        with self._referee.context(self._platform.now()) as context:
            update_watch(context, refreshes=watch_of(context).refreshes[len(askers) :])
            if error := outcome.exception():
                self._reading.failed(context, now, error, askers)
                return
            self._reading.worked(context, now)
            take(self._referee, context, seen := outcome.result(), askers)
            if type(seen) is not Seen:
                self._old_versions.have_grown()
                self._recheck_at = now + (
                    _RECHECK_SECONDS if isinstance(seen, Bad) and seen.may_pass else inf
                )
            if askers:  # staff may have spoilt the bot's tabs, or have just allowed it to write
                update_watch(context, written="")
                self._written_at_entry = None
                self._writing.due = min(self._writing.due, now + SECONDS_A_WRITE)

    def _write(self, context: Context, watch: Watch, faults: list[Exception]) -> None:
        self._writing.due = self._clock() + self._writing.seconds
        if (entry := context.tx.journal.latest_number()) == self._written_at_entry:
            return
        tables = list(contained(lambda: self._tabs.rows(context), faults))
        digest = hashlib.sha256(ascii((self._sheet, tables)).encode()).hexdigest()
        if digest == watch.written:
            self._written_at_entry = entry
        elif not faults:
            self._calls.start(partial(self._send, *tables), partial(self._has_written, entry, digest))

    def _send(self, status: Table, log: Table) -> None:
        call_in_child(
            partial(self._google.write_own_tabs, parse_link(self._sheet), status, log), _WRITE_SECONDS
        )

    def _has_written(self, entry: int, digest: str, outcome: Future[None]) -> None:
        with self._referee.context(self._platform.now()) as context:
            if error := outcome.exception():
                self._writing.failed(context, self._clock(), error)
                self._written_at_entry, digest = None, ""  # Google may have taken it all the same
            else:
                self._writing.worked(context, self._clock())
                self._written_at_entry = entry
            update_watch(context, written=digest)

    def _say_if_slow(self, refreshes: tuple[Refresh, ...]) -> None:
        if (now := self._platform.now()) - refreshes[-1].at >= _SLOW:
            with self._referee.context(now) as context:
                tell(context, [private("watch.slow")], [each for each in refreshes if each.asker])
            self._told_slow = refreshes[-1]
