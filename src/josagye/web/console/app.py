"""The console's routes. It changes nothing itself: each change is an operator's command in the inbox."""

import hashlib
import math
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from josagye.chat.commands import DICE, Reading
from josagye.community.hooks import roster_form
from josagye.errors import UserError
from josagye.messages import Incoming
from josagye.referee.context import Context
from josagye.referee.game_runner import find_runner
from josagye.referee.ids import GameId
from josagye.referee.referee import Referee
from josagye.referee.registry import registry_of
from josagye.referee.terminal import Answer, local_post, roster_post, submit
from josagye.roster.grids import MAX_BYTES
from josagye.roster.sheet import BadRoster, read_roster
from josagye.web.console import exports, views
from josagye.web.console.auth import SESSION_SECONDS, Auth, Session
from josagye.web.games import version_of
from josagye.web.pages import Pages, see_other
from josagye.web.site import FORM_BYTES, Site, Visit, new_token

LOGIN = "/login"
SESSION_COOKIE = "josagye_session"
LOGIN_COOKIE = "josagye_login"
_STALE = "화면을 띄운 뒤에 이 판이 더 진행되어 보내지 않았습니다. 지금의 상황을 보고 다시 눌러 주세요."
_ONE_AT_A_TIME = "명령이 여럿이라 보내지 않았습니다. 하나씩 보내 주세요."

View = Callable[[Context, Visit], views.Values]
_PAGES: dict[str, tuple[str, View]] = {
    "/": ("overview", lambda context, _: views.overview(context)),
    "/characters": ("characters", lambda context, _: views.characters(context)),
    "/commands": ("commands", lambda context, visit: views.commands(context) | {"draft": visit["draft"]}),
    "/journal": ("journal", lambda context, visit: views.journal(context, not visit["all"])),
    "/outbox": ("outbox", lambda context, _: views.outbox(context)),
    "/roster": ("roster", lambda context, _: {"preview": None, "problems": [], "pasted": ""}),
    "/exports": ("exports", lambda context, _: exports.listing(context)),
}


def console_app(
    referee: Referee, auth: Auth, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
) -> Starlette:
    return _Console(referee, auth, clock).app


class _Console:
    def __init__(self, referee: Referee, auth: Auth, clock: Callable[[], datetime]) -> None:
        self._referee = referee
        self._auth = auth
        self._clock = clock
        styles = [feature.console.style for feature in referee.configuration.registry.features]
        self._pages = Pages("console", referee.settings.zone, styles)
        site = Site(self._pages, self._gate, self._token)
        self.app = site.app(
            [
                site.get(LOGIN, self._login_page),
                site.post(LOGIN, self._log_in),
                site.post("/logout", self._log_out),
                *(site.get(path, partial(self._show, *page)) for path, page in _PAGES.items()),
                site.post("/command", self._command),
                site.post("/roster", self._preview, most_bytes=MAX_BYTES + FORM_BYTES),
                site.post("/roster/import", self._import),
                site.get("/exports/log", partial(self._read, exports.log)),
                site.get("/exports/tally", partial(self._read, exports.tally)),
                site.get("/exports/state", lambda _: exports.state(referee.state(clock()))),
            ]
        )

    def _gate(self, request: Request) -> Response | None:
        """In front of every route, so that a new one is closed without anyone's remembering to close it."""
        if request.scope["path"] == LOGIN or self._auth.session(request.cookies.get(SESSION_COOKIE, "")):
            return None
        return see_other(LOGIN if request.method == "GET" else f"{LOGIN}?lost=1")

    def _session(self, request: Request) -> Session:
        if session := self._auth.session(request.cookies.get(SESSION_COOKIE, "")):
            return session
        raise HTTPException(403)

    def _token(self, request: Request) -> str:
        if request.scope["path"] == LOGIN:
            return request.cookies.get(LOGIN_COOKIE, "")
        return self._session(request).token

    def _login_page(self, visit: Visit, status: int = 200, problem: str = "") -> Response:
        if visit["lost"]:
            problem = "로그인이 풀려 방금 보낸 것은 처리되지 않았습니다. 들어온 뒤에 다시 보내 주세요."
        token = visit.request.cookies.get(LOGIN_COOKIE) or new_token()
        response = self._pages.render("console/login", status, token=token, problem=problem)
        return _with_cookie(response, visit.request, LOGIN_COOKIE, token)

    def _log_in(self, visit: Visit) -> Response:
        address = visit.request.client.host if visit.request.client else ""
        if key := self._auth.enter(visit["password"], address):
            return _with_cookie(see_other("/"), visit.request, SESSION_COOKIE, key)
        if seconds := self._auth.seconds_to_wait(address):
            problem = f"비밀번호를 여러 번 틀렸습니다. {math.ceil(seconds / 60)}분 뒤에 다시 해 주세요."
            return self._login_page(visit, 429, problem)
        return self._login_page(visit, 401, "비밀번호가 맞지 않습니다.")

    def _log_out(self, visit: Visit) -> Response:
        self._auth.leave(visit.request.cookies[SESSION_COOKIE])
        response = see_other(LOGIN)
        response.delete_cookie(SESSION_COOKIE)
        return response

    def _read(self, read: Callable[[Context, Visit], Response], visit: Visit) -> Response:
        with self._referee.context(self._clock(), write=False) as context:
            return read(context, visit)

    def _show(self, name: str, view: View, visit: Visit, status: int = 200) -> Response:
        session, answer = self._session(visit.request), None
        if "x-refresh" not in visit.request.headers:  # a page that refreshes itself must not swallow it
            answer, session.answer = session.answer, None
        shared = {
            "token": session.token,
            "once": new_token(),
            "answer": answer,
            "path": visit.request.scope["path"],
        }
        with self._referee.context(self._clock(), write=False) as context:
            return self._pages.render(
                f"console/{name}", status, **shared, **views.frame(context), **view(context, visit)
            )

    def _command(self, visit: Visit) -> Response:
        text = _filled_in(visit) if visit["verb"] else visit["command"].strip()
        with self._referee.context(self._clock(), write=False) as context:
            reading = context.registry.reader.read(text)
        if visit["for"]:
            orders = _orders_for(visit["for"], reading)
        else:
            orders = [text if reading.commands or text.startswith("[") else f"[{text}]"]
        if len(orders) > 1:
            self._session(visit.request).answer = " ".join(orders), Answer(_ONE_AT_A_TIME, refused=True)
        else:
            self._send(visit, local_post(f"{orders[0]} {visit['reason']}".strip(), at=self._clock()))
        return see_other(visit["back"] if visit["back"] in _PAGES else "/")

    def _preview(self, visit: Visit) -> Response:
        values: views.Values = {"preview": None, "problems": [], "pasted": visit["cells"]}
        try:
            data = visit.files.get("file", visit["cells"].encode(errors="replace"))
            if not data.strip():
                raise UserError("명단 파일을 고르거나, 시트의 칸을 붙여 넣어 주세요.")
            with self._referee.context(self._clock(), write=False) as context:
                form = roster_form(registry_of(context))
            roster = read_roster(data, form, visit["sheet"].strip() or None)
            changes, refused = self._referee.preview(roster_post(roster.rows, self._clock()))
            if refused:
                raise UserError(changes)
        except UserError as error:
            values["problems"] = error.problems if isinstance(error, BadRoster) else [str(error)]
        else:
            key = new_token()
            self._session(visit.request).previewed = key, roster.rows
            values["preview"] = {"key": key, "changes": changes, "warnings": roster.warnings}
            values |= views.sheet(form, roster.rows)
        return self._show("roster", lambda *_: values, visit, 422 if values["problems"] else 200)

    def _import(self, visit: Visit) -> Response:
        key, rows = self._session(visit.request).previewed or ("", [])
        if not key or visit["once"] != key:
            raise UserError("그 뒤에 다른 명단을 미리 보았습니다. 가져올 명단을 다시 올려 주세요.")
        self._send(visit, roster_post(rows, self._clock()))
        return see_other("/characters")

    def _send(self, visit: Visit, post: Incoming) -> None:
        if not visit["once"]:
            raise HTTPException(400)
        # The inbox takes each id once. A form sent twice has one id, and so gets the same answer again.
        form = hashlib.sha256(f"{visit['once']} {post.text}".encode(errors="replace")).hexdigest()[:32]
        post = replace(post, id=f"local-{form}")
        try:
            answer = (
                Answer(_STALE, refused=True) if self._is_stale(visit, post) else submit(self._referee, post)
            )
        except UserError as error:
            answer = Answer(str(error), refused=True)
        self._session(visit.request).answer = post.text, answer

    def _is_stale(self, visit: Visit, post: Incoming) -> bool:
        """Whether the game that a button was drawn for has moved on, so that it would hit another move."""
        if not visit["version"]:
            return False
        with self._referee.context(post.at, write=False) as context:
            game_id = visit["version"].partition(" ")[0]
            table = context.registry.game_types.get(GameId(game_id).kind)
            known = table and context.records.get(table.record_type, game_id)
            current = known and version_of(find_runner(context, game_id)) == visit["version"]
            return not current and context.tx.inbox.get(post.id) is None


def _filled_in(visit: Visit) -> str:
    """The command of a feature's form. What is typed in one field must stay one argument."""
    values = [value.strip() for name, value in visit.fields.items() if name.startswith("field-")]
    if any(not value or set(unicodedata.normalize("NFKC", value)) & set("[]【】/") for value in values):
        raise UserError("모든 칸을 채워 주세요. 칸에는 대괄호와 /를 쓸 수 없습니다.")
    return f"[{'/'.join([visit['verb'], *values])}]"


def _orders_for(name: str, post: Reading) -> list[str]:
    """A player's post may be pasted whole. Nothing in it may be left to run as the operator's own command."""
    moves = [command for command in post.commands if command.verb != DICE]  # a stand-in's move rolls itself
    inner = dict.fromkeys(str(command)[1:-1] for command in moves or post.commands)
    return [f"[대리/{name}/{command}]" for command in inner or [post.prose]]


def _with_cookie(response: Response, request: Request, name: str, value: str) -> Response:
    # A host that ends HTTPS in front of us says so in this header. A false claim only locks its sender out.
    secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
    response.set_cookie(name, value, SESSION_SECONDS, secure=secure, httponly=True, samesite="strict")
    return response
