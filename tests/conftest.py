import ipaddress
import socket
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from josagye.chat.voice import Voice
from josagye.settings import Environment
from tests.support.club import Club
from tests.support.released_wording import MARK, RELEASED, reworded_voice

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_account(monkeypatch, tmp_path):
    """Keeps a developer's own .env, settings and database out of every test."""
    monkeypatch.chdir(tmp_path)
    for name in Environment.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("NO_PROXY", "*")
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Fails before any name is looked up, so that no test can reach an outside host."""
    resolve = socket.getaddrinfo

    def guarded(host, *args, **kwargs):
        if host not in (None, "", "localhost") and not _is_loopback(host):
            pytest.fail(f"a test tried to reach {host}")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@pytest.fixture(autouse=True)
def released_overrides_hold(monkeypatch):
    """Whatever any test makes the bot say must also go through an override written for the first release."""
    say, fell_back = Voice.say, set()

    def say_both_ways(voice, event):
        reworded = reworded_voice().with_defaults(voice.phrasebook)
        applies = event.name in RELEASED and voice._overrides is not reworded._overrides
        if applies and not say(reworded, event).startswith(MARK):
            fell_back.add(event.name)
        return say(voice, event)

    monkeypatch.setattr(Voice, "say", say_both_ways)
    yield
    assert not fell_back, "these events lack a fact that their released phrase used"


@pytest.fixture
def club():
    """Makes communities: `club(settings, roster, seed)`."""
    with ExitStack() as stack:
        yield lambda *args, **kwargs: stack.enter_context(Club(*args, **kwargs))
