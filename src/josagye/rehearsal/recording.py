"""A rehearsal that writes its own script. Every step is a line, so a saved script cannot differ from it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from josagye.community.workbook_checking import check_workbook
from josagye.errors import UserError
from josagye.referee.configuration import Configuration
from josagye.referee.context import Context
from josagye.rehearsal.parts import starts
from josagye.rehearsal.sandbox import Sandbox
from josagye.rehearsal.script import Rehearsal
from josagye.roster.sheet import Cells
from josagye.settings import Settings
from josagye.workbook.snapshot import Snapshot

SCRIPT_NAME = "rehearsal.txt"
_LONGEST_JUMP = timedelta(days=60)


@dataclass(frozen=True)
class Setup:
    configuration: Configuration
    roster: Sequence[Cells]
    seed: int = 0
    settings_file: str | None = None  # None for the bundled sample
    roster_file: str | None = None
    sheet: str | None = None
    workbook: Snapshot | None = None
    workbook_sources: Sequence[str] = ()

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    @property
    def handles(self) -> list[str]:
        """Those of the roster and of the workbook's characters."""
        handles = [str(row["handle"]) for row in self.roster]
        if self.workbook:
            today = datetime.now(self.settings.zone).date()
            handles += check_workbook(self.configuration, self.workbook, today).book.characters
        return list(dict.fromkeys(handles))

    @property
    def openings(self) -> dict[str, datetime]:
        """The moments from which a rehearsal can start, by name. The first is the usual one."""
        zone = self.settings.zone
        return starts(self.configuration) or {"오늘": datetime.combine(datetime.now(zone), time(21), zone)}

    @property
    def replay_command(self) -> str:
        sample = "" if self.settings_file else " --sample"
        named = {"--roster": self.roster_file, "--sheet": self.sheet}
        roster = "".join(f' {option} "{value}"' for option, value in named.items() if value)
        roster += "".join(f' --workbook "{source}"' for source in self.workbook_sources)
        return f"josagye rehearse {SCRIPT_NAME}{sample}{roster} --seed {self.seed}"


class Recording:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._rehearsal = Rehearsal(setup.configuration, setup.roster, setup.seed, setup.workbook)
        self.start_over(next(iter(setup.openings.values())))

    @property
    def sandbox(self) -> Sandbox:
        return self._rehearsal.sandbox

    @property
    def can_rewind(self) -> bool:
        return bool(self._marks)

    @property
    def script(self) -> str:
        setup = self.setup
        header = (
            f"# 다시 돌리기: {setup.replay_command}",
            f"# 설정: {setup.settings_file or '예시'} · 명단: {setup.roster_file or '예시'}",
            "# 설정과 명단이 그대로여야 같은 글이 나옵니다.",
            "# josagye 명령이 없다면 그 자리에 python3 scripts/run.py를 적으세요.",
        )
        return "\n".join([*header, *self.lines, ""])

    def context(self) -> AbstractContextManager[Context]:
        """For looking only."""
        return self.sandbox.referee.context(self.sandbox.now, write=False)

    def post(self, handle: str, text: str, direct: bool = False) -> None:
        self._perform(f"{handle}{' dm' if direct else ''}: " + "\\n".join(text.splitlines()))

    def advance_to(self, moment: datetime) -> None:
        if abs(moment - self.sandbox.now) > _LONGEST_JUMP:
            raise UserError(f"시계는 앞으로만, 한 번에 {_LONGEST_JUMP.days}일까지 넘길 수 있습니다.")
        self._perform(self._clock(moment))

    def mark(self, length: int) -> None:
        """The lines after the first `length` make one step for `rewind`."""
        if length < len(self.lines):
            self._marks.append(length)

    def rewind(self) -> None:
        if self._marks:
            self._replay(self.lines[: self._marks.pop()])

    def start_over(self, start: datetime) -> None:
        self._marks: list[int] = []
        self._replay([self._clock(start)])

    def close(self) -> None:
        self._rehearsal.__exit__()

    def _clock(self, moment: datetime) -> str:
        # A script's clock knows whole seconds, and must not stop just short of a deadline.
        rounded_up = moment + timedelta(microseconds=999_999)
        return f"clock {rounded_up.astimezone(self.setup.settings.zone):%Y-%m-%d %H:%M:%S}"

    def _perform(self, line: str) -> None:
        list(self._rehearsal.step(len(self.lines) + 1, line))
        self.lines.append(line)

    def _replay(self, lines: Sequence[str]) -> None:
        self.close()
        self._rehearsal = Rehearsal(
            self.setup.configuration, self.setup.roster, self.setup.seed, self.setup.workbook
        )
        self.lines: list[str] = []
        for line in lines:
            self._perform(line)
