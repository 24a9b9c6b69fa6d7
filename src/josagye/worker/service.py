"""The worker as a process: waiting for the lock and the server, waking on time, and stopping cleanly."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from threading import Event, Thread

from apscheduler.schedulers.background import BackgroundScheduler

from josagye.dice.sources import Chance
from josagye.errors import UserError
from josagye.platforms.base import Platform, PlatformError
from josagye.referee.referee import Referee
from josagye.referee.state import Home
from josagye.settings import Settings
from josagye.store.database import STORAGE_TROUBLE, LockLost, Store
from josagye.worker.errands import ThreadedErrands
from josagye.worker.sender import LANES_AT_ONCE
from josagye.worker.worker import Worker

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5  # the terminal and the console write to the inbox and cannot wake us
_RETRY_SECONDS = 1
_FAREWELL_SECONDS = 4  # for requests under way; any that take longer are looked for at the next start


class Service:
    def __init__(
        self,
        open_store: Callable[[], Store],
        settings: Settings,
        platform: Platform,
        chance: Chance,
        started: datetime,
    ) -> None:
        self._open_store = open_store
        self._settings = settings
        self._platform = platform
        self._chance = chance
        self._started = started
        self._wake = Event()
        self._stopping = False

    def stop(self) -> None:
        """Safe in a signal handler, as it takes no lock. The next tick acts on it."""
        self._stopping = True

    def run(self) -> None:
        """Until `stop`. Raises UserError if the credentials or the database will not do."""
        store: Store | None = self._open_store()
        while store:
            with store, suppress(LockLost):
                self._run_as_writer(Referee(store, self._settings, self._chance))
            store = self._reopen()

    def _reopen(self) -> Store | None:
        if not self._stopping:
            log.warning("데이터베이스 연결이 끊겨 다시 연결합니다.")
        while not self._stopping:
            try:
                return self._open_store()
            except UserError:
                time.sleep(_RETRY_SECONDS)
        return None

    def _run_as_writer(self, referee: Referee) -> None:
        if not self._wait_for_lock(referee.store) or not (account := self._connect()):
            return
        home = Home(account, self._started + (self._platform.now() - datetime.now(UTC)))
        errands = ThreadedErrands(self._wake.set, threads=LANES_AT_ONCE + len(self._platform.feeds) + 2)
        scheduler, finished = BackgroundScheduler(timezone=self._settings.zone), Event()
        scheduler.add_job(self._wake.set, "interval", seconds=_TICK_SECONDS, misfire_grace_time=None)
        scheduler.start()
        try:
            worker = Worker(referee, self._platform, errands, home)
            Thread(target=self._watch, args=(worker, finished), daemon=True).start()
            log.info("조사계가 일을 시작합니다: %s", account)
            self._work(worker)
            self._finish(errands)
        finally:
            finished.set()
            scheduler.shutdown(wait=False)
            errands.close()

    def _work(self, worker: Worker) -> None:
        while not self._stopping:
            self._wake.clear()
            try:
                worker.turn()
            except STORAGE_TROUBLE as error:
                log.error("데이터베이스에 쓰지 못해 다시 시도합니다: %s", type(error).__name__)
                time.sleep(_RETRY_SECONDS)
                continue
            next_read = worker.next_read
            self._wake.wait(max(0, (next_read - self._platform.now()).total_seconds()) if next_read else None)

    def _finish(self, errands: ThreadedErrands) -> None:
        give_up = time.monotonic() + _FAREWELL_SECONDS
        while errands.under_way and time.monotonic() < give_up:
            self._wake.wait(0.05)
            self._wake.clear()
            with suppress(*STORAGE_TROUBLE):
                errands.collect()
        log.info("조사계가 일을 마칩니다.")

    def _watch(self, worker: Worker, finished: Event) -> None:
        def wake() -> None:
            worker.read_soon()
            self._wake.set()

        self._platform.watch(wake, finished)

    def _wait_for_lock(self, store: Store) -> bool:
        if not store.try_lock():
            log.info("다른 조사계가 이 데이터베이스를 쓰고 있습니다. 그쪽이 멈추면 이어받습니다.")
        while not self._stopping and not store.try_lock():
            time.sleep(_TICK_SECONDS)
        return not self._stopping

    def _connect(self) -> str | None:
        reported = False
        while not self._stopping:
            try:
                return self._platform.connect()
            except PlatformError as error:
                if not reported:
                    log.warning("서버에 연결하지 못해 계속 다시 시도합니다: %s", error)
                reported = True
                time.sleep(2 * _RETRY_SECONDS)
        return None
