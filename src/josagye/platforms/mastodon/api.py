"""Requests through Mastodon.py, with their failures sorted by what the worker must do about them."""

import re
import ssl
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlsplit

import mastodon
from requests import Response, Session
from urllib3.exceptions import ConnectTimeoutError, ProxyError

from josagye.errors import UserError
from josagye.platforms.base import RateLimited, Unauthorized, Unavailable, Unsure
from josagye.platforms.clock import Clock
from josagye.platforms.mastodon.headers import retry_at
from josagye.platforms.reasons import with_reason
from josagye.time_limit import TimeLimited

Json = dict[str, Any]

TIMEOUT_SECONDS = 15.0  # to connect, and then for the whole answer
_CLOCK_TOLERANCE = timedelta(seconds=2)  # a machine that is about right is believed
OWN_ACCOUNT = "/api/v1/accounts/verify_credentials"  # every server has it
USER_AGENT = f"josagye/{version('josagye')}"
NEW_TOKEN = (
    "봇 계정의 설정 > 개발에서 read와 write 권한으로 토큰을 새로 받아 MASTODON_ACCESS_TOKEN에 넣어 주세요."
)


class MissingScope(Unauthorized):
    pass


class Refused(Unavailable):
    """The server itself said no, and not a proxy in front of it."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(with_reason(f"서버가 요청을 거절했습니다(HTTP {status})", reason))
        self.status = status
        self.reason = reason  # in the bot account's language; of a post, it may quote the text


class Intercepted(Unavailable):
    """The answer is not the API's, but a proxy's, a firewall's or the page for an unknown path."""


class Misdirected(Intercepted):
    """Whatever answers at the address says that the API is not there."""


@dataclass(frozen=True)
class Reply:
    data: Any
    response: Response


class _Session(Session):
    """Keeps the last response, which Mastodon.py withholds on a 429, and follows no redirect."""

    last: Response

    def __init__(self, url: str) -> None:
        super().__init__()
        # Proxies and certificates are looked up once: doing so for each request doubles its cost.
        found = self.merge_environment_settings(url, {}, None, None, None)
        self.proxies, self.verify, self.trust_env = dict(found["proxies"]), found["verify"], False

    def get_redirect_target(self, resp: Response) -> None:
        return None  # a redirected POST would be repeated as a GET

    def request(self, *args: Any, **kwargs: Any) -> Response:
        self.last = super().request(*args, **kwargs)
        if self.last.headers.get("X-Creator", "").startswith("snac"):
            self.close()  # it hangs up unannounced, and a post sent into that would have an unknown outcome
        return self.last


class Api:
    def __init__(self, base_url: str, access_token: str) -> None:
        if not re.fullmatch(r"[!-~]+", access_token):
            raise Unauthorized(f"MASTODON_ACCESS_TOKEN에 빈칸이나 쓸 수 없는 글자가 있습니다. {NEW_TOKEN}")
        self.base_url = _origin(base_url)
        self.clock = Clock(_CLOCK_TOLERANCE)
        self._token = access_token
        self._local = threading.local()

    def get(self, path: str, params: Mapping[str, Any] | None = None) -> Reply:
        """Raises Unavailable or Unauthorized."""
        try:
            return self._request("GET", path, params=dict(params or {}))
        except Unsure as error:
            raise Unavailable(str(error)) from None
        except Misdirected:
            if path == OWN_ACCOUNT:
                raise
            self.get(OWN_ACCOUNT)  # raises if the whole API is away, and not just this path
            raise Refused(404, "") from None

    def get_object(self, path: str, params: Mapping[str, Any] | None = None) -> Json | None:
        """None if the server has no such thing."""
        try:
            data = self.get(path, params).data
        except Refused as error:
            if error.status in (404, 410):
                return None
            raise
        return data if isinstance(data, dict) else None

    def context(self, status_id: str) -> Json | None:
        """A status's `ancestors` and `descendants`."""
        return self.get_object(f"/api/v1/statuses/{quote(status_id, safe='')}/context")

    def post(self, path: str, body: Json, key: str) -> Reply:
        """Raises Unsure as well."""
        try:
            return self._request("POST", path, params=body, use_json=True, headers={"Idempotency-Key": key})
        except Intercepted as error:
            # A firewall may bar this one post for good, and only unsure attempts come to an end.
            raise Unsure(str(error)) from None

    def upload(self, path: str, fields: Json, png: bytes) -> Reply:
        return self._request("POST", path, params=fields, files={"file": ("picture.png", png, "image/png")})

    def open_stream(self, url: str, silence_seconds: float) -> Response:
        """Raises what `requests` raises."""
        headers = {"Authorization": f"Bearer {self._token}", "User-Agent": USER_AGENT}
        return _Session(url).get(
            url, headers=headers, stream=True, timeout=(TIMEOUT_SECONDS, silence_seconds)
        )

    def _request(self, method: str, path: str, **options: Any) -> Reply:
        client, sent = self._client(), self.clock.steady()
        try:
            # The public methods lack parameters that we need, and spend some 10 ms typing each notification.
            client._Mastodon__api_request(
                method, path, do_ratelimiting=False, return_response_object=True, **options
            )
        except mastodon.MastodonNetworkError as error:
            raise _network_failure(error) from None
        except (mastodon.MastodonAPIError, mastodon.MastodonRatelimitError):
            pass  # the response says more than the exception does
        response: Response = client.session.last
        self.clock.hear(response, sent)
        return self._judge(response)

    def _client(self) -> Any:
        if not hasattr(self._local, "client"):  # a session is not safe to share between threads
            session = _Session(self.base_url)
            session.mount(self.base_url, TimeLimited())
            self._local.client = mastodon.Mastodon(
                api_base_url=self.base_url,
                access_token=self._token,
                ratelimit_method="throw",
                request_timeout=TIMEOUT_SECONDS,
                session=session,
                user_agent=USER_AGENT,
            )
        return self._local.client

    def _judge(self, response: Response) -> Reply:
        status = response.status_code
        try:
            data = response.json()
        except ValueError:
            data = None
        if status < 300 and data is not None:
            return Reply(data, response)
        if status < 300 or status >= 500:
            raise Unsure(f"서버의 응답이 올바르지 않습니다(HTTP {status})")
        if status == 429:
            raise RateLimited("서버의 요청 한도에 걸렸습니다", retry_at(response, self.clock.now()))
        if status == 401 and not (isinstance(data, dict) and "error" in data):
            raise Intercepted(
                "프록시가 요청을 막은 듯합니다(HTTP 401). 계속되면 토큰과 프록시를 확인해 주세요"
            )
        if status == 401:
            raise Unauthorized(f"마스토돈 토큰이 틀렸거나 취소되었습니다. {NEW_TOKEN}")
        if isinstance(data, dict) and status >= 400 and status != 408:
            raise _refusal(status, str(data.get("error", "")).replace(self._token, "…"))
        kind = Misdirected if status in (301, 308, 404) else Intercepted
        raise kind(f"서버에 요청이 닿지 않았습니다(HTTP {status})")


def _refusal(status: int, reason: str) -> Exception:
    said = reason.lower()
    if status == 403 and "two-factor" in said:
        return Unauthorized(
            "서버가 봇 계정에 2단계 인증을 요구합니다. 봇 계정으로 로그인해 설정에서 2단계 인증을 켜 주세요."
        )
    if status == 422 and "requires an authenticated user" in said:
        return Unauthorized(f"이 토큰은 어느 계정의 것도 아닙니다. {NEW_TOKEN}")
    if status == 403 and "scope" in said:
        return MissingScope(f"마스토돈 토큰에 필요한 권한이 없습니다. {NEW_TOKEN}")
    if status == 403 and "your login" in said:
        return Unauthorized(
            "봇 계정이 정지되었거나 가입 확인이 끝나지 않았습니다. 봇 계정으로 로그인해 확인해 주세요."
        )
    return Refused(status, reason)


def _network_failure(error: BaseException) -> Exception:
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Unavailable("서버의 인증서를 확인할 수 없습니다")
        # A refused connection and an unknown host are kinds of ConnectTimeoutError.
        if isinstance(cause, ConnectTimeoutError | ProxyError):
            return Unavailable("서버에 연결할 수 없습니다")
        cause = cause.__cause__ or cause.__context__
    return Unsure("서버가 응답하지 않았습니다")


def _origin(address: str) -> str:
    """`https://host`, from a bare host or the address of any page on it."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        if parts.scheme in ("http", "https") and re.fullmatch(r"[\w.:-]+", parts.hostname or ""):
            host = parts.netloc.rpartition("@")[2].lower()
            if parts.port != 0:
                return f"{parts.scheme}://{host}"
    except ValueError:
        pass
    # The value stays out of the message: it may be the token, put on the wrong line.
    raise UserError("MASTODON_BASE_URL이 서버 주소가 아닙니다. https://서버주소 꼴로 적어 주세요.")
