"""Spreading numbered trials over the cores. Each trial seeds itself, so the split changes no result."""

import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

T = TypeVar("T")

MOST_CORES = 16  # each holds an engine in memory, and Windows refuses more than 61
_FIRST_BATCH = 10  # played here, to learn what a trial costs
_BATCH_SECONDS = 0.2  # so that the progress bar moves, and an interruption is heeded soon
_WORTH_SPREADING_SECONDS = 3  # a new process takes about one to load the engine

_play: Callable[[range], Any]  # in a worker process


def in_batches(play: Callable[[range], T], trials: int, cores: int | None = None) -> Iterator[T]:
    """What `play` makes of each batch of trial numbers, in order. It and its results must pickle.

    Without `cores`, a long run takes them all and a short one stays in this process.
    """
    first, started = range(min(trials, _FIRST_BATCH)), time.perf_counter()
    result = play(first)
    seconds_each = max(time.perf_counter() - started, 1e-6) / len(first)
    yield result
    size = max(1, round(_BATCH_SECONDS / seconds_each))
    batches = [range(start, min(start + size, trials)) for start in range(first.stop, trials, size)]
    if cores is None:
        cores = _usable_cores() if seconds_each * trials > _WORTH_SPREADING_SECONDS else 1
    if cores == 1 or not batches:
        yield from map(play, batches)
        return
    # Spawned on every system: Windows has no other way, and a fork would copy the progress bar's thread.
    pool = ProcessPoolExecutor(min(cores, len(batches)), get_context("spawn"), _start_worker, (play,))
    try:
        yield from pool.map(_play_in_worker, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(play: Callable[[range], Any]) -> None:
    """`play` is sent once and not with each batch, since it may hold a whole workbook."""
    global _play
    _play = play
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the run


def _play_in_worker(numbers: range) -> Any:
    return _play(numbers)


def _usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_CORES)
