"""What every request to Google goes through: the limits, the emulator, and trouble that passes."""

import io
import logging
import time
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
import urllib3

from josagye.time_limit import TimeLimited
from josagye.workbook.google.errors import OverQuota, TooLarge, Unreachable

_GOOGLE = (".google.com", ".googleapis.com", ".googleusercontent.com")
_CONNECT_SECONDS = 10
_TOO_SLOW = "구글이 제시간에 응답하지 않았습니다"
NOT_UNDERSTOOD = "구글의 응답을 알아볼 수 없습니다"

AnySession = TypeVar("AnySession", bound=requests.Session)


class Transport(TimeLimited):
    """Serves one read or one write, whose requests share `seconds` and `size` bytes of answers.

    Raising from here also keeps google-auth from sleeping and retrying by itself.
    """

    def __init__(self, base_url: str, seconds: float, size: int) -> None:
        super().__init__()
        self._base_url = base_url
        self._end = time.monotonic() + seconds
        self._room = size
        logging.getLogger("urllib3").setLevel(logging.ERROR)  # below that it logs addresses, signed ones too

    def carry(self, session: AnySession) -> AnySession:
        session.trust_env = False  # or requests would look for credentials in .netrc
        session.mount("https://", self)
        session.mount("http://", self)
        return session

    def is_google(self, url: str) -> bool:
        parts = urlsplit(url)
        if self._base_url and parts.hostname == urlsplit(self._base_url).hostname:
            return True
        return parts.scheme == "https" and (parts.hostname or "").endswith(_GOOGLE)

    def send(self, request: requests.PreparedRequest, *args: Any, **kwargs: Any) -> requests.Response:
        if (left := self._end - time.monotonic()) <= 0:
            raise Unreachable(_TOO_SLOW)
        if self._base_url and (urlsplit(request.url or "").hostname or "").endswith(_GOOGLE):
            request.url = self._base_url + request.path_url
        try:
            response = super().send(request, stream=True, timeout=(min(left, _CONNECT_SECONDS), left))
            with response:
                _raise_if_passing(response)
                body = self._read(response)
        except (OSError, urllib3.exceptions.HTTPError):  # their messages quote the address
            late = time.monotonic() >= self._end
            raise Unreachable(_TOO_SLOW if late else "구글에 연결할 수 없거나 연결이 끊겼습니다") from None
        response.raw = io.BytesIO(body)
        return response

    def _read(self, response: requests.Response) -> bytes:
        chunks = []
        for chunk in response.raw.stream(2**16, decode_content=True):
            self._room -= len(chunk)
            if self._room < 0:
                raise TooLarge
            chunks.append(chunk)
        return b"".join(chunks)


def _raise_if_passing(response: requests.Response) -> None:
    if response.status_code == 429:
        advice = response.headers.get("Retry-After", "")
        raise OverQuota(float(advice) if advice.isdecimal() else 0)
    if response.status_code >= 500 or response.status_code == 408:
        raise Unreachable(f"구글에 장애가 있습니다(HTTP {response.status_code})")
