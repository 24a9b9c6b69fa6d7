"""Outside test data, which is kept beside the project and not in it."""

from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


def outside_data(name):
    path = PROJECT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the outside test data {name} is not on this machine")
    return path
