import pytest

from tests.standins.x import XStandIn
from tests.standins.x_bot import connected


@pytest.fixture
def x():
    with XStandIn() as standin:
        yield standin


@pytest.fixture
def bot(x):
    """The adapter, connected."""
    return connected(x)
