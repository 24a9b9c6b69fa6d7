"""Both commands as real processes."""

import re
import shlex
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.rehearsal.command_line import josagye_fixture  # noqa: F401
from tests.standins.mastodon import MastodonServer
from tests.support.process import FOUR_CHARACTERS, JOSAGYE, PATIENCE, PROJECT, Bot
from tests.web.support import PASSWORD, Client


@contextmanager
def running(*arguments, **options):
    """Yields a client for the loopback address that the command prints. It must stop cleanly on SIGTERM."""
    with subprocess.Popen(
        [*JOSAGYE, *arguments], stdout=subprocess.PIPE, encoding="utf-8", **options
    ) as process:
        try:
            with Client(re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]) as client:
                yield client
        finally:
            process.terminate()
        assert process.wait(PATIENCE) == 0


def test_the_page_opens_on_the_samples_season():
    with running("rehearse", "--web", "--port", "0") as client:
        assert "1월 4일의 맵" in client.get("/").text
        command, *steps = client.get("/script").text.splitlines()
        assert command.endswith("josagye rehearse rehearsal.txt --sample") and "seed 0" in steps


def test_the_page_takes_the_communitys_own_settings_and_roster(tmp_path, josagye):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/josagye.toml").write_text("[schedule]\nfirst_day = 2027-03-01", "utf-8")
    (tmp_path / "우리 명단.csv").write_text(FOUR_CHARACTERS.replace("하린", "이안"), "utf-8")
    with running("rehearse", "--web", "--port", "0", "--roster", "우리 명단.csv", "--seed", "7") as client:
        page = client.post("/post", {**client.hidden(), "mention": "[10D100]"}).text
        script = client.get("/script").text
    assert "3월 1일의 맵" in page and "이안" in page
    (tmp_path / "rehearsal.txt").write_text(script, "utf-8")
    command = shlex.split(script.partition("\n")[0].partition("josagye")[2])
    assert josagye(*command, "--json").posts[-1]["text"] in page


def test_the_console_hands_its_commands_to_the_running_worker(tmp_path):
    with MastodonServer(limited=False) as server:
        for handle in ("gm", "harin", "seoa", "doyun", "narae"):
            server.user(handle)
        env = server.env | {"CONSOLE_PASSWORD": PASSWORD}
        with (
            Bot(tmp_path, env, roster=FOUR_CHARACTERS) as bot,
            running("console", "--port", "0", env=bot.env) as client,
        ):
            bot.start()
            client.log_in()
            answer = client.post("/command", {**client.hidden(), "command": "[전투/하린/도윤]"}).text
            assert "answer good" in answer and "봇이 꺼져 있어" not in answer
            bot.wait_until(lambda: any("선공" in post.text for post in server.bot_posts))
            bot.wait_until(lambda: "봇 정상" in client.get("/").text)


@pytest.mark.parametrize("password", ["", " \u200b"])
def test_the_console_needs_a_password(josagye, monkeypatch, tmp_path, password):
    monkeypatch.setenv("CONSOLE_PASSWORD", password)
    result = josagye("console", "--port", "0")
    assert (result.code, "CONSOLE_PASSWORD" in result.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_taken_port_is_named(josagye, monkeypatch):
    monkeypatch.setenv("CONSOLE_PASSWORD", PASSWORD)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for command in (["console"], ["rehearse", "--web"]):
            result = josagye(*command, "--port", port)
            assert (result.code, f"{port}번 포트는 이미" in result.err) == (2, True)


def test_the_procfiles_web_line_is_a_command_that_the_console_takes(josagye):
    [line] = re.findall(r"^web: josagye (.*)", (PROJECT / "Procfile").read_text("utf-8"), re.MULTILINE)
    assert "CONSOLE_PASSWORD" in josagye(*line.replace("$PORT", "0").split()).err
