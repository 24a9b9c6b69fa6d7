"""`JOSAGYE_NIGHTS=50` plays that many seeds."""

import os
from datetime import timedelta

import pytest

from tests.worker.night import DUELS, Night

SEEDS = range(int(os.environ.get("JOSAGYE_NIGHTS", 2)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rough_night_ends_within_15_minutes_of_a_quiet_one(seed, caplog):
    quiet, rough = Night(seed, rough=False), Night(seed, rough=True)
    quiet_end, rough_end = quiet.play(), rough.play()
    print(f"quiet {quiet_end}, rough {rough_end}; posts by window {list(rough.server.sent.values())}")

    assert rough_end is not None
    assert len(quiet.fought) == len(rough.fought) == DUELS
    assert rough_end - quiet_end <= timedelta(minutes=15)
    assert rough.server.refusals == 0
    assert "내부 오류" not in caplog.text
    # Or the night was not rough at all.
    assert rough.server.sent.total() > quiet.server.sent.total() + 30
