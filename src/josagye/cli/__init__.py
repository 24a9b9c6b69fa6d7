"""The `josagye` command.

Commands import what they need when they run, so that `--help` answers at once.
"""

import io
import sys
from datetime import UTC, datetime

from josagye.errors import UserError

STARTED = datetime.now(UTC)  # taken before anything slow loads: a first start answers mentions from here on


def main() -> None:
    import typer

    from josagye.cli.app import app
    from josagye.cli.usage import explain

    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows, or a bare locale, cannot carry Hangul
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(app(prog_name="josagye", standalone_mode=False) or 0)
    except typer.Abort:
        sys.exit(1)
    except (UserError, typer.TyperException) as error:
        print(error if isinstance(error, UserError) else explain(error), file=sys.stderr)
        sys.exit(2)
