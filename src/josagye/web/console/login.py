"""Logging in and out, and the one check in front of every other route."""

import math

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from josagye.web.console.auth import SESSION_SECONDS, Auth, Session
from josagye.web.pages import Pages, see_other
from josagye.web.site import Visit, new_token

LOGIN, LOGOUT = "/login", "/logout"
SESSION_COOKIE = "josagye_session"
LOGIN_COOKIE = "josagye_login"


class Login:
    def __init__(self, auth: Auth, pages: Pages) -> None:
        self._auth = auth
        self._pages = pages

    def gate(self, request: Request) -> Response | None:
        """In front of every route, so that a new one is closed without anyone's remembering to close it."""
        path = request.scope["path"]
        if path == LOGIN or self._auth.session(request.cookies.get(SESSION_COOKIE, "")):
            return None
        return see_other(LOGIN if request.method == "GET" or path == LOGOUT else f"{LOGIN}?lost=1")

    def session(self, request: Request) -> Session:
        if session := self._auth.session(request.cookies.get(SESSION_COOKIE, "")):
            return session
        raise HTTPException(403)

    def token(self, request: Request) -> str:
        if request.scope["path"] == LOGIN:
            return request.cookies.get(LOGIN_COOKIE, "")
        return self.session(request).token

    def page(self, visit: Visit, status: int = 200, problem: str = "") -> Response:
        if visit["lost"]:
            problem = "로그인이 풀려 방금 보낸 것은 처리되지 않았습니다. 들어온 뒤에 다시 보내 주세요."
        token = visit.request.cookies.get(LOGIN_COOKIE) or new_token()
        response = self._pages.render("console/login", status, token=token, problem=problem)
        return _with_cookie(response, visit.request, LOGIN_COOKIE, token)

    def log_in(self, visit: Visit) -> Response:
        address = visit.request.client.host if visit.request.client else ""
        if key := self._auth.enter(visit["password"], address):
            return _with_cookie(see_other("/"), visit.request, SESSION_COOKIE, key)
        if seconds := self._auth.seconds_to_wait(address):
            problem = f"비밀번호를 여러 번 틀렸습니다. {math.ceil(seconds / 60)}분 뒤에 다시 해 주세요."
            return self.page(visit, 429, problem)
        return self.page(visit, 401, "비밀번호가 맞지 않습니다.")

    def log_out(self, visit: Visit) -> Response:
        self._auth.leave(visit.request.cookies[SESSION_COOKIE])
        response = see_other(LOGIN)
        response.delete_cookie(SESSION_COOKIE)
        return response


def _with_cookie(response: Response, request: Request, name: str, value: str) -> Response:
    # A host that ends HTTPS in front of us says so in this header. A false claim only locks its sender out.
    secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
    response.set_cookie(name, value, SESSION_SECONDS, secure=secure, httponly=True, samesite="strict")
    return response
