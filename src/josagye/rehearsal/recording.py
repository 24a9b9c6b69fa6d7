"""A rehearsal that writes its own script. Every step is a line, so a saved script cannot differ from it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from datetime import datetime, timedelta

from josagye.errors import UserError
from josagye.referee.context import Context
from josagye.rehearsal.packing import PACKED, pack, roster_fingerprint, settings_fingerprint, unpack
from josagye.rehearsal.sandbox import Sandbox
from josagye.rehearsal.script import Rehearsal, post_line
from josagye.rehearsal.setup import Setup
from josagye.workbook.snapshot import Snapshot

_LONGEST_JUMP = timedelta(days=60)
_WORKBOOK = "workbook "


class Recording:
    """A step that raises UserError leaves everything as it was."""

    def __init__(self, setup: Setup) -> None:
        self._open = ExitStack()
        # Taken now, since the wording file may be edited while the page is open.
        self._settings_fingerprint = settings_fingerprint(setup.settings)
        self.start_over(setup=setup)

    @property
    def sandbox(self) -> Sandbox:
        return self._rehearsal.sandbox

    @property
    def can_rewind(self) -> bool:
        return bool(self._marks)

    @property
    def is_new(self) -> bool:
        """Nothing has been played: its one line sets the clock."""
        return len(self.lines) == 1

    @property
    def workbook(self) -> Snapshot | None:
        """The version that was read last."""
        reloads = _reloads(self.lines)
        return unpack(reloads[-1].removeprefix(_WORKBOOK)) if reloads else self.setup.workbook

    @property
    def script(self) -> str:
        setup, roster = self.setup, self.setup.starting_roster
        opening = [
            f"# 다시 돌리기: {setup.replay_command}",
            "# josagye 명령이 없다면 그 자리에 python3 scripts/run.py를 적으세요.",
            "# 다른 설정이나 명단으로 돌려 보려면 아래의 settings 줄이나 roster 줄을 지우세요.",
            f"settings {self._settings_fingerprint}",
            f"roster {roster_fingerprint(roster) if roster else 'none'}",
            f"seed {setup.seed}",
        ]
        if self.workbook:
            opening.append("# workbook 줄에는 운영 시트가 통째로 들어 있습니다. 플레이어에게 보내지 마세요.")
        if setup.workbook:
            opening.append(_WORKBOOK + pack(setup.workbook))
        unused_dice = ["dice none"] if self.sandbox.chance.queue else []
        return "\n".join([*opening, *self.lines, *unused_dice, ""])

    def context(self) -> AbstractContextManager[Context]:
        """For looking only."""
        return self.sandbox.referee.context(self.sandbox.now, write=False)

    def post(self, handle: str, text: str, direct: bool = False, game: str = "") -> None:
        self._perform(post_line(handle, text, direct, game))

    def queue_dice(self, faces: Sequence[int]) -> None:
        """In place of those that are waiting."""
        if self.sandbox.chance.queue:
            self._perform("dice none")
        if faces:
            self._perform(f"dice {' '.join(map(str, faces))}")

    def check_jump(self, moment: datetime) -> None:
        if abs(moment - self.sandbox.now) > _LONGEST_JUMP:
            raise UserError(f"시계는 앞으로만, 한 번에 {_LONGEST_JUMP.days}일까지 넘길 수 있습니다.")
        self.sandbox.check_ahead(moment)

    def advance_to(self, moment: datetime) -> None:
        self.check_jump(moment)
        self._perform(self._clock(self.setup, moment))

    def reload(self, workbook: Snapshot) -> None:
        """As when a watched sheet changes. With nothing played, it is as if it had been so from the start."""
        if self.is_new:
            self._replay(replace(self.setup, workbook=workbook), self.lines)
        else:
            self._perform(_WORKBOOK + pack(workbook))

    def mark(self, length: int) -> None:
        """The lines after the first `length` make one step for `rewind`. A reload is no step."""
        added = self.lines[length:]
        if added != _reloads(added):
            self._marks.append(length)

    def rewind(self) -> None:
        """The latest workbook stays, so that a step can be tried again after an edit."""
        if self._marks:
            length = self._marks[-1]
            self._replay(self.setup, [*self.lines[:length], *_reloads(self.lines[length:])[-1:]])
            self._marks.pop()

    def start_over(self, start: datetime | None = None, setup: Setup | None = None) -> None:
        """Unless told otherwise: at the usual moment, with the latest workbook."""
        setup = setup or replace(self.setup, workbook=self.workbook)
        self._replay(setup, [self._clock(setup, start or next(iter(setup.openings.values())))])
        self._marks: list[int] = []

    def close(self) -> None:
        self._open.close()

    def _clock(self, setup: Setup, moment: datetime) -> str:
        # A script's clock knows whole seconds, and must not stop just short of a deadline.
        rounded_up = moment + timedelta(microseconds=999_999)
        return f"clock {rounded_up.astimezone(setup.settings.zone):%Y-%m-%d %H:%M:%S}"

    def _perform(self, line: str) -> None:
        try:
            list(self._rehearsal.step(len(self.lines) + 1, line))
        except UserError:
            self._replay(self.setup, self.lines)  # it may have failed half way, as at a face that no die has
            raise
        self.lines.append(line)

    def _replay(self, setup: Setup, lines: Sequence[str]) -> None:
        with ExitStack() as opened:
            rehearsal = Rehearsal(setup.configuration, setup.starting_roster, setup.seed, setup.workbook)
            list(opened.enter_context(rehearsal).run(lines))
            self.close()
            self._open = opened.pop_all()
        self.setup: Setup = setup
        self.lines: list[str] = list(lines)
        self._rehearsal: Rehearsal = rehearsal


def _reloads(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line.startswith(_WORKBOOK + PACKED)]
