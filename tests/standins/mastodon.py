"""A strict Mastodon on loopback, with its relatives as variants and faults to order.

    with MastodonServer(VARIANTS["gotosocial"], latency=0.05) as server:
        roll = server.mention("harin", "[D50]")
        server.fail_next("post", "lost_response")
        server.wait_for(lambda: server.replies_to(roll))

People act through the methods of `Site`; only the bot comes in over HTTP.
"""

import json
import socket
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from datetime import timedelta
from email.parser import BytesParser
from email.policy import HTTP
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.standins.mastodon_routes import Answer, Api, Limit, Request, encode, error
from tests.standins.mastodon_site import BOT, HOST, STOCK, VARIANTS, stamp

__all__ = ["BOT", "FAULTS", "HOST", "STOCK", "VARIANTS", "Answer", "Limit", "MastodonServer"]

FAULTS = (
    "lost_request",  # the connection closes and nothing is done
    "lost_response",  # it is done, then the connection closes
    "error_before",  # 503 and nothing is done
    "error_after",  # it is done, then 502
    "garbled",  # it is done, then a 200 that is not JSON
    "stall",  # it is done, then no answer for `stall_seconds`
    "rate_limited",  # 429 for `rate_limit_seconds`, and nothing is done
)


class MastodonServer(Api):
    """`limited` holds the bot to Mastodon's 300 requests, 300 pagings and 300 posts a window."""

    def __init__(self, variant=STOCK, latency=0.0, limited=True):
        super().__init__(variant, limited)
        self.latency = latency  # before each request is acted on and answered
        self.requests = []
        # Hooks, called without the lock. The first may return one of FAULTS, or an Answer to give instead.
        self.before = lambda request: None
        self.after = lambda request, answer: None  # it is done, and not answered yet
        self.stall_seconds = 60
        self.rate_limit_seconds = 1
        self.heartbeat_seconds = 1
        self.stream_silent = False  # connected, but told nothing
        self.stream_copies = lambda: 1  # how often the next event is sent: 0 drops it
        self.subscribers = 0
        self.closed = threading.Event()
        self.connections = set()
        self._faults = defaultdict(deque)
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.site = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    @property
    def env(self):
        return {"MASTODON_BASE_URL": self.url, "MASTODON_ACCESS_TOKEN": self.token}

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()
        self.drop_connections()

    def drop_connections(self):
        """Streams too."""
        with self.changed:
            for connection in self.connections:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
            self.connections.clear()
            self.changed.notify_all()

    def fail_next(self, route, *faults):
        """The next requests to a route, named as in ROUTES, meet one of these each. None lets one pass."""
        assert all(fault in (None, *FAULTS) or isinstance(fault, Answer) for fault in faults)
        self._faults[route].extend(faults)

    def fault_for(self, request):
        with self.changed:
            self.requests.append(request)
            if self._faults[request.route]:
                return self._faults[request.route].popleft()
        return self.before(request)

    def requests_to(self, route):
        with self.changed:
            return [request for request in self.requests if request.route == route]

    def wait_for(self, condition, timeout=60):
        """Returns its value. It is tried after every post and every request."""
        with self.changed:
            found = self.changed.wait_for(condition, timeout)
        assert found, f"still waiting after {timeout} s"
        return found


class _Http(ThreadingHTTPServer):
    request_queue_size = 128
    block_on_close = False


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        site = self.server.site
        with site.changed:
            site.connections.add(self.connection)
        with suppress(OSError):  # clients get killed
            super().handle()
        with site.changed:
            site.connections.discard(self.connection)

    def do_GET(self):
        site, request = self.server.site, self._read()
        if request is None:
            self.close_connection = True
            return
        time.sleep(site.latency)
        answer = self._suffer(site.fault_for(request), request)
        with site.changed:
            site.changed.notify_all()
        if answer is None:
            self.close_connection = True
        elif request.route == "stream" and answer.body is None:
            self._stream()
        else:
            body = encode(answer.body)
            kind = "text/html" if body.startswith(b"<") else "application/json; charset=utf-8"
            self._send(
                answer.status, {"Content-Type": kind, "Content-Length": len(body), **answer.headers}, body
            )

    do_POST = do_GET

    def _suffer(self, fault, request):
        site = self.server.site
        if isinstance(fault, Answer):
            return fault
        if fault == "lost_request":
            return None
        if fault == "error_before":
            return error(503, "Service Unavailable")
        if fault == "rate_limited":
            reset = stamp(site.now() + timedelta(seconds=site.rate_limit_seconds))
            headers = {"X-RateLimit-Limit": 300, "X-RateLimit-Remaining": 0, "X-RateLimit-Reset": reset}
            return Answer(429, {"error": "Too many requests"}, headers)
        answer = site.answer(request)
        site.after(request, answer)
        if fault == "stall":
            site.closed.wait(site.stall_seconds)
        spoilt = {
            "error_after": Answer(502, "<h1>Bad Gateway</h1>"),
            "garbled": Answer(200, "<h1>Hello</h1>"),
        }
        return None if fault == "lost_response" else spoilt.get(fault, answer)

    def _read(self):
        address, kind = urlsplit(self.path), self.headers.get("Content-Type", "")
        length = int(self.headers.get("Content-Length", 0))
        body, params = self.rfile.read(length), _form(address.query)
        if len(body) < length:
            return None
        if "json" in kind:
            params |= json.loads(body)
        elif "multipart" in kind:
            message = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            for part in message.iter_parts():
                params[part.get_param("name", header="content-disposition")] = part.get_payload(decode=True)
        else:
            params |= _form(body.decode())
        return Request(self.command, address.path, params, {k.lower(): v for k, v in self.headers.items()})

    def _send(self, status, headers, body=b""):
        headers = {"Date": format_datetime(self.server.site.now(), usegmt=True), **headers}
        lines = [f"HTTP/1.1 {status} Answer", *(f"{name}: {value}" for name, value in headers.items())]
        self.wfile.write("\r\n".join([*lines, "", ""]).encode() + body)

    def _stream(self):
        site, self.close_connection = self.server.site, True
        with site.changed:
            told = len(site.streamed)
            site.subscribers += 1
            site.changed.notify_all()

        def has_news():
            return len(site.streamed) > told or self.connection not in site.connections

        try:
            self._send(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
            events = [":)\n"]
            while self.connection in site.connections:
                for event in () if site.stream_silent else map(str.encode, events):
                    self.wfile.write(b"%x\r\n%b\r\n" % (len(event), event))
                with site.changed:
                    site.changed.wait_for(has_news, site.heartbeat_seconds)
                    news, told = site.streamed[told:], len(site.streamed)
                news = [item for item in news for _ in range(site.stream_copies())]
                events = [f"event: notification\ndata: {item.encoded}\n\n" for item in news] or [":thump\n"]
        finally:
            with site.changed:
                site.subscribers -= 1

    def log_message(self, *_):
        pass


def _form(text):
    fields = parse_qs(text).items()
    return {name.removesuffix("[]"): values if name.endswith("[]") else values[-1] for name, values in fields}
