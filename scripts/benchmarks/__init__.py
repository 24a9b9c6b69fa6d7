"""The parts of scripts/bench.py. Each is a function that yields figures."""

import subprocess
from dataclasses import dataclass

FACTIONS = ("기사단", "마법사단")
USUAL_ROSTER = 40


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None

    @property
    def missed(self):
        return self.most is not None and self.value > self.most

    def __str__(self):
        goal = "" if self.most is None else f"at most {self.most:g} {self.unit}"
        return f"| {self.name} | {self.value:.3g} {self.unit}{' MISSED' * self.missed} | {goal} |"


def megabytes_of(process):
    """Its resident size."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) * 1024 / 1e6


def name_of(number):
    return f"인물{number}호"


def roster_csv(size):
    rows = (f"{name_of(n)},pc{n},{FACTIONS[n % 2]},5,3,2,반사,{'O' * (n < 2)}" for n in range(size))
    return "\n".join(["이름,계정,진영,힘,판단력,정확도,스킬,대표", *rows])
