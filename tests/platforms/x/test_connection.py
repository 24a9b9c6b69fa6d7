import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest

from josagye.errors import UserError
from josagye.platforms.base import Rejected, Unauthorized, Unavailable, Unsure
from josagye.platforms.x import api
from tests.standins.x_bot import adapter, connected, letter, read
from tests.standins.x_http import HANG_UP, KEYS, Response


def test_a_wrong_key_names_the_settings_and_no_value(x):
    with pytest.raises(Unauthorized, match="X_API_SECRET") as error:
        adapter(x, x_api_secret="틀린-secret").connect()
    assert "틀린" not in str(error.value)


def test_a_401_stops_the_bot_only_if_it_cannot_post_or_the_keys_are_dead(x, bot):
    for endpoint in ("mentions", "upload", "send_dm", "mentions"):
        x.fail(endpoint, Response(401, {}))
    with pytest.raises(Unavailable):
        read(bot)
    bot.send(letter(x, "맵", image=b"\x89PNG"))
    assert [post.media for post in x.bot_posts()] == [[]]
    with pytest.raises(Rejected):
        bot.send(letter(x, "답", "harin", visibility="direct"))
    x.fail("create", Response(401, {}))
    with pytest.raises(Unauthorized):
        bot.send(letter(x, "판정"))
    x.fail("me", Response(401, {}))
    with pytest.raises(Unauthorized):
        read(bot)


def test_an_app_that_x_turns_away_stops_the_bot_with_a_reason(x):
    x.fail("me", Response(403, {"reason": "client-not-enrolled"}))
    with pytest.raises(Unauthorized, match="개발자 콘솔"):
        adapter(x).connect()


@pytest.mark.parametrize("url", ["127.0.0.1:80", "http://", "ftp://127.0.0.1", "http://127.0.0.1:port"])
def test_a_bad_base_url_is_explained(x, url):
    with pytest.raises(UserError, match="X_API_BASE_URL"):
        adapter(x, x_api_base_url=url)


def test_the_base_url_may_end_in_the_version(x):
    assert adapter(x, x_api_base_url=f"{x.url}/2/").connect() == "x:1000"


def test_a_silent_server_times_out(x, bot, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", (5, 0.05))
    released = Event()
    for endpoint in ("create", "mentions"):
        x.fail(endpoint, lambda: released.wait(30) and HANG_UP)
    with pytest.raises(Unsure):
        bot.send(letter(x, "판정"))
    with pytest.raises(Unavailable):
        read(bot)
    released.set()


def test_the_time_is_xs(x):
    x.skip(-3600)
    bot = adapter(x)
    bot.connect()
    assert abs(bot.now() - x.now()) < timedelta(seconds=30)


def test_posts_go_side_by_side(x, bot):
    with ThreadPoolExecutor(12) as pool:
        receipts = list(pool.map(bot.send, [letter(x, "판정", "harin") for _ in range(48)]))
    assert {receipt.id for receipt in receipts} == {post.id for post in x.bot_posts()}
    assert len(x.bot_posts()) == 48


def test_even_a_debug_log_holds_no_token_or_dm(x, caplog):
    caplog.set_level(logging.DEBUG, "urllib3")  # an earlier test's Google client may have quietened it
    caplog.set_level(logging.DEBUG)
    bot = connected(x)
    x.dm("harin", "hidden-question")
    read(bot, "dms")
    bot.send(letter(x, "hidden-answer", "harin", visibility="direct"))
    assert "/2/dm_events" in caplog.text
    assert [secret for secret in ("hidden", *KEYS.values()) if secret in caplog.text] == []


@pytest.mark.parametrize(
    ("access", "findings"),
    [
        ("read-write-directmessages", []),
        ("read-write", [("warning", "DM을 읽을 수 없습니다")]),
        ("read", [("problem", "액세스 토큰에 쓰기 권한이 없습니다"), ("warning", "DM을 읽을 수 없습니다")]),
    ],
)
def test_the_checkup_names_what_the_token_cannot_do_and_posts_nothing(x, access, findings):
    x.access = access
    found = [(f.level, f.what.partition(".")[0]) for f in connected(x).checkup() if f.level != "ok"]
    assert found == [("warning", "실제 X가 아닌 곳에 연결합니다"), *findings]
    assert {request.method for _, request in x.requests} == {"GET"}


def test_the_checkup_tells_of_missing_credit(x, bot):
    x.credit = False
    assert [f.level for f in bot.checkup() if "크레딧" in f.what] == ["problem"]


def test_the_checkup_does_not_vouch_for_dms_that_it_could_not_try(x):
    x.limits = {"dm_events": 0}
    assert [f.level for f in connected(x).checkup() if f.what.startswith("DM")] == ["warning"]
