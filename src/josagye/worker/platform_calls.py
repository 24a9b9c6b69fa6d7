"""Requests to the platform run beside the worker, and their outcomes are handled on its own thread.

So the database has one user, and a slow server holds up nothing but the request that waits for it.
"""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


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
    """Daemon threads and no ThreadPoolExecutor, which would hold up an exit until every request timed out."""

    def __init__(self, wake: Callable[[], None], threads: int) -> None:
        super().__init__()
        self._wake = wake
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._threads = [Thread(target=self._serve, daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        for _ in self._threads:
            self._jobs.put(None)

    def _launch(self, run: Callable[[], None]) -> None:
        self._jobs.put(run)

    def _serve(self) -> None:
        while run := self._jobs.get():
            run()
            self._wake()
