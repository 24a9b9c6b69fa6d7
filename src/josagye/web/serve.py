"""Listening. The socket is opened first, so that a taken port is a plain message and port 0 can be told."""

import errno
import signal
import socket
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from josagye.errors import UserError

LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = (LOOPBACK, "localhost", "::1")


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OverflowError:
        raise UserError(f"포트는 0부터 65535 사이의 수로 적어 주세요: {port}") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"{port}번 포트는 이미 쓰이고 있습니다. --port로 다른 번호를 주세요.") from None
        raise UserError(f"{host}의 {port}번 포트를 열 수 없습니다. ({error.strerror})") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server_for(app: Starlette) -> uvicorn.Server:
    # No access log: an address can hold the draft of a secret command.
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,  # or whoever guesses passwords could claim a new address each time
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def serve(app: Starlette, listener: socket.socket) -> None:
    """Until Ctrl+C or SIGTERM, after either of which the caller's clean-up runs."""
    # uvicorn raises the signal again once it has stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listener, suppress(KeyboardInterrupt):
        server_for(app).run([listener])
