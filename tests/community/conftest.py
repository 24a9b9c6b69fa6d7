import pytest

from josagye.wiring import FEATURES
from tests.support.row_player import row_player


@pytest.fixture
def playing(club):
    """A community with this workbook, whose keywords run through `[돌림/키워드]`."""

    def start(workbook, *hooks, settings="", without=()):
        features = (feature for feature in FEATURES if feature.name not in without)
        return club(settings, workbook=workbook, features=(*features, row_player(*hooks)))

    return start
