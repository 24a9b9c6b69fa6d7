"""An answer that trickles, and a proxy that answers 401 in the server's place."""

import socket
import time
from contextlib import contextmanager, suppress
from threading import Thread

import pytest

from josagye.platforms.base import Unavailable, Unsure
from josagye.platforms.mastodon import Mastodon
from josagye.platforms.mastodon import api as mastodon_api
from josagye.platforms.x import api as x_api
from josagye.settings import Environment
from tests.standins.mastodon import Answer, MastodonServer
from tests.standins.x import XStandIn
from tests.standins.x_bot import adapter, connected, letter, read
from tests.standins.x_http import KEYS, Response

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 102\r\n\r\n"
ANSWER = HEAD + b" " * 100 + b"{}"
LOGIN_PAGE = "<html><h1>401 Authorization Required</h1></html>"


@contextmanager
def trickling(at_once):
    """Serves one sound answer, whose every byte comes well within the timeout."""

    def serve():
        with suppress(OSError), listener.accept()[0] as client:
            client.recv(65536)
            client.sendall(ANSWER[:at_once])
            for byte in ANSWER[at_once:]:
                time.sleep(0.01)
                client.sendall(bytes([byte]))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize("at_once", [0, len(HEAD)], ids=["headers", "body"])
def test_a_trickling_answer_times_out_and_leaves_a_post_in_doubt(at_once, monkeypatch):
    monkeypatch.setattr(mastodon_api, "TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(x_api, "TIMEOUT", (5, 0.2))
    with trickling(at_once) as url, pytest.raises(Unsure, match="응답하지 않았습니다"):
        mastodon_api.Api(url, "token").post("/api/v1/statuses", {"status": "판정"}, "key")
    keys = {name.lower(): value for name, value in KEYS.items()}
    with trickling(at_once) as url, pytest.raises(Unsure, match="받지 못했습니다"):
        x_api.Api(Environment(**keys, x_api_base_url=url)).post("/2/tweets", {"text": "판정"}, "public")


def test_a_proxys_401_is_no_revoked_token_on_mastodon():
    with MastodonServer() as server:
        bot, since = Mastodon(server.url, server.token), server.now().replace(microsecond=0)
        server.fail_next("credentials", Answer(401, LOGIN_PAGE))
        with pytest.raises(Unavailable, match="프록시"):
            bot.connect()
        bot.connect()
        roll = server.mention("harin", "[D50]")
        server.fail_next("notifications", Answer(401, LOGIN_PAGE))
        with pytest.raises(Unavailable, match="프록시"):
            bot.read("notifications", None, since)
        assert [post.id for post in bot.read("notifications", None, since).posts] == [roll.id]


def test_a_proxys_401_is_no_revoked_token_on_x():
    with XStandIn() as x:
        bot = connected(x)
        for endpoint in ("me", "create", "mentions"):
            x.fail(endpoint, Response(401, LOGIN_PAGE.encode()))
        for request in (adapter(x).connect, lambda: bot.send(letter(x, "판정")), lambda: read(bot)):
            with pytest.raises(Unavailable, match="프록시"):
                request()
        assert bot.send(letter(x, "판정")).id == x.bot_posts()[0].id
