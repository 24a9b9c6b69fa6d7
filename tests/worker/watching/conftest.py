import pickle
from contextlib import ExitStack, closing
from functools import cache

import pytest

from josagye.workbook.google import key
from josagye.worker.watching.child_process import answer_to, result_of
from tests.standins.google import LINK, GoogleStandIn
from tests.worker.watching.rig import Watched, text_of


@pytest.fixture
def google(monkeypatch):
    with GoogleStandIn() as server:
        server.sheet.add("명단", [["이름", "아이디", "소지금"], ["하린", "harin", 30]])
        server.sheet.add("상점", [["아이템명", "가격"], ["사과", 3]])
        server.quota = 10**6  # its minute is a real one, and the rig's are not
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def watched(monkeypatch):
    """Makes rigs. Both sides of a child process run here, since starting one takes a second."""
    monkeypatch.setattr(key, "credentials_of", cache(key.credentials_of))  # as slow as all the rest
    for module in ("reading", "watcher"):
        target = f"josagye.worker.watching.{module}.call_in_child"
        monkeypatch.setattr(target, lambda work, seconds: result_of(answer_to(pickle.dumps(work))))
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(closing(Watched(*args, **options)))


@pytest.fixture
def bot(google, watched):
    bot = watched(LINK)
    assert "1판을 적용했습니다" in text_of(bot.settle())
    return bot
