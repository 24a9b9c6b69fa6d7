"""The `josagye` command, run in the test's own process and folder."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import pytest

from josagye.cli import main


@dataclass
class Result:
    status: int
    out: str
    err: str


def josagye(*arguments, typed=""):
    out, err = io.StringIO(), io.StringIO()
    with (
        patch("sys.argv", ["josagye", *map(str, arguments)]),
        patch("sys.stdin", io.StringIO(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    return Result(ending.value.code, out.getvalue(), err.getvalue())


def write(name, content):
    file = Path(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file
