"""The rehearsal page's routes. It has no password, so it answers to loopback names alone."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from josagye.errors import UserError
from josagye.platforms.embedded import BOT
from josagye.referee.context import Context
from josagye.rehearsal.auto_player import next_deadline
from josagye.rehearsal.buttons import awaited_handles, character_of
from josagye.rehearsal.parts import rehearsal_parts
from josagye.rehearsal.recording import Recording
from josagye.rehearsal.setup import SCRIPT_NAME
from josagye.web.cast import sides
from josagye.web.pages import Pages, download, see_other
from josagye.web.rehearsal.card import belongings_of
from josagye.web.rehearsal.moves import rows_for
from josagye.web.rehearsal.steps import JUMPS, Steps
from josagye.web.rehearsal.timeline import ALL, DIRECT, MINE, thread_of, timeline
from josagye.web.rehearsal.workbook_source import WorkbookSource
from josagye.web.serve import LOOPBACK_NAMES
from josagye.web.site import FORM_BYTES, Site, Visit, host_name, new_token
from josagye.workbook.limits import FILE_LIMITS
from josagye.workbook.templates.xlsx import template_as_xlsx

SPECTATOR = "spectator"  # an account on no roster
_PAUSED = "일시정지 중입니다. 운영진 계정으로 [재개]를 보내면 이어집니다."

Step = Callable[[Visit], str | None]


def rehearsal_app(recording: Recording) -> Starlette:
    return _Page(recording).app


class _Page:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._steps = steps = Steps(recording)
        self._source = WorkbookSource(recording)
        self._pages = Pages("rehearsal", recording.setup.settings.zone)
        self._token = new_token()
        self._spent: set[str] = set()  # forms already sent: a double click is one step
        self._notice = self._problem = ""  # of the last step, to show once
        self._seen = len(recording.sandbox.platform.history)
        site = Site(self._pages, self._gate, lambda _: self._token)
        forms: dict[str, Step] = {
            "/post": steps.post,
            "/play": steps.play_on,
            "/move": steps.move_once,
            "/next": steps.next_deadline,
            "/clock": steps.set_clock,
            "/dice": steps.set_dice,
            "/rewind": steps.rewind,
            "/restart": steps.restart,
        }
        uploads: dict[str, Step] = {"/workbook": self._open_workbook, "/reload": self._reload_workbook}
        upload_bytes = FILE_LIMITS.size + FORM_BYTES
        self.app = site.app(
            [
                site.get("/", self._show),
                site.get("/script", self._script),
                site.get("/templates/{name}", self._template),
                site.get("/pictures/{post}", self._picture),
                *(site.post(path, partial(self._step, step)) for path, step in forms.items()),
                *(site.post(path, partial(self._step, step), upload_bytes) for path, step in uploads.items()),
            ]
        )

    def _gate(self, request: Request) -> Response | None:
        # Another site can point its own name at this machine, but cannot change the name that it asks for.
        if host_name(request) in LOOPBACK_NAMES:
            return None
        return self._pages.problem(403, "예행연습은 이 컴퓨터의 127.0.0.1 주소로만 열 수 있습니다.")

    def _show(self, visit: Visit) -> Response:
        sandbox = self._recording.sandbox
        notice, problem = self._notice, self._problem
        self._notice = self._problem = ""
        with self._recording.context() as context:
            you = _viewer(context, visit)
            me = character_of(context, you)
            thread = visit["thread"] or (MINE if me else ALL)
            cast = sides(context)
            names = {who.handle: who.name for who in context.people.roster} | {
                SPECTATOR: "구경꾼",
                BOT: "조사계",
            }
            deadline = next_deadline(context)
            return self._pages.render(
                "rehearsal/page",
                token=self._token,
                once=new_token(),
                sent=self._steps.sent,
                you=you,
                me=me and context.people.shown(me),
                cards=[parts.character(context, me) for parts in rehearsal_parts(context) if me],
                belongings=me and belongings_of(context, me),
                welcomes=[parts.welcome for parts in rehearsal_parts(context) if parts.welcome],
                cast=cast,
                names=dict.fromkeys(context.settings.operators, "운영진") | names,
                sides={who.handle: side.colour for side in cast for who in side.members},
                awaited=awaited_handles(context),
                operators=context.settings.operators,
                spectator=SPECTATOR,
                bot=BOT,
                thread=thread,
                timeline=timeline(context, sandbox.platform, you, thread, bool(visit["all"]), self._seen),
                rows=rows_for(context, you),
                direct=thread == DIRECT or you in context.settings.operators,
                now=context.now,
                next_hour=context.now.replace(minute=0, second=0) + timedelta(hours=1),
                jumps=JUMPS,
                upcoming=deadline and (deadline.due, context.voice.word("deadline", deadline.name)),
                dice=list(sandbox.chance.queue),
                notice=_PAUSED if context.pause.wanted and not notice else notice,
                problem=problem,
                untouched=not self._recording.can_rewind,
                is_new=self._recording.is_new,
                setup=self._recording.setup,
                source=self._source,
            )

    def _script(self, visit: Visit) -> Response:
        return download(SCRIPT_NAME, self._recording.script.encode(), "text/plain")

    def _template(self, visit: Visit) -> Response:
        if (template := self._source.templates.get(visit.request.path_params["name"])) is None:
            raise HTTPException(404)
        return download(f"{template.name}.xlsx", template_as_xlsx(template), "application/octet-stream")

    def _picture(self, visit: Visit) -> Response:
        post = self._recording.sandbox.platform.posts.get(visit.request.path_params["post"])
        if post is None or post.image is None:
            raise HTTPException(404)
        return Response(post.image, media_type="image/png")

    def _open_workbook(self, visit: Visit) -> str:
        if "file" in visit.files:
            return self._source.open_upload(*_upload(visit))
        if visit["launched"] and self._source.launched_with:
            return self._source.open_launched()
        if visit["template"]:
            return self._source.open_template(visit["template"])
        return self._source.open_link(visit["link"])

    def _reload_workbook(self, visit: Visit) -> str:
        return self._source.reload_upload(*_upload(visit)) if "file" in visit.files else self._source.reload()

    def _step(self, step: Step, visit: Visit) -> Response:
        recording, sandbox = self._recording, self._recording.sandbox
        with recording.context() as context:
            if visit["as"] != _viewer(context, visit) and visit["once"] not in self._spent:
                raise UserError("명단에 없는 계정입니다. 화면을 새로 고쳐 주세요.")
        if visit["once"] not in self._spent:
            length, seen = len(recording.lines), len(sandbox.platform.history)
            try:
                self._notice = step(visit) or ""
                self._spent.add(visit["once"])
            except UserError as error:
                self._problem = str(error.__cause__ or error)
            recording.mark(length)
            self._seen = seen if recording.sandbox is sandbox else len(recording.sandbox.platform.history)
        thread = ALL if step == self._steps.move_once else self._thread_after(visit)
        return see_other(f"/?{urlencode({'as': visit['as']} | ({'thread': thread} if thread else {}))}")

    def _thread_after(self, visit: Visit) -> str:
        """The one in view, unless it would hide the answer. After a DM the next text is one too."""
        thread, history = visit["thread"], self._recording.sandbox.platform.history
        with self._recording.context() as context:
            new = [thread_of(context, post) for post in history[self._seen :] if post.visible_to(visit["as"])]
        stays = all(each == DIRECT for each in new[:1]) if thread == DIRECT else set(new) == {thread}
        return thread if stays or thread == ALL else ""


def _viewer(context: Context, visit: Visit) -> str:
    handles = [*(who.handle for who in context.people.roster), *context.settings.operators, SPECTATOR]
    return visit["as"] if visit["as"] in handles else handles[0]


def _upload(visit: Visit) -> tuple[bytes, str]:
    """A CSV file's tab is named after the file, whose name the page's script sends beside it."""
    return visit.files["file"], visit["name"] or "올린 파일"
