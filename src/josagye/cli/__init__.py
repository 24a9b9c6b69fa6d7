"""The `josagye` command.

Commands import what they need when they run, so that `--help` answers at once.
"""

import io
import sys
from datetime import UTC, datetime

from josagye.errors import UserError

STARTED = datetime.now(UTC)  # taken before anything slow loads: a first start answers mentions from here on


def main() -> None:
    from josagye.cli.app import app

    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows, or a bare locale, cannot carry Hangul
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="josagye")
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
