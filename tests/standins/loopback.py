"""A loopback HTTP server that can misbehave, for stand-ins that only decide what to answer."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    manner: str = ""  # "hang", "trickle" or "cut"


class LoopbackServer:
    """`answer(method, target, headers, body)` gives a Reply."""

    def __init__(self, answer):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.answer, self._http.closing = answer, threading.Event()
        self.port = self._http.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._http.closing.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.answer(self.command, self.path, self.headers, body)
        if reply.manner == "hang":
            self.server.closing.wait()
            return
        with suppress(ConnectionError):
            self.send_response(reply.status)
            length = 10**6 if reply.manner == "trickle" else len(reply.body) + (reply.manner == "cut")
            for name, value in (reply.headers | {"Content-Length": length}).items():
                self.send_header(name, value)
            self.end_headers()
            while reply.manner == "trickle" and not self.server.closing.wait(0.02):
                self.wfile.write(b" ")
            self.wfile.write(reply.body)

    do_POST = do_GET

    def log_message(self, *args):
        pass
