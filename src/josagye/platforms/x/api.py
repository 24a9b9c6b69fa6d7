"""Requests to X: every one signed as the bot, timed out, and failing with an error that quotes nothing."""

import logging
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal
from urllib.parse import urlsplit

import requests
import tweepy
from urllib3.exceptions import ConnectTimeoutError, ProxyError

from josagye.addresses import is_web_address
from josagye.errors import UserError
from josagye.platforms.base import PlatformError, RateLimited, Unauthorized, Unavailable, Unsure
from josagye.platforms.clock import Clock
from josagye.platforms.reasons import with_reason, without_words_of
from josagye.platforms.x.limits import limited_until, next_read, tightest
from josagye.platforms.x.refusals import TurnedAway, is_passing, is_spending_limit, reason_in
from josagye.settings import Environment
from josagye.time_limit import TimeLimited

log = logging.getLogger(__name__)

Json = dict[str, Any]
Scope = Literal["all", "public", "direct"]

TIMEOUT = (5.0, 20.0)  # seconds to connect, and then for the whole answer
ME = "/2/users/me"
_ESSENTIAL = (ME, "/2/tweets")  # a bot that is refused these stops, and keeps its queue
_HOST = "https://api.twitter.com"  # fixed inside tweepy
_CONNECTIONS = 20
_OUT_OF_CREDIT_REST = timedelta(minutes=1)
_OUT_OF_CREDIT = "X API 크레딧이 떨어졌습니다. 개발자 콘솔에서 충전하면 밀린 글부터 이어서 처리합니다"
_OVER_SPENDING_LIMIT = "X API 지출 한도에 닿았습니다. 개발자 콘솔에서 한도를 올리면 이어서 처리합니다"
_BAD_KEYS = (
    "X가 키를 받아 주지 않습니다(401). X_API_KEY, X_API_SECRET, X_ACCESS_TOKEN, X_ACCESS_TOKEN_SECRET과 "
    "이 컴퓨터의 시계를 확인해 주세요."
)


@dataclass(frozen=True)
class Answer:
    body: Json
    headers: Mapping[str, str]

    @property
    def items(self) -> list[Json]:
        """A page's. Errors beside them are about expansions; errors instead of them are no empty page."""
        if "data" not in self.body and ("errors" in self.body or "meta" not in self.body):
            raise Unavailable("X가 글 대신 오류를 보냈습니다")
        return self.body.get("data") or []

    @property
    def next_token(self) -> str | None:
        token: str | None = self.body.get("meta", {}).get("next_token")
        return token

    @property
    def users(self) -> list[Json]:
        users: list[Json] = self.body.get("includes", {}).get("users", [])
        return users


class Refused(Unavailable):
    """X understood the request and said no."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(with_reason(f"X가 요청을 거절했습니다({status})", reason_in(words)))
        self.status = status
        self._words = words

    def reason_beside(self, text: str) -> str:
        """X's own words, less any that they quote from the refused post."""
        return without_words_of(text, reason_in(self._words))

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self._words, re.IGNORECASE) is not None


class Api:
    def __init__(self, environment: Environment) -> None:
        # At DEBUG these print tokens and the text of DMs.
        for name in ("tweepy", "oauthlib", "requests_oauthlib"):
            logging.getLogger(name).setLevel(logging.WARNING)
        self.base_url = _base_url(environment.x_api_base_url)
        self.clock = Clock()
        keys = (
            environment.x_api_key,
            environment.x_api_secret,
            environment.x_access_token,
            environment.x_access_token_secret,
        )
        self._client = tweepy.Client(None, *keys)
        self._signer = tweepy.OAuth1UserHandler(*keys)
        session = self._client.session
        session.trust_env = not self.base_url  # a proxy would be chosen by X's name, not the emulator's
        for scheme in ("https://", "http://"):
            session.mount(scheme, _Adapter(self.base_url))
        self._out_of_credit = False
        self._is_limited = not self.base_url  # an emulator is not, until it answers 429

    def rest_after(self, answer: Answer, started: datetime, documented_limit: int) -> datetime | None:
        """Until when the read that `answer` ended should not be made again."""
        if self._is_limited or tightest(answer.headers):
            return next_read(answer.headers, started, documented_limit)
        return None

    def get(self, route: str, params: Json, scope: Scope = "all") -> Answer:
        """`scope` says which posts must wait if this meets a rate limit."""
        try:
            return self._exchange(lambda: self._client.request("GET", route, params, user_auth=True), scope)
        except Unsure as error:  # a read can simply be made again
            raise Unavailable(str(error)) from None

    def post(self, route: str, body: Json, scope: Scope) -> Answer:
        return self._exchange(lambda: self._client.request("POST", route, json=body, user_auth=True), scope)

    def upload(self, png: bytes) -> Answer:
        """tweepy's Client sends only JSON, so this borrows its session and its signature."""
        form = {"data": {"media_category": "tweet_image"}, "files": {"media": ("map.png", png, "image/png")}}
        url, auth = f"{_HOST}/2/media/upload", self._signer.apply_auth()
        return self._exchange(lambda: self._client.session.post(url, auth=auth, **form))

    def _exchange(self, request: Callable[[], requests.Response], scope: Scope = "all") -> Answer:
        asked = self.clock.steady()
        try:
            response = request()
        except tweepy.HTTPException as error:
            response = error.response
        except requests.RequestException as error:
            raise _broken(error) from None
        self.clock.hear(response, asked)
        self._check(response, scope)
        try:
            body = response.json(object_hook=_without_nulls)
        except ValueError:
            body = None
        if not isinstance(body, dict):
            raise Unsure("X의 응답을 읽을 수 없습니다")
        return Answer(body, response.headers)

    def _check(self, response: requests.Response, scope: Scope) -> None:
        status, now = response.status_code, self.clock.now()
        if status == 401 and response.text.lstrip().startswith("<"):
            raise TurnedAway("X 앞의 프록시가 요청을 막았습니다(401)")
        if status == 401:
            if urlsplit(response.request.path_url).path.endswith(_ESSENTIAL):
                raise Unauthorized(_BAD_KEYS)
            self.get(ME, {})  # if the keys still work, only this request was refused
        if status == 402 or is_spending_limit(status, response.text):
            problem = _OUT_OF_CREDIT if status == 402 else _OVER_SPENDING_LIMIT
            # No DM can tell the operators of this, so the log must.
            if not self._out_of_credit:
                log.warning(problem)
            self._out_of_credit = True
            raise RateLimited(problem, now + _OUT_OF_CREDIT_REST)
        if status == 429:
            self._is_limited = True
            raise RateLimited("X의 요청 한도에 걸렸습니다", limited_until(response.headers, now), scope)
        if status >= 500 or status == 408:
            raise Unsure(f"X 서버에 오류가 났습니다({status})")
        if is_passing(status, response.text):
            raise TurnedAway("X가 이유를 밝히지 않고 요청을 막았습니다(403)")
        if status >= 300:
            raise Refused(status, response.text)
        if response.request.method == "POST":  # an empty read is free, and may pass with no credit
            self._out_of_credit = False


class _Adapter(TimeLimited):
    """tweepy sets no timeout and knows one host."""

    def __init__(self, base_url: str) -> None:
        super().__init__(pool_maxsize=_CONNECTIONS)
        self._base_url = base_url

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        if self._base_url:
            request.url = self._base_url + request.path_url
        options["timeout"] = TIMEOUT
        return super().send(request, *args, **options)


def _without_nulls(item: Json) -> Json:
    return {name: value for name, value in item.items() if value is not None}


def _broken(error: requests.RequestException) -> PlatformError:
    # urllib3 counts a refused connection and an unknown name among its connection timeouts.
    reason = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(reason, ConnectTimeoutError | ProxyError):
        return Unavailable("X에 연결할 수 없습니다")
    return Unsure("X의 응답을 받지 못했습니다")


def _base_url(text: str) -> str:
    if text and not is_web_address(text):
        raise UserError(
            "X_API_BASE_URL은 http://127.0.0.1:8080처럼 적어 주세요. 실제 X를 쓸 때는 비워 둡니다."
        )
    return text.rstrip("/").removesuffix("/2")
