import pytest

from tests.support.postgres import database, postgres  # noqa: F401
from tests.worker.rig import Rig


@pytest.fixture
def rigged():
    """Makes the test's one rig: `rigged(settings, **traits)`."""
    made = []

    def make(*args, **kwargs):
        made.append(Rig(*args, **kwargs))
        return made[-1]

    yield make
    for rig in made:
        rig.referee.store.close()


@pytest.fixture
def rig(rigged):
    return rigged()
