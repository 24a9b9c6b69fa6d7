"""A time limit on a whole HTTP answer.

`requests` starts its timeout afresh with every byte, so an answer that trickles never times out.
"""

import http.client
import io
import socket
import time
from functools import cache
from typing import Any

from requests.adapters import HTTPAdapter


class TimeLimited(HTTPAdapter):
    """Mounted on a session, it makes a request's read timeout cover the headers and the body together."""

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        pool.ConnectionCls = _limited(type(pool).ConnectionCls)
        return pool


@cache
def _limited(connection: type) -> type:
    return type(connection.__name__, (connection,), {"response_class": TimeLimitedResponse})


class TimeLimitedResponse(http.client.HTTPResponse):
    """Ends within the timeout that its socket has when it begins."""

    def __init__(self, sock: socket.socket, *args: Any, **kwargs: Any) -> None:
        super().__init__(sock, *args, **kwargs)
        if seconds := sock.gettimeout():
            self.fp = io.BufferedReader(_Countdown(self.fp.detach(), sock, seconds))


class _Countdown(io.RawIOBase):
    """Gives each read only the time that the earlier ones have left."""

    def __init__(self, source: Any, sock: socket.socket, seconds: float) -> None:
        self._source = source
        self._socket = sock
        self._end = time.monotonic() + seconds

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        if (left := self._end - time.monotonic()) <= 0:
            raise TimeoutError("timed out")
        self._socket.settimeout(left)
        count: int | None = self._source.readinto(buffer)
        return count

    def close(self) -> None:
        self._source.close()
        super().close()
