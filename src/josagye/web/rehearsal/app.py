"""The rehearsal page's routes. It has no password, so it answers to loopback names alone."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from josagye.errors import UserError
from josagye.platforms.embedded import BOT
from josagye.referee.context import Context
from josagye.referee.game_runner import all_running
from josagye.rehearsal.auto_player import AutoPlayer, Stop, next_deadline
from josagye.rehearsal.buttons import awaited_handles, buttons_for, character_of, player_in
from josagye.rehearsal.parts import rehearsal_parts, view_of
from josagye.rehearsal.recording import SCRIPT_NAME, Recording
from josagye.text import clean
from josagye.web.cast import sides
from josagye.web.pages import Pages, download, see_other
from josagye.web.rehearsal.timeline import ALL, DIRECT, MINE, timeline
from josagye.web.serve import LOOPBACK_NAMES
from josagye.web.site import Site, Visit, host_name, new_token

SPECTATOR = "spectator"  # an account on no roster
_PAUSED = "일시정지 중입니다. 운영진 계정으로 [재개]를 보내면 이어집니다."
_STOPS = {
    Stop.YOUR_MOVE: "내 차례입니다. 아래 버튼을 누르거나 직접 적어 보내세요.",
    Stop.GAME_OVER: "한 판이 끝났습니다.",
    Stop.DAY_OVER: "하루가 끝났습니다. 더 진행하면 다음 날이 열립니다.",
    Stop.TIME_PASSED: "다음 일정까지 넘겼습니다.",
    Stop.NOTHING_LEFT: "지금은 더 진행할 것이 없습니다.",
}


def rehearsal_app(recording: Recording) -> Starlette:
    return _Page(recording).app


class _Page:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._pages = Pages("rehearsal", recording.setup.settings.zone)
        self._token = new_token()
        self._spent: set[str] = set()  # forms already sent: a double click is one step
        self._notice = self._problem = ""  # of the last step, to show once
        self._seen = len(recording.sandbox.platform.history)
        site = Site(self._pages, self._gate, lambda _: self._token)
        steps = {
            "/post": self._post,
            "/play": self._play_on,
            "/move": self._move_once,
            "/next": self._next_deadline,
            "/clock": self._set_clock,
            "/rewind": self._rewind,
            "/restart": self._restart,
        }
        self.app = site.app(
            [
                site.get("/", self._show),
                site.get("/script", self._script),
                site.get("/pictures/{post}", self._picture),
                *(site.post(path, partial(self._step, step)) for path, step in steps.items()),
            ]
        )

    def _gate(self, request: Request) -> Response | None:
        # Another site can point its own name at this machine, but cannot change the name that it asks for.
        if host_name(request) in LOOPBACK_NAMES:
            return None
        return self._pages.problem(403, "예행연습은 이 컴퓨터의 127.0.0.1 주소로만 열 수 있습니다.")

    def _show(self, visit: Visit) -> Response:
        sandbox, setup = self._recording.sandbox, self._recording.setup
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
                "rehearsal",
                token=self._token,
                once=new_token(),
                you=you,
                me=me and context.people.shown(me),
                cards=[parts.character(context, me) for parts in rehearsal_parts(context) if me],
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
                moves=buttons_for(context, you),
                direct=thread == DIRECT or you in context.settings.operators,
                now=context.now,
                upcoming=deadline and (deadline.due, context.voice.word("deadline", deadline.name)),
                notice=_PAUSED if context.pause.wanted and not notice else notice,
                problem=problem,
                untouched=not self._recording.can_rewind,
                setup=setup,
            )

    def _script(self, visit: Visit) -> Response:
        return download(SCRIPT_NAME, self._recording.script.encode(), "text/plain")

    def _picture(self, visit: Visit) -> Response:
        post = self._recording.sandbox.platform.posts.get(visit.request.path_params["post"])
        if post is None or post.image is None:
            raise HTTPException(404)
        return Response(post.image, media_type="image/png")

    def _step(self, step: Callable[[Visit, str], str | None], visit: Visit) -> Response:
        recording, sandbox = self._recording, self._recording.sandbox
        with recording.context() as context:
            you = _viewer(context, visit)
        if visit["as"] != you:
            raise UserError("명단에 없는 계정입니다. 화면을 새로 고쳐 주세요.")
        if visit["once"] not in self._spent:
            length, seen = len(recording.lines), len(sandbox.platform.history)
            try:
                self._notice = step(visit, you) or ""
                self._spent.add(visit["once"])
            except UserError as error:
                self._problem = str(error.__cause__ or error)
            recording.mark(length)
            self._seen = seen if recording.sandbox is sandbox else len(recording.sandbox.platform.history)
        # Out of any one thread, since the answer may be in another.
        view = {"thread": ALL} if visit["thread"] == ALL or step == self._move_once else {}
        return see_other(f"/?{urlencode({'as': you, **view})}")

    def _post(self, visit: Visit, you: str) -> None:
        """A command's button sends it after whatever was typed."""
        button = visit["mention"] or visit["dm"]
        text = clean(f"{visit['text'].strip()} {button}").strip()
        if not text:
            raise UserError("보낼 글을 적어 주세요.")
        self._recording.post(you, text, direct=bool(visit["dm"] if button else visit["direct"]))

    def _play_on(self, visit: Visit, you: str) -> str:
        if (stop := AutoPlayer(self._recording, you).play_on()) is not Stop.YOUR_WINDOW:
            return _STOPS[stop]
        with self._recording.context() as context:
            yours = (runner for runner in all_running(context) if player_in(runner, you))
            return next(view_of(each).window_advice for each in yours if each.game_type.window(each.state))

    def _move_once(self, visit: Visit, you: str) -> str | None:
        return None if AutoPlayer(self._recording, you).move_once() else "지금 움직일 다른 캐릭터가 없습니다."

    def _next_deadline(self, visit: Visit, you: str) -> None:
        if (deadline := self._recording.sandbox.next_deadline) is None:
            raise UserError("남은 일정이 없습니다.")
        self._recording.advance_to(deadline)

    def _set_clock(self, visit: Visit, you: str) -> None:
        try:
            moment = datetime.fromisoformat(visit["moment"]).replace(
                tzinfo=self._recording.setup.settings.zone
            )
        except ValueError:
            raise UserError("날짜와 시각을 모두 골라 주세요.") from None
        self._recording.advance_to(moment)

    def _rewind(self, visit: Visit, you: str) -> str:
        self._recording.rewind()
        return "한 단계 뒤로 돌아왔습니다."

    def _restart(self, visit: Visit, you: str) -> None:
        if (start := self._recording.setup.openings.get(visit["opening"])) is None:
            raise UserError("다시 시작할 날을 골라 주세요.")
        self._recording.start_over(start)


def _viewer(context: Context, visit: Visit) -> str:
    handles = [*(who.handle for who in context.people.roster), *context.settings.operators, SPECTATOR]
    return visit["as"] if visit["as"] in handles else handles[0]
