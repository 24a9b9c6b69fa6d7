"""`josagye run` as a real process."""

import subprocess
import sys
from collections import Counter
from datetime import timedelta

import pytest

from josagye.reports.verify import verify_log
from tests.standins.mastodon import VARIANTS, MastodonServer
from tests.standins.mastodon_duel import FIGHTERS, PEOPLE, SETTINGS, Duel, OnStandIn, OverHttp
from tests.support.process import Bot, free_port, is_listening, wait_until


@pytest.fixture
def bot(server, tmp_path):
    server.user("gm")
    with Bot(tmp_path, server.env) as bot:
        yield bot


def ask(bot, server, handle="harin"):
    """Also shows that whatever was sent before has been dealt with."""
    roll = server.mention(handle, "[D50]")
    bot.wait_until(lambda: server.replies_to(roll))
    return roll


@pytest.mark.parametrize(("variant", "window"), [("stock", 0.2), ("longwhile", 0)])
def test_a_whole_duel_with_a_restart_in_the_middle(tmp_path, variant, window):
    with (
        MastodonServer(VARIANTS[variant], limited=False) as server,
        Bot(tmp_path, server.env, SETTINGS.format(window), FIGHTERS) as bot,
    ):
        duel = Duel(OnStandIn(server), bot)

        def restart(turn, name, die):
            if (turn, name) == (2, "하린"):
                assert bot.stop() == 0
                (battle,) = bot.state()["battles"]
                assert (battle["turn"], battle["waiting_for"]) == (2, [name])
                server.keys.clear()  # so that the server would not hide a repeat
                bot.start()
                assert duel.roll(name) == die

        bot.start()
        duel.play(restart)
        duel.check()
        assert len(duel.posts) - 1 <= 19  # one die was asked for twice
        assert max(Counter(post.key for post in server.bot_posts).values()) == 1
        assert {post.to for post in server.bot_posts if post.direct} == {(handle,) for handle in PEOPLE}
        assert server.token not in bot.log
        log = bot.output_of("export", "--season")
        assert "(검을 뽑는다.)" in log  # on 한참 too, where it was followers-only
        found = verify_log(log)
        assert (found.passed, found.caveats) == (True, [])


def test_100_mentions_sent_while_it_was_down_get_one_answer_each(bot, server):
    first = ask(bot.start(), server)
    bot.stop()
    rolls = [server.mention(f"fan{number % 25}", "[2D6]") for number in range(100)]
    bot.start().wait_until(lambda: len(server.bot_posts) > 100)
    bot.stop()
    server.keys.clear()
    last = ask(bot.start(), server)
    assert Counter(post.parent for post in server.bot_posts) == {roll.id: 1 for roll in (first, *rolls, last)}
    for handle in {roll.author.handle for roll in rolls}:
        answered = [post.parent for post in server.bot_posts if post.to == (handle,)]
        assert answered == [roll.id for roll in rolls if roll.author.handle == handle]


def test_what_gets_no_answer_and_what_gets_a_private_one(bot, server):
    server.mention("harin", "[D50]", at=server.now() - timedelta(seconds=3))  # before the first start
    server.stream_silent = True
    twice = ask(bot.start(), server)
    server.notify(twice)
    server.user("dicebot", bot=True)
    server.mention("dicebot", "[D50]")
    server.notify(server.write("bot", "@bot [D50]", "direct"))
    dm, quiet = server.dm("harin", "[D50]"), server.mention("harin", "[D50]", "private")
    last = ask(bot, server)
    bot.wait_until(lambda: server.replies_to(dm) and server.replies_to(quiet))
    assert Counter((post.parent, post.visibility) for post in server.bot_posts if post.key) == Counter(
        [(twice.id, "unlisted"), (dm.id, "direct"), (quiet.id, "direct"), (last.id, "unlisted")]
    )


def test_the_stream_wakes_a_worker_that_would_not_poll_for_an_hour(server, tmp_path):
    with Bot(tmp_path, server.env, "[worker]\npoll_seconds = 3600") as bot:
        bot.start().wait_until(lambda: server.subscribers)
        for _ in range(3):
            assert server.replies_to(ask(bot, server))[0].to == ("harin",)


@pytest.mark.parametrize(
    ("token", "cause"), [(None, "MASTODON_BASE_URL"), ("wrong-token", "토큰이 틀렸거나")]
)
def test_without_a_working_account_it_says_why_and_exits_2(server, tmp_path, token, cause):
    done = Bot(tmp_path, server.env | {"MASTODON_ACCESS_TOKEN": token} if token else {}).command("run")
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    assert "wrong-token" not in done.stderr


@pytest.fixture
def mock(tmp_path):
    """Somebody else's idea of Mastodon. Yields its address and each account's token."""
    port, tokens = free_port(), {handle: f"{handle}-token" for handle in ("bot", *PEOPLE)}
    accounts = (f"[[seed.accounts]]\nusername = '{who}'\naccess_token = '{tokens[who]}'\n" for who in tokens)
    (tmp_path / ".mastodon_mock.toml").write_text("".join(accounts))
    serve = f"-m mastodon_mock serve --in-memory --host 127.0.0.1 --port {port} --log-level error".split()
    with subprocess.Popen([sys.executable, *serve], cwd=tmp_path) as process:
        try:
            wait_until(lambda: is_listening(port) or process.poll() is not None)
            yield f"http://127.0.0.1:{port}", tokens
        finally:
            process.kill()


def test_a_whole_duel_against_mastodon_mock(mock, tmp_path):
    url, tokens = mock
    account = {"MASTODON_BASE_URL": url, "MASTODON_ACCESS_TOKEN": tokens["bot"]}
    with Bot(tmp_path / "bot", account, SETTINGS.format(0), FIGHTERS) as bot:
        duel = Duel(OverHttp(url, tokens), bot.start())
        duel.play()
        duel.check()
