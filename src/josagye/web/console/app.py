"""The console's routes. It changes nothing itself: each change is an operator's command in the inbox."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from starlette.applications import Starlette
from starlette.responses import Response

from josagye.errors import UserError
from josagye.referee.context import Context
from josagye.referee.referee import Referee
from josagye.referee.terminal import roster_post
from josagye.roster.grids import MAX_BYTES
from josagye.web.console import exports, journal_page, ledger_page, roster_page, views, workbook_page
from josagye.web.console.auth import Auth
from josagye.web.console.login import LOGIN, LOGOUT, Login
from josagye.web.console.pending import Pending
from josagye.web.console.sending import Sender
from josagye.web.pages import Pages, see_other
from josagye.web.site import FORM_BYTES, Site, Visit, new_token
from josagye.workbook.limits import FILE_LIMITS

View = Callable[[Context, Visit], views.Values]
_PAGES: dict[str, tuple[str, View]] = {
    "/": ("overview", lambda context, _: views.overview(context)),
    "/characters": ("characters", lambda context, _: views.characters(context)),
    "/ledger": ("ledger", lambda context, visit: ledger_page.view(context, visit["who"], visit["before"])),
    "/commands": ("commands", lambda context, visit: views.commands(context) | {"draft": visit["draft"]}),
    "/journal": ("journal", lambda context, visit: journal_page.view(context, not visit["all"])),
    "/outbox": ("outbox", lambda context, _: views.outbox(context)),
    "/roster": ("roster", lambda context, _: {"preview": None, "problems": []}),
    "/workbook": ("workbook", lambda context, _: workbook_page.view(context)),
    "/exports": ("exports", lambda context, _: exports.listing(context)),
}


def console_app(
    referee: Referee, auth: Auth, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
) -> Starlette:
    return _Console(referee, auth, clock).app


class _Console:
    def __init__(self, referee: Referee, auth: Auth, clock: Callable[[], datetime]) -> None:
        self._referee = referee
        self._clock = clock
        styles = [feature.console.style for feature in referee.configuration.registry.features]
        self._pages = Pages("console", referee.settings.zone, styles)
        self._login = login = Login(auth, self._pages)
        self._site = site = Site(self._pages, login.gate, login.token)
        self._sender = Sender(referee, site, clock)
        self.app = site.app(
            [
                site.get(LOGIN, login.page),
                site.post(LOGIN, login.log_in),
                site.post(LOGOUT, login.log_out, needs_token=False),  # an old tab must be able to
                *(site.get(path, partial(self._show, *page)) for path, page in _PAGES.items()),
                site.post("/command", self._command),
                site.post("/roster", self._preview_roster, most_bytes=MAX_BYTES + FORM_BYTES),
                site.post("/roster/import", self._import_roster),
                site.post("/workbook", self._preview_workbook, most_bytes=FILE_LIMITS.size + FORM_BYTES),
                site.post("/workbook/import", self._import_workbook),
                site.get("/exports/log", partial(self._read, exports.log)),
                site.get("/exports/tally", partial(self._read, exports.tally)),
                site.get("/exports/state", lambda _: exports.state(referee.state(clock()))),
            ]
        )

    def _pending(self, visit: Visit) -> Pending:
        return self._login.session(visit.request).pending

    def _read(self, read: Callable[[Context, Visit], Response], visit: Visit) -> Response:
        with self._referee.context(self._clock(), write=False) as context:
            return read(context, visit)

    def _show(self, name: str, view: View, visit: Visit, status: int = 200) -> Response:
        session, url = self._login.session(visit.request), visit.request.url
        self._sender.collect_answers(session.pending)
        # A page that refreshes itself takes answers only if it waits for one: they may be another tab's.
        takes_answers = visit.request.headers.get("x-refresh", "answers") == "answers"
        answered = session.pending.take_answered() if takes_answers else []
        shared = {
            "token": session.token,
            "once": new_token(),
            "pending": session.pending,
            "answered": answered,
            "refused": next((sent.fields for sent in answered if sent.answer and sent.answer.refused), {}),
            "forms_sent": {sent.fields.get("form") for sent in (*answered, *session.pending.sent.values())},
            "path": url.path,
            "back": f"{url.path}?{url.query}" if url.query and not visit["draft"] else url.path,
        }
        with self._referee.context(self._clock(), write=False) as context:
            return self._pages.render(
                f"console/{name}", status, **shared, **views.frame(context), **view(context, visit)
            )

    def _command(self, visit: Visit) -> Response:
        self._sender.send_form(self._pending(visit), visit)
        return see_other(visit["back"] if visit["back"].partition("?")[0] in _PAGES else "/")

    def _preview_roster(self, visit: Visit) -> Response:
        values = roster_page.preview(self._referee, self._pending(visit), visit, self._clock())
        return self._show("roster", lambda *_: values, visit, 422 if values["problems"] else 200)

    def _import_roster(self, visit: Visit) -> Response:
        pending = self._pending(visit)
        if not pending.roster or visit["once"] != pending.roster.key:
            raise UserError("그 뒤에 다른 명단을 미리 보았습니다. 가져올 명단을 다시 올려 주세요.")
        self._sender.send(pending, visit, roster_post(pending.roster.rows, self._clock()))
        return see_other("/characters")

    def _preview_workbook(self, visit: Visit) -> Response:
        values = workbook_page.preview(self._referee, self._site, self._pending(visit), visit, self._clock())
        status = 422 if values["problems"] else 200
        return self._show("workbook", lambda context, _: workbook_page.view(context) | values, visit, status)

    def _import_workbook(self, visit: Visit) -> Response:
        pending = self._pending(visit)
        self._sender.send(
            pending, visit, workbook_page.import_post(self._referee, pending, visit, self._clock())
        )
        return see_other("/workbook")
