import unicodedata
from types import SimpleNamespace

import pytest

from josagye.web.console.auth import Auth


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def auth(clock):
    return Auth("열려라 참깨", lambda: clock.now)


def test_five_wrong_tries_shut_one_address_out_for_five_minutes(auth, clock):
    assert [auth.enter("", "a") for _ in range(5)] == [None] * 5
    clock.now = 299
    assert (auth.enter("열려라 참깨", "a"), auth.seconds_to_wait("a")) == (None, 1)
    assert auth.enter("열려라 참깨", "b")
    clock.now = 300
    assert auth.enter("열려라 참깨", "a")


def test_thirty_wrong_tries_shut_everyone_out_but_end_no_session(auth):
    key = auth.enter("열려라 참깨", "operator")
    for address in range(30):
        auth.enter("guess", str(address))
    assert auth.enter("열려라 참깨", "new") is None
    assert auth.session(key)


def test_a_session_lasts_twelve_hours(auth, clock):
    key = auth.enter(unicodedata.normalize("NFD", "열려라 참깨"), "a")
    clock.now = 12 * 3600 - 1
    assert auth.session(key)
    clock.now += 1
    assert auth.session(key) is None
