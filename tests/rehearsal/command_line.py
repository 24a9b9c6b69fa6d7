"""The `josagye` command in this process, which is many times quicker than starting one."""

import io
import json
from dataclasses import dataclass

import pytest

from josagye.cli import main


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.split("\n")[:-1]]

    @property
    def posts(self):
        return [item for item in self.objects if "state" not in item]

    @property
    def state(self):
        return self.objects[-1]["state"]


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(name="josagye")
def josagye_fixture(monkeypatch, capsys):
    def run(*arguments, stdin=None):
        monkeypatch.setattr("sys.argv", ["josagye", *arguments])
        monkeypatch.setattr("sys.stdin", stdin or io.StringIO())
        with pytest.raises(SystemExit) as ending:
            main()
        return Result(ending.value.code, *capsys.readouterr())

    return run
