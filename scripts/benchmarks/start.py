"""How soon the command line answers."""

import subprocess
import time
from statistics import median

from benchmarks import Figure
from tests.support.process import JOSAGYE

RUNS = 11


def measure():
    yield Figure("`josagye --help`", median(_seconds() for _ in range(RUNS)), "s", 0.5)


def _seconds():
    started = time.perf_counter()
    subprocess.run([*JOSAGYE, "--help"], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started
