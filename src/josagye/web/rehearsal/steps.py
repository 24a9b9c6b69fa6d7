"""What the page's forms do to a rehearsal. Each returns a notice or nothing, or raises UserError."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from josagye.errors import UserError
from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.rehearsal.buttons import game_to_name, windows_for
from josagye.rehearsal.recording import Recording
from josagye.text import clean
from josagye.web.site import Visit

JUMPS = {"10분": timedelta(minutes=10), "1시간": timedelta(hours=1), "하루": timedelta(days=1)}
_FACES = re.compile(r"[\s,]*(?:[1-9][0-9]{0,8}(?:[\s,]+|$))*")
_SEED = re.compile(r"-?[0-9]{1,30}")
_STOPS = {
    Stop.YOUR_MOVE: "내 차례입니다. 아래 버튼을 누르거나 직접 적어 보내세요.",
    Stop.GAME_OVER: "한 판이 끝났습니다.",
    Stop.DAY_OVER: "하루가 끝났습니다. 더 진행하면 다음 날이 열립니다.",
    Stop.TIME_PASSED: "다음 일정까지 넘겼습니다.",
    Stop.NOTHING_LEFT: "지금은 더 진행할 것이 없습니다.",
}


class Steps:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.sent = ""  # the `once` of the last form whose typed text went out, so that its box is emptied

    def post(self, visit: Visit) -> str | None:
        """A button sends its command after what was typed, if that is prose for the same readers."""
        you, typed, command = visit["as"], clean(visit["text"]).strip(), visit["mention"] or visit["dm"]
        if not (typed or command):
            raise UserError("보낼 글을 적어 주세요.")
        direct = bool(visit["dm"] if command else visit["direct"])
        with self._recording.context() as context:
            thread = visit.request.query_params.get("game", "") if command else visit["thread"]
            game = game_to_name(context, you, thread)
            has_command = bool(context.registry.reader.read(typed).commands)
        if command and typed and (has_command or direct != bool(visit["direct"])):
            self._recording.post(you, command, direct, game)
            marked = "DM으로 표시한" if visit["direct"] else "DM으로 표시하지 않은"
            which = "명령이 든" if has_command else marked
            return f"버튼의 명령만 보냈습니다. {which} 글은 입력 칸에 남겨 두었습니다."
        self._recording.post(you, f"{typed} {command}".strip(), direct, game)
        self.sent = visit["once"]
        return None

    def play_on(self, visit: Visit) -> str:
        if (stop := self._others(visit).play_on()) is not Stop.YOUR_WINDOW:
            return _STOPS[stop]
        with self._recording.context() as context:
            return next(iter(windows_for(context, visit["as"]).values()))

    def move_once(self, visit: Visit) -> str | None:
        return None if self._others(visit).move_once() else "지금 움직일 다른 캐릭터가 없습니다."

    def next_deadline(self, visit: Visit) -> None:
        if (deadline := self._recording.sandbox.next_deadline) is None:
            raise UserError("남은 일정이 없습니다.")
        self._others(visit).skip_to(deadline)

    def set_clock(self, visit: Visit) -> None:
        now = self._recording.sandbox.now
        moment = now + JUMPS[visit["by"]] if visit["by"] in JUMPS else self._moment(visit["moment"])
        if timedelta() <= now - moment < timedelta(minutes=1):  # the field has no seconds
            return
        if visit["silent"]:
            self._recording.advance_to(moment)
        else:
            self._others(visit).skip_to(moment)

    def set_dice(self, visit: Visit) -> str:
        typed = clean(visit["faces"])
        if not _FACES.fullmatch(typed):
            raise UserError("주사위 눈은 1 이상의 수를 40 12처럼 띄어 적어 주세요.")
        faces = [int(face) for face in re.findall("[0-9]+", typed)]
        self._recording.queue_dice(faces)
        return "다음 주사위부터 이 순서로 나옵니다." if faces else "정해 둔 주사위 눈을 비웠습니다."

    def rewind(self, visit: Visit) -> str:
        self._recording.rewind()
        return "한 단계 뒤로 돌아왔습니다."

    def restart(self, visit: Visit) -> None:
        setup, seed = self._recording.setup, visit["seed"].strip()
        if (start := setup.openings.get(visit["opening"])) is None:
            raise UserError("다시 시작할 날을 골라 주세요.")
        if seed and not _SEED.fullmatch(seed):
            raise UserError("시드는 정수로 적어 주세요.")
        setup = replace(setup, seed=int(seed or setup.seed), workbook=self._recording.workbook)
        self._recording.start_over(start, setup)

    def _others(self, visit: Visit) -> AutoPlayer:
        return AutoPlayer(self._recording, visit["as"])

    def _moment(self, typed: str) -> datetime:
        try:
            return datetime.fromisoformat(typed).replace(tzinfo=self._recording.setup.settings.zone)
        except ValueError:
            raise UserError("날짜와 시각을 모두 골라 주세요.") from None
