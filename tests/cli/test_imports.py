import subprocess
import sys

import pytest

HELP = """
from josagye.cli import main
sys.argv = ["josagye", "--help"]
with contextlib.suppress(SystemExit):
    main()
"""
WORKER = """
import josagye.cli.run, josagye.cli.startup, josagye.worker.service
josagye.wiring.configure().checked()
"""


@pytest.mark.parametrize(
    ("code", "needed", "unwanted"),
    [
        (HELP, "typer", {"features", "wiring", "referee", "pydantic", "sqlalchemy"}),
        (WORKER, "features", {"odds", "reports", "tallies", "canvas", "PIL", "openpyxl"}),
    ],
    ids=["help", "worker"],
)
def test_a_start_loads_only_what_it_needs(code, needed, unwanted):
    program = f"import contextlib, sys\n{code}\nprint(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.decode()
    loaded = {part for module in printed.splitlines()[-1].split() for part in module.split(".")}
    assert needed in loaded
    assert loaded & unwanted == set()
