"""The HTTP side of the X stand-in: loopback, OAuth 1.0a, and faults on demand."""

import base64
import hmac
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, quote, unquote, urlsplit

KEYS = {
    "X_API_KEY": "standin-api-key",
    "X_API_SECRET": "standin-api-secret",
    "X_ACCESS_TOKEN": "standin-access-token",
    "X_ACCESS_TOKEN_SECRET": "standin-token-secret",
}


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: bytes
    authorization: str

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def is_signed_by_the_bot(self):
        """RFC 5849 with HMAC-SHA1, for X's own address, which is the one that tweepy signs."""
        oauth = {name: unquote(value) for name, value in re.findall(r'(\w+)="([^"]*)"', self.authorization)}
        signature = oauth.pop("oauth_signature", "")
        pairs = sorted((_encode(name), _encode(value)) for name, value in (oauth | self.query).items())
        parts = (self.method, f"https://api.twitter.com{self.path}", "&".join(f"{n}={v}" for n, v in pairs))
        secret = f"{KEYS['X_API_SECRET']}&{KEYS['X_ACCESS_TOKEN_SECRET']}"
        digest = hmac.digest(secret.encode(), "&".join(map(_encode, parts)).encode(), "sha1")
        known = (oauth.get("oauth_consumer_key"), oauth.get("oauth_token"))
        return known == (
            KEYS["X_API_KEY"],
            KEYS["X_ACCESS_TOKEN"],
        ) and signature.encode() == base64.b64encode(digest)


@dataclass
class Response:
    status: int
    body: object  # bytes go out as they are
    headers: dict = field(default_factory=dict)


HANG_UP = Response(0, b"")


class Problem(Exception):
    def __init__(self, status, detail):
        self.response = Response(status, {"detail": detail, "type": "about:blank", "status": status})


def serve(answer, now):
    """A running server that gives each Request to `answer`, and hangs up on all once it is `closed`."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self):
            url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            authorization = self.headers.get("Authorization", "")
            response = answer(
                Request(self.command, url.path, dict(parse_qsl(url.query)), body, authorization)
            )
            if response is HANG_UP or server.closed:
                self.close_connection = True
                return
            content = (
                response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
            )
            headers = {"Date": format_datetime(now(), usegmt=True), "Content-Length": len(content)}
            self.send_response_only(response.status)
            for name, value in (headers | response.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = respond

        def handle(self):
            with suppress(ConnectionError):  # a bot that was stopped, or tired of waiting
                super().handle()

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.closed = False
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    return server


def _encode(text):
    return quote(text, safe="~")
