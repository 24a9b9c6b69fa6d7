"""Starting another interpreter that finds the same modules as this one."""

import os
import sys


def child_python(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


def child_environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
