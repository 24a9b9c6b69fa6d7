from contextlib import ExitStack

import pytest

from tests.standins.x import DOCUMENTED_LIMITS, XStandIn
from tests.standins.x_bot import Community, connected

ROSTER = ("하린,harin,기사단,5,3,2,주사위교환", "도윤,doyun,마법사단,5,3,2,고정피해")


@pytest.fixture
def x():
    with XStandIn() as standin:
        yield standin


@pytest.fixture
def bot(x):
    """The adapter, connected."""
    return connected(x)


@pytest.fixture
def community(x):
    """Starts the worker at X's documented limits: `community(settings)`. Everyone has written to it once."""

    def start(settings=""):
        x.limits = DOCUMENTED_LIMITS
        for handle in ("gm", "harin", "doyun"):
            x.dm(handle, "안녕하세요")
        made = Community(x, settings, ROSTER)
        stack.enter_context(made.store)
        return made

    with ExitStack() as stack:
        yield start
