"""Fetching an address that anyone who edits the sheet may have written, from the public internet alone.

`requests` would look the name up again after any check, and could get another answer. So the name is
resolved once here, and the connection goes to the very address that was checked.
"""

import http.client
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from urllib.parse import quote, urljoin, urlsplit

from josagye.time_limit import TimeLimitedResponse
from josagye.workbook.images.errors import MAX_BYTES, BadPicture, PictureUnreachable, within_size

Resolver = Callable[[str], list[str]]
Connector = Callable[[str, int, str, float], socket.socket]  # IP address, port, host name, seconds

SECONDS = 20.0
_CONNECT_SECONDS = 5.0
_MAX_REDIRECTS = 4
_REDIRECTS = (301, 302, 303, 307, 308)
_HEADERS = {"User-Agent": "josagye", "Accept": "image/png,image/jpeg,image/gif,image/webp"}
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")


def resolve_name(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def connect_tls(address: str, port: int, host: str, seconds: float) -> socket.socket:
    with socket.create_connection((address, port), seconds) as plain:
        return ssl.create_default_context().wrap_socket(plain, server_hostname=host)


def download(
    url: str, resolve: Resolver = resolve_name, connect: Connector = connect_tls, seconds: float = SECONDS
) -> bytes:
    """Raises BadPicture."""
    end = time.monotonic() + seconds
    try:
        for _ in range(_MAX_REDIRECTS + 1):
            host, port, target = _parts(url)
            with closing(_Connection(host, port)) as connection:
                connection.sock = _open(_public_addresses(host, resolve, end), port, host, connect, end)
                connection.sock.settimeout(_left(end))
                connection.request("GET", target, headers=_HEADERS)
                with connection.getresponse() as response:
                    if response.status not in _REDIRECTS:
                        return _body(response)
                    url = urljoin(url, _location(response))
    except ssl.SSLCertVerificationError:
        raise BadPicture("그림이 있는 서버의 인증서를 믿을 수 없습니다. 다른 곳에 올려 주세요.") from None
    except (ValueError, http.client.InvalidURL):
        raise BadPicture("그림의 주소를 읽을 수 없습니다. 주소를 다시 복사해 주세요.") from None
    except (OSError, http.client.HTTPException):
        raise PictureUnreachable(
            "그림이 있는 서버에 연결할 수 없거나 응답이 너무 늦습니다. 계속되면 주소를 확인해 주세요."
        ) from None
    raise BadPicture("그림의 주소가 다른 주소로 너무 여러 번 넘어갑니다. 그림 자체의 주소를 적어 주세요.")


class _Connection(http.client.HTTPConnection):
    default_port = 443
    auto_open = False  # it must never make a connection of its own
    response_class = TimeLimitedResponse


def _parts(url: str) -> tuple[str, int, str]:
    parts = urlsplit(url)
    if parts.scheme != "https" or not parts.hostname or parts.username is not None:
        raise BadPicture("그림은 로그인이 필요 없는 https:// 주소에서만 받습니다. 다른 곳에 올려 주세요.")
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return parts.hostname.encode("idna").decode(), parts.port or 443, quote(target, "%/?:@!$&'()*+,;=[]")


def _public_addresses(host: str, resolve: Resolver, end: float) -> list[str]:
    found: Future[list[str]] = Future()

    def look_up() -> None:
        try:
            found.set_result(resolve(host))
        except Exception as error:
            found.set_exception(error)

    threading.Thread(target=look_up, daemon=True).start()  # the system's resolver takes no time limit
    addresses = found.result(_left(end))
    if not all(map(_is_public, addresses)):
        raise BadPicture(
            "내부망이나 봇 자신을 가리키는 주소에서는 그림을 받지 않습니다. 공개된 곳에 올려 주세요."
        )
    return list(dict.fromkeys(addresses))


def _is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    # Mapped, translated and tunnelled IPv6 addresses can each stand for a private IPv4 one.
    if address.version == 6 and (address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo):
        return False
    return address.is_global and not address.is_multicast


def _open(addresses: list[str], port: int, host: str, connect: Connector, end: float) -> socket.socket:
    if not addresses:
        raise ConnectionError
    for address in addresses[:-1]:
        with suppress(OSError):  # such as IPv6 on a host without it
            return connect(address, port, host, min(_left(end), _CONNECT_SECONDS))
    return connect(addresses[-1], port, host, min(_left(end), _CONNECT_SECONDS))


def _left(end: float) -> float:
    if (left := end - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def _location(response: http.client.HTTPResponse) -> str:
    """http.client reads headers as Latin-1, while servers send Hangul as UTF-8."""
    return response.getheader("Location", "").encode("latin-1").decode()


def _body(response: http.client.HTTPResponse) -> bytes:
    if response.status in (408, 429) or response.status >= 500:
        raise PictureUnreachable(f"그림이 있는 서버가 지금은 그림을 주지 않습니다(HTTP {response.status}).")
    if response.status != 200:
        raise BadPicture(
            f"그 주소에서 그림을 받을 수 없습니다(HTTP {response.status}). "
            "지워지거나 만료되지 않았는지, 로그인 없이 열리는지 확인해 주세요."
        )
    data = within_size(response.read(MAX_BYTES + 1))
    if response.length:
        raise http.client.IncompleteRead(b"")
    return data
