"""The stream of notifications, as a hint to read now. Polling finds everything without it."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event

from requests import RequestException, Response

from josagye.platforms.mastodon.api import Api

FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 600.0  # which is also how often a server without a stream is asked for one
SILENCE_SECONDS = 50.0  # servers send a heartbeat every 15 to 30 seconds
_EVENT = b"notification"


def watch(api: Api, url: str, wake: Callable[[], None], stop: Event) -> None:
    retry = FIRST_RETRY_SECONDS
    while not stop.is_set():
        opened = time.monotonic()
        with suppress(RequestException), api.open_stream(url, SILENCE_SECONDS) as response:
            if response.ok and "event-stream" in response.headers.get("Content-Type", ""):
                wake()  # a stream has no replay of what came while it was closed
                _listen(response, wake, stop)
            elif response.status_code < 500:
                retry = LONGEST_RETRY_SECONDS
        if time.monotonic() - opened > 2 * SILENCE_SECONDS:
            retry = FIRST_RETRY_SECONDS
        stop.wait(retry)
        retry = min(retry * 2, LONGEST_RETRY_SECONDS)


def _listen(response: Response, wake: Callable[[], None], stop: Event) -> None:
    """Wake-ups that come during a read make one more read between them, and `rest_until` paces those."""
    unfinished = b""
    for chunk in response.iter_content(chunk_size=None):
        if stop.is_set():
            return
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        unfinished = unfinished[:64]  # only how a line begins is of interest
        if any(line.startswith(b"event:") and _EVENT in line for line in lines):
            wake()
