"""The stream of notifications, which only saves time. Polling finds everything without it."""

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
_LONGEST_LINE = 1_000_000  # bytes; what is cut there is no JSON, and is left to a read

Notified = Callable[[bytes | None], None]  # of a notification's JSON, or None: there may be news


def watch(api: Api, url: str, notified: Notified, stop: Event) -> None:
    retry = FIRST_RETRY_SECONDS
    while not stop.is_set():
        opened = time.monotonic()
        with suppress(RequestException), api.open_stream(url, SILENCE_SECONDS) as response:
            if response.ok and "event-stream" in response.headers.get("Content-Type", ""):
                notified(None)  # a stream has no replay of what came while it was closed
                _listen(response, notified, stop)
            elif response.status_code < 500:
                retry = LONGEST_RETRY_SECONDS
        if time.monotonic() - opened > 2 * SILENCE_SECONDS:
            retry = FIRST_RETRY_SECONDS
        stop.wait(retry)
        retry = min(retry * 2, LONGEST_RETRY_SECONDS)


def _listen(response: Response, notified: Notified, stop: Event) -> None:
    event = unfinished = b""
    for chunk in response.iter_content(chunk_size=None):
        if stop.is_set():
            return
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        unfinished = unfinished[:_LONGEST_LINE]
        for line in lines:
            field, _, value = line.partition(b":")
            if field == b"event":
                event = value.strip()
            elif field == b"data" and _EVENT in event:
                notified(value if event == _EVENT else None)
                event = b""
