"""Requests to the platform run beside the worker, and their outcomes are handled on its own thread.

So the database has one user, and a slow server holds up nothing but the request that waits for it.
"""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")
_Jobs = SimpleQueue[Callable[[], None] | None]  # of one thread; None ends it


def settle_future(outcome: Future[T], work: Callable[[], T]) -> None:
    try:
        outcome.set_result(work())
    except Exception as error:
        outcome.set_exception(error)


class PlatformCalls:
    """Runs each at once, in the caller's thread. That keeps a rehearsal repeatable."""

    def __init__(self) -> None:
        self.under_way = 0
        self._finished: SimpleQueue[tuple[Callable[[Any], None], Future[Any]]] = SimpleQueue()

    def start(self, work: Callable[[], T], done: Callable[[Future[T]], None]) -> None:
        def run() -> None:
            outcome: Future[T] = Future()
            settle_future(outcome, work)
            self._finished.put((done, outcome))

        self.under_way += 1
        self._launch(run)

    def collect(self) -> None:
        """Handle the outcomes that are in."""
        for _ in range(self._finished.qsize()):
            done, outcome = self._finished.get()
            self.under_way -= 1
            done(outcome)

    def _launch(self, run: Callable[[], None]) -> None:
        run()


class ThreadedPlatformCalls(PlatformCalls):
    """A thread for each request under way. The one that was last used goes first: its connection is open.

    Daemon threads and no ThreadPoolExecutor, which would hold up an exit until every request timed out.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        super().__init__()
        self._wake = wake
        self._threads: list[_Jobs] = []
        self._idle: list[_Jobs] = []

    def close(self) -> None:
        for jobs in self._threads:
            jobs.put(None)

    def _launch(self, run: Callable[[], None]) -> None:
        if not self._idle:
            jobs = _Jobs()
            self._threads.append(jobs)
            self._idle.append(jobs)
            Thread(target=self._serve, args=(jobs,), daemon=True).start()
        self._idle.pop().put(run)

    def _serve(self, jobs: _Jobs) -> None:
        while run := jobs.get():
            run()
            self._idle.append(jobs)
            self._wake()
