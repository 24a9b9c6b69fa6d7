"""The server's time, through wrong dates and a machine whose clock is set."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from requests import Response

from josagye.platforms.clock import Clock

HOUR, SLACK = timedelta(hours=1), timedelta(seconds=20)


@pytest.fixture(params=[0, 2], ids=["x", "mastodon"])
def clock(request):
    return Clock(timedelta(seconds=request.param))


def hear(clock, ahead, status=200, **headers):
    response = Response()
    response.status_code = status
    response.headers.update(headers, Date=format_datetime(datetime.now(UTC) + ahead, usegmt=True))
    clock.hear(response, clock.steady() - timedelta(seconds=0.1))


def is_ahead(clock, by):
    return abs(clock.now() - datetime.now(UTC) - by) < SLACK


@pytest.mark.parametrize("hours", [1, -1])
def test_it_takes_two_answers_in_a_row_that_agree(clock, hours):
    for ahead in (hours, 0, hours, 2 * hours, hours):
        hear(clock, ahead * HOUR)
        assert is_ahead(clock, 0 * HOUR)
    hear(clock, hours * HOUR)
    assert is_ahead(clock, hours * HOUR)


@pytest.mark.parametrize("page", [{"status": 502}, {"status": 401}, {"Age": "3600"}], ids=str)
def test_error_pages_and_cached_answers_never_move_it(clock, page):
    for _ in range(3):
        hear(clock, -HOUR, **page)
    assert is_ahead(clock, 0 * HOUR)


@pytest.mark.parametrize("hours", [1, -1])
def test_setting_the_machines_clock_moves_it_only_if_the_server_agrees(clock, hours):
    clock.local = lambda: datetime.now(UTC) + hours * HOUR
    hear(clock, 0 * HOUR)
    assert is_ahead(clock, 0 * HOUR)
    hear(clock, hours * HOUR)  # as after a laptop's sleep
    assert is_ahead(clock, hours * HOUR)
