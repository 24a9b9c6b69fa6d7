import unicodedata
from types import SimpleNamespace

import pytest

from josagye.web.console.door import Door


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def door(clock):
    return Door("열려라 참깨", lambda: clock.now)


def test_five_wrong_tries_shut_one_address_out_for_five_minutes(door, clock):
    assert [door.enter("", "a") for _ in range(5)] == [None] * 5
    clock.now = 299
    assert (door.enter("열려라 참깨", "a"), door.seconds_to_wait("a")) == (None, 1)
    assert door.enter("열려라 참깨", "b")
    clock.now = 300
    assert door.enter("열려라 참깨", "a")


def test_thirty_wrong_tries_shut_everyone_out_but_end_no_session(door):
    key = door.enter("열려라 참깨", "operator")
    for address in range(30):
        door.enter("guess", str(address))
    assert door.enter("열려라 참깨", "new") is None
    assert door.session(key)


def test_a_session_lasts_twelve_hours(door, clock):
    key = door.enter(unicodedata.normalize("NFD", "열려라 참깨"), "a")
    clock.now = 12 * 3600 - 1
    assert door.session(key)
    clock.now += 1
    assert door.session(key) is None
