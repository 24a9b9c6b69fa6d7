"""The worker leaves Alembic to a child process."""

import subprocess
import sys
from pathlib import Path

import pytest

from josagye.store.damage import Unusable
from josagye.store.database import Store
from josagye.worker import upgrading

FIRST_START = """
import sys
from josagye.worker.upgrading import open_upgraded
with open_upgraded(sys.argv[1]) as store:
    store.examine()
print("alembic" in sys.modules)
"""


def test_a_first_start_makes_its_tables_without_importing_alembic(database):
    Path("start.py").write_text(FIRST_START, encoding="utf-8")
    printed = subprocess.check_output(
        [sys.executable, "start.py", database], env=upgrading.child_environment()
    )
    assert printed.split() == [b"False"]


def test_a_current_database_needs_no_child(monkeypatch):
    Store().close()
    started = []
    monkeypatch.setattr(subprocess, "run", lambda *args, **options: started.append(args))
    upgrading.open_upgraded("").close()
    assert not started


def test_a_damaged_database_is_explained_and_left_alone():
    Path("josagye.db").write_bytes(damaged := b"no database" * 500)
    with pytest.raises(Unusable, match="손상"):
        upgrading.open_upgraded("")
    assert Path("josagye.db").read_bytes() == damaged
