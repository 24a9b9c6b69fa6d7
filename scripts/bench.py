"""Measure the figures of docs/figures.md in one run, on Linux or macOS. Needs the `dev` extra.

Exits 1 if a figure misses its goal. Name parts to run only those: `python scripts/bench.py cpu start`.
"""

import argparse
import os
import platform
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # the loopback server is the tests'

from benchmarks import answers, battles, cpu, start, watching, workbook

PARTS = {
    "answers": answers.measure,
    "cpu": cpu.measure,
    "start": start.measure,
    "workbook": workbook.measure_commands,
    "checking": workbook.measure_checking,
    "memory": workbook.measure_memory,
    "watching": watching.measure,
    "raid": battles.measure_raid,
    "odds": battles.measure_odds,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - PARTS.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, load {os.getloadavg()[0]:.1f}, Python {platform.python_version()}\n")
    print("| figure | measured | goal |\n|---|---|---|")
    missed = False
    for name in names:
        for figure in PARTS[name]():
            print(figure, flush=True)
            missed |= figure.missed
    sys.exit(missed)


if __name__ == "__main__":
    main()
