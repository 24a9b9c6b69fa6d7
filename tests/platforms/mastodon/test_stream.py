from contextlib import contextmanager
from dataclasses import replace
from threading import Event, Thread

import pytest

from josagye.platforms.mastodon import stream
from tests.standins.mastodon import STOCK, Answer
from tests.support.process import wait_until


class Stop(Event):
    """Notes each back-off and skips it."""

    def __init__(self, after=None):
        super().__init__()
        self.waits, self._after = [], after

    def wait(self, timeout=None):
        self.waits.append(timeout)
        if len(self.waits) == self._after:
            self.set()


@contextmanager
def watching(link):
    link.server.heartbeat_seconds = 0.05
    wakes, stop = [], Stop()
    thread = Thread(target=link.platform.watch, args=(wakes.append, stop), daemon=True)
    thread.start()
    wait_until(lambda: wakes)
    yield wakes
    stop.set()
    thread.join(60)
    assert not thread.is_alive()


def test_a_mention_wakes_the_reader_and_a_heartbeat_does_not(link, server):
    with watching(link) as wakes:
        server.mention("harin", "event: notification\nevent: notification")
        wait_until(lambda: len(wakes) > 1)
    assert len(wakes) == 2


def test_a_streamed_post_is_just_what_a_read_gives(link, server):
    with watching(link) as heard:
        server.mention("harin", "[D50]\n둘째 줄 & <b>", warning="유혈")
        server.notify(server.write("harin", "마음"), kind="favourite")
        wait_until(lambda: len(heard) == 3)
    assert heard == [None, *link.read(), None]


def test_a_broken_stream_is_opened_again_and_wakes_for_what_it_missed(link, server):
    with watching(link) as wakes:
        server.drop_connections()
        wait_until(lambda: len(wakes) == 2)
        server.mention("harin", "[D50]")
        wait_until(lambda: len(wakes) == 3)


def test_a_silently_dead_stream_is_given_up(link, server, monkeypatch):
    monkeypatch.setattr(stream, "SILENCE_SECONDS", 0.1)
    server.stream_silent = True
    link.platform.watch(lambda post: None, Stop(after=2))
    assert len(server.requests_to("stream")) == 2


def test_failures_back_off(link):
    link.server.before = lambda request: "error_before"
    link.platform.watch(pytest.fail, stop := Stop(after=12))
    assert stop.waits == [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]


def test_a_server_without_a_stream_is_seldom_asked(connect):
    connect(replace(STOCK, stream=False)).platform.watch(pytest.fail, stop := Stop(after=2))
    assert stop.waits == [600, 600]


@pytest.mark.parametrize("advertised", ["http://[", 7, None, "another host"])
def test_the_token_does_not_follow_a_stream_to_another_host(connect, advertised):
    link, other = connect(), connect().server
    if advertised == "another host":
        advertised = other.url.replace("http://127.0.0.1", "ws://localhost")
    link.server.fail_next("instance", Answer(200, {"urls": {"streaming_api": advertised}}))
    link.platform.connect()
    with watching(link):
        assert (link.server.subscribers, other.requests_to("stream")) == (1, [])
