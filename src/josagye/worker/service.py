"""The worker as a process: waiting for the server and the lock, waking on time, and stopping cleanly."""

import logging
import signal
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

from apscheduler.schedulers.background import BackgroundScheduler

from josagye.dice.sources import Chance
from josagye.errors import UserError, trace_without_values
from josagye.messages import Incoming
from josagye.platforms.base import Platform, PlatformError, RateLimited
from josagye.referee.configuration import Configuration
from josagye.referee.records import HOME, ONLY, Home
from josagye.referee.referee import Referee
from josagye.referee.workbooks import version_in_force
from josagye.store.damage import CannotOpen, Unusable, emptied
from josagye.store.database import STORAGE_TROUBLE, LockLost, Store
from josagye.worker.platform_calls import ThreadedPlatformCalls, settle_future
from josagye.worker.worker import Worker

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5  # the terminal and the console write to the inbox and cannot wake us
_RETRY_SECONDS = 1
_LONGEST_RETRY_SECONDS = 30
_FAREWELL_SECONDS = 4  # for requests under way; any that take longer are looked for at the next start
_LAST_SECONDS = 5  # after a signal; a worker that is cut off then has lost nothing, as after any crash


class Service:
    def __init__(
        self,
        open_store: Callable[[], Store],
        configuration: Configuration,
        platform: Platform,
        chance: Chance,
        started: datetime,
    ) -> None:
        self._open_store = open_store
        self._configuration = configuration
        self._platform = platform
        self._chance = chance
        self._started = time.monotonic() - (datetime.now(UTC) - started).total_seconds()
        self._has_worked = False
        self._account = ""
        self._wake = Event()
        self._stopping = Event()

    def stop(self) -> None:
        """From any thread."""
        self._stopping.set()
        self._wake.set()

    def run_until_signalled(self) -> None:
        """For the main thread, which only waits: so no hung server or database can hold up the exit."""
        signals: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda caught, _: signals.append(caught))
        outcome: Future[None] = Future()
        Thread(target=settle_future, args=(outcome, self.run), daemon=True).start()
        while not (signals or outcome.done()):
            wait([outcome], timeout=0.2)
        self.stop()
        if wait([outcome], timeout=_LAST_SECONDS).done:
            outcome.result()

    def run(self) -> None:
        """Until `stop`. Raises UserError if the credentials or the database will not do."""
        store: Store | None = self._open_store()
        while store:
            with store, suppress(LockLost, *STORAGE_TROUBLE):
                store.examine()
                referee = Referee(store, self._configuration, self._chance)
                if not self._has_worked:
                    self._check_aliases(store)
                # In this order: while the server is down, the terminal can take the lock and act.
                if self._connect() and self._wait_for_lock(store):
                    self._run_as_writer(referee)
            store = self._reopen()

    def _check_aliases(self, store: Store) -> None:
        with store.transaction(write=False) as tx:
            self._configuration.refuse_misspelt_aliases(has_workbook=bool(version_in_force(tx.records)))

    def _reopen(self) -> Store | None:
        if not self._stopping.is_set():
            log.warning("데이터베이스 연결이 끊겨 다시 연결합니다.")
        told = ""
        while not self._stopping.wait(_RETRY_SECONDS):
            try:
                return self._open_store()
            except Unusable:
                raise
            except CannotOpen as error:
                if str(error) != told:
                    log.warning("%s", told := str(error))
        return None

    def _connect(self) -> bool:
        failures = 0
        while not (self._account or self._stopping.is_set()):
            try:
                self._account = self._platform.connect()
            except PlatformError as error:
                if not failures:
                    log.warning("서버에 연결하지 못해 계속 다시 시도합니다: %s", error)
                failures += 1
                until = error.until if isinstance(error, RateLimited) else self._platform.now()
                limited = (until - self._platform.now()).total_seconds()
                self._stopping.wait(max(limited, _pause_after(failures)))
        return not self._stopping.is_set()

    def _wait_for_lock(self, store: Store) -> bool:
        if not store.try_lock():
            log.info("다른 조사계가 이 데이터베이스를 쓰고 있습니다. 그쪽이 멈추면 이어받습니다.")
        while not store.try_lock():
            if self._stopping.wait(_TICK_SECONDS):
                return False
        return True

    def _run_as_writer(self, referee: Referee) -> None:
        with referee.store.transaction(write=False) as tx:
            if self._has_worked and tx.records.get(HOME, ONLY) is None:
                raise emptied()
        referee.store.watch_file()
        home = Home(self._account, self._platform.now() - timedelta(seconds=time.monotonic() - self._started))
        platform_calls, sheet_calls = (ThreadedPlatformCalls(self._wake.set) for _ in range(2))
        scheduler, finished = BackgroundScheduler(timezone=self._configuration.settings.zone), Event()
        scheduler.add_job(self._wake.set, "interval", seconds=_TICK_SECONDS, misfire_grace_time=None)
        scheduler.start()
        try:
            watcher = None
            if self._configuration.settings.workbook.sources:
                from josagye.worker.watching.watcher import Watcher

                watcher = Watcher(referee, self._platform, sheet_calls)
            worker = Worker(referee, self._platform, platform_calls, home, watcher)
            self._has_worked = True
            Thread(target=self._watch, args=(worker, finished), daemon=True).start()
            log.info("조사계가 일을 시작합니다: %s", self._account)
            self._work(worker)
            self._finish(worker, platform_calls)
        finally:
            finished.set()
            scheduler.shutdown(wait=False)
            platform_calls.close()
            sheet_calls.close()

    def _work(self, worker: Worker) -> None:
        failures = 0
        while not self._stopping.is_set():
            try:
                if not worker.turn():
                    self._sleep(worker.until_next_read)
                failures = 0
            except (UserError, LockLost):
                raise
            except Exception as error:
                if isinstance(error, STORAGE_TROUBLE):
                    log.error("데이터베이스에 쓰지 못해 다시 시도합니다: %s", _cause(error))
                else:
                    log.error("예상하지 못한 오류로 다시 시도합니다.\n%s", trace_without_values(error))
                failures += 1
                self._stopping.wait(_pause_after(failures))

    def _sleep(self, at_most: timedelta | None) -> None:
        """Never for long: the scheduler goes by the wall clock, which can be set back."""
        seconds = _RETRY_SECONDS if at_most is None else at_most.total_seconds()
        self._wake.wait(min(seconds, _RETRY_SECONDS))
        self._wake.clear()

    def _finish(self, worker: Worker, platform_calls: ThreadedPlatformCalls) -> None:
        give_up = time.monotonic() + _FAREWELL_SECONDS
        while platform_calls.under_way and time.monotonic() < give_up:
            self._sleep(None)
            worker.take_in()
        log.info("조사계가 일을 마칩니다.")

    def _watch(self, worker: Worker, finished: Event) -> None:
        def hear(post: Incoming | None) -> None:
            worker.hear(post)
            self._wake.set()

        try:
            self._platform.watch(hear, finished)
        except Exception as error:  # the polls find everything without it
            log.warning("실시간 알림 없이 계속합니다.\n%s", trace_without_values(error))


def _pause_after(failures: int) -> float:
    return min(_RETRY_SECONDS * failures, _LONGEST_RETRY_SECONDS)


def _cause(error: Exception) -> str:
    """The driver's first line, such as "database or disk is full". Later ones can quote a row."""
    return str(getattr(error, "orig", "")).partition("\n")[0]
