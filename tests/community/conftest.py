import pytest

from josagye.wiring import FEATURES
from tests.support.row_player import row_player


@pytest.fixture
def playing(club):
    """A community with this workbook, whose keywords run through `[돌림/키워드]`."""
    return lambda workbook, *hooks, settings="": club(
        settings, workbook=workbook, features=(*FEATURES, row_player(*hooks))
    )
