"""`josagye run` as a host runs it: signals, a second copy, a database that goes away, and the terminal."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.standins.mastodon import MastodonServer
from tests.support.postgres import cut_connections
from tests.support.process import FOUR_CHARACTERS, PROJECT, STARTED, Bot

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")

WAITS = "그쪽이 멈추면 이어받습니다"
PROMISED_SECONDS = 10  # and under the 15 after which a request times out by itself


@pytest.fixture
def server():
    with MastodonServer(limited=False) as server:
        for handle in ("gm", "harin", "seoa", "doyun", "narae"):
            server.user(handle)
        yield server


def answered(server, bot):
    roll = server.mention("kim", "[D50]")
    bot.wait_until(lambda: server.replies_to(roll))
    return roll


def test_sigterm_ends_it_while_the_server_hangs_at_connecting(server, tmp_path):
    server.before = lambda request: "stall"
    with Bot(tmp_path, server.env).start(wait=False) as bot:
        bot.wait_until(lambda: server.requests)
        bot.process.terminate()
        assert bot.wait_for_exit(PROMISED_SECONDS) == 0


def test_sigterm_ends_it_while_a_post_hangs_and_the_next_start_does_not_repeat_it(server, tmp_path):
    server.fail_next("post", "stall")
    with Bot(tmp_path, server.env).start() as bot:
        roll = answered(server, bot)
        bot.process.terminate()
        assert bot.wait_for_exit(PROMISED_SECONDS) == 0
        server.keys.clear()
        answered(server, bot.start())
    assert len(server.replies_to(roll)) == 1


def test_a_revoked_token_is_named_at_once_and_at_the_next_start(server, tmp_path):
    with Bot(tmp_path, server.env).start() as bot:
        server.revoked = True
        assert bot.wait_for_exit() == 2
        assert bot.start(wait=False).wait_for_exit() == 2
    assert bot.log.count("토큰이 틀렸거나 취소되었습니다") == 2
    assert "Traceback" not in bot.log
    assert server.token not in bot.log


def test_a_second_worker_waits_and_takes_over(server, tmp_path, database):
    env = server.env | {"DATABASE_URL": database}
    with Bot(tmp_path, env).start() as first, Bot(tmp_path, env).start(wait=False) as second:
        second.wait_until(lambda: WAITS in second.log)
        rolls = [answered(server, first)]
        assert STARTED not in second.log
        first.kill()
        rolls.append(answered(server, second))
        assert second.stop() == 0
    assert [post.parent for post in server.bot_posts] == [roll.id for roll in rolls]


def test_it_goes_on_after_postgres_drops_every_connection(server, tmp_path, postgres):
    env = server.env | {"DATABASE_URL": postgres}
    with Bot(tmp_path, env).start() as first, Bot(tmp_path, env).start(wait=False) as second:
        second.wait_until(lambda: WAITS in second.log)
        rolls = [answered(server, first)]
        cut_connections(postgres)
        rolls.append(answered(server, first))
        second.wait_until(lambda: (first.log + second.log).count(WAITS) == 2)
        assert (first.stop(), second.stop()) == (0, 0)
    assert [post.parent for post in server.bot_posts] == [roll.id for roll in rolls]


@pytest.mark.parametrize("worker", ["running", "stopped", "cut off from the server"])
def test_the_terminal_works_whatever_the_worker_is_doing(server, tmp_path, database, worker):
    Path("roster.csv").write_text(FOUR_CHARACTERS, encoding="utf-8")
    with Bot(tmp_path, server.env | {"DATABASE_URL": database}) as bot:
        if worker == "running":
            bot.start()
        elif worker != "stopped":
            server.before = lambda request: "error_before"
            bot.start(wait=False).wait_until(lambda: "연결하지 못해" in bot.log)
        assert "하린" in bot.output_of("roster", "import", "roster.csv")
        assert ("켜지면 올라갑니다" in bot.output_of("say", "[전투/하린/도윤]")) == (worker != "running")
        server.before = lambda request: None
        if not bot.running:
            bot.start()
        bot.wait_until(lambda: len(server.bot_posts) == 3)
    assert sorted(post.to for post in server.bot_posts) == [("doyun",), ("harin",), ("harin", "doyun")]


def test_the_procfile_runs_under_honcho_on_a_host_that_discards_its_disk(server, tmp_path, postgres):
    shutil.copy(PROJECT / "Procfile", tmp_path)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = server.env | {"DYNO": "worker.1", "PATH": path, "PYTHONUNBUFFERED": "1"}
    honcho = (sys.executable, "-m", "honcho", "start", "worker")
    with Bot(tmp_path, env, worker=honcho).start(wait=False) as bot:
        assert bot.wait_for_exit() == 2
        assert "디스크가 지워져" in bot.log
        bot.env["DATABASE_URL"] = postgres
        try:
            answered(server, bot.start())
        finally:
            bot.stop()  # a killed honcho would leave the worker behind
        assert "일을 마칩니다" in bot.log
