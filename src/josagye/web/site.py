"""What both pages stand on: protective headers, refusing other sites' requests, and reading forms."""

import hmac
import logging
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from josagye.errors import UserError, trace_without_values
from josagye.store.database import STORAGE_TROUBLE
from josagye.web.pages import Pages

log = logging.getLogger(__name__)

FORM_BYTES = 128 * 1024
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with none at all, browsers send `Origin: null`
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_PROBLEMS = {
    400: "보낸 내용을 읽지 못했습니다. 화면을 새로 고친 뒤 다시 보내 주세요.",
    403: "다른 사이트나 오래된 화면에서 온 요청이라 처리하지 않았습니다. 화면을 새로 고쳐 주세요.",
    404: "없는 주소입니다.",
    405: "이 주소는 화면의 버튼으로만 쓸 수 있습니다.",
    413: "보낸 내용이 너무 커서 받지 않았습니다. 명단은 5MB, 운영 시트는 20MB까지 올릴 수 있습니다.",
    500: "내부 오류가 생겼습니다. 자세한 내용은 프로그램의 로그에 있습니다.",
    503: "데이터베이스에 닿지 못했습니다. 잠시 뒤에 새로 고쳐 주세요.",
}


@dataclass(frozen=True)
class Visit:
    request: Request
    fields: Mapping[str, str]  # a form's if posted, else the address's
    files: Mapping[str, bytes] = field(default_factory=dict)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")


def new_token() -> str:
    return secrets.token_urlsafe(24)


def same_secret(given: str, expected: str) -> bool:
    """In constant time. An empty secret matches nothing."""
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode()) and bool(expected)


class Site:
    """`gate` may answer a request in place of any route. `token` is what that visitor's forms must carry."""

    def __init__(
        self, pages: Pages, gate: Callable[[Request], Response | None], token: Callable[[Request], str]
    ) -> None:
        self._pages = pages
        self._gate = gate
        self._token = token
        self._one_at_a_time = threading.Lock()  # handlers share one connection to the database

    def get(self, path: str, handler: Callable[[Visit], Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await run_in_threadpool(self._run, handler, Visit(request, request.query_params))

        return Route(path, endpoint)

    def post(
        self,
        path: str,
        handler: Callable[[Visit], Response],
        most_bytes: int = FORM_BYTES,
        needs_token: bool = True,
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            visit = await _read_form(request, most_bytes)
            if needs_token and not same_secret(visit["token"], self._token(request)):
                raise HTTPException(403)
            return await run_in_threadpool(self._run, handler, visit)

        return Route(path, endpoint, methods=["POST"])

    def app(self, routes: Sequence[Route]) -> Starlette:
        return Starlette(
            routes=routes,
            middleware=[Middleware(BaseHTTPMiddleware, dispatch=self._guard)],
            exception_handlers={HTTPException: self._explain},
        )

    @contextmanager
    def letting_others_in(self) -> Iterator[None]:
        """Around a handler's wait. It must not touch the database meanwhile, nor have a transaction open."""
        self._one_at_a_time.release()
        try:
            yield
        finally:
            self._one_at_a_time.acquire()

    async def _guard(self, request: Request, proceed: RequestResponseEndpoint) -> Response:
        if request.method not in ("GET", "HEAD") and _is_from_elsewhere(request):
            response = self._problem(403)
        else:
            response = self._gate(request) or await proceed(request)
        response.headers.update({**_HEADERS, "Content-Security-Policy": self._pages.policy})
        return response

    def _run(self, handler: Callable[[Visit], Response], visit: Visit) -> Response:
        try:
            with self._one_at_a_time:
                return handler(visit)
        except HTTPException:
            raise
        except UserError as error:
            return self._pages.problem(400, str(error))
        except Exception as error:
            log.error("내부 오류\n%s", trace_without_values(error))
            return self._problem(503 if isinstance(error, STORAGE_TROUBLE) else 500)

    def _explain(self, request: Request, error: Exception) -> Response:
        return self._problem(error.status_code if isinstance(error, HTTPException) else 500)

    def _problem(self, status: int) -> Response:
        return self._pages.problem(status, _PROBLEMS.get(status, _PROBLEMS[400]))


def host_name(request: Request) -> str | None:
    try:
        return urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        return None


def _is_from_elsewhere(request: Request) -> bool:
    # Browsers send the first header only to HTTPS and loopback addresses. It also survives a proxy.
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


async def _read_form(request: Request, most_bytes: int) -> Visit:
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in request.headers:
        raise HTTPException(411)
    if int(length) > most_bytes:
        raise HTTPException(413)
    fields, files = {}, {}
    try:
        async with request.form(max_files=1, max_fields=20, max_part_size=most_bytes) as form:
            for name, value in form.items():
                if isinstance(value, str):
                    fields[name] = value
                elif value.filename:
                    files[name] = await value.read()
    except (ValueError, ClientDisconnect):  # the multipart parser's errors are ValueErrors
        raise HTTPException(400) from None
    return Visit(request, fields, files)
