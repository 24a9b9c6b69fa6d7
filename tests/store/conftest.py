import pytest

from josagye.store.database import Store
from tests.support.postgres import database, postgres  # noqa: F401


@pytest.fixture
def store(database):  # noqa: F811
    """The writer, on each kind of database."""
    with Store(database) as store:
        store.try_lock()
        yield store
