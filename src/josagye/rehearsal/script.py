"""Rehearsal scripts: one step a line."""

import re
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any, Self

from josagye.community.workbook_checking import read_snapshot
from josagye.errors import UserError
from josagye.platforms.embedded import BOT, Favourite, Post
from josagye.referee.configuration import Configuration
from josagye.rehearsal.packing import PACKED, roster_fingerprint, settings_fingerprint, unpack
from josagye.rehearsal.parts import starts
from josagye.rehearsal.sandbox import Sandbox
from josagye.roster.sheet import Cells
from josagye.text import bare, clean, parse_handle
from josagye.workbook.snapshot import Snapshot

_POST = re.compile(
    r"(?P<by>\S+?)(?:(?P<dm>\s+dm)|\s+in\s+(?P<game>[\w-]+))?\s*[:：]\s?(?P<text>.*)", re.IGNORECASE
)
_CLOCK = re.compile(r"clock\s+(\d{4})-(\d\d?)-(\d\d?)[ T]+(\d\d?):(\d\d)(?::(\d\d))?")
_WAIT = re.compile(r"wait\s+(\d{1,8}(?:\.\d+)?)")
_DICE = re.compile(r"dice((?:[\s,]+\d{1,9})+)")
_WORKBOOK = re.compile(r"workbook\s+(?!dm\s*[:：]|[:：])(.+)")
_SEED = re.compile(r"seed\s+(-?\d{1,30})")
_SAME = re.compile(r"(settings|roster)\s+([0-9a-f]{8})")
_DEFAULT_START = datetime.fromisoformat("2027-01-04T21:00")
STEPS = (
    "clock 2027-01-04 21:00 | wait 61 | dice 40 12 | harin: 글 | gm dm: 글 | restart | down | up | state"
    " | workbook 운영.xlsx"
)


@dataclass(frozen=True)
class Output:
    line: int
    item: Post | Favourite | dict[str, Any]  # anyone's post, the bot's favourite, or the state


def post_line(handle: str, text: str, direct: bool = False, game: str = "") -> str:
    """The step that posts this text. A typed `\\n` is parted by a mark that the platform drops."""
    where = " dm" if direct else f" in {game}" if game else ""
    return f"{handle}{where}: " + "\\n".join(text.replace("\\n", "\\\u200bn").splitlines())


class Rehearsal:
    """The sandbox opens at the first step that needs it, so that a first `clock` can name any time."""

    def __init__(
        self,
        configuration: Configuration,
        roster: Sequence[Cells],
        seed: int,
        workbook: Snapshot | None = None,
    ) -> None:
        self._workbook = workbook
        self._configuration = configuration
        self._roster = roster
        self._seed = seed
        self._sandbox: Sandbox | None = None
        self._early_dice: list[int] = []
        self._shown = self._favourites_shown = 0
        self._clock_set = False

    @property
    def sandbox(self) -> Sandbox:
        return self._sandbox or self._open_sandbox(self._default_start())

    def run(self, lines: Iterable[str]) -> Iterator[Output]:
        for number, line in enumerate(lines, start=1):
            yield from self.step(number, line)

    def step(self, number: int, line: str) -> Iterator[Output]:
        """Raises UserError, after what was posted before the mistake."""
        line, problem = line.strip().lstrip("\ufeff"), None
        try:
            self._perform(line)
        except UserError as error:
            problem = UserError(f"대본 {number}번째 줄: {line[:80]}\n{error}")
            problem.__cause__ = error
        posts = self._sandbox.platform.history[self._shown :] if self._sandbox else []
        self._shown += len(posts)
        yield from (Output(number, post) for post in posts)
        favourites = list(self._sandbox.platform.favourites.values()) if self._sandbox else []
        fresh, self._favourites_shown = favourites[self._favourites_shown :], len(favourites)
        yield from (Output(number, favourite) for favourite in fresh)
        if problem:
            raise problem
        if line == "state":
            yield Output(number, self.sandbox.state())

    def check_dice_used(self) -> None:
        if left := self.sandbox.chance.queue:
            raise UserError(f"dice로 넣은 눈이 쓰이지 않고 남았습니다: {' '.join(map(str, left))}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._sandbox:
            self._sandbox.close()

    def _perform(self, line: str) -> None:
        if not clean(line) or line.startswith("#") or line == "state":
            return
        if match := _CLOCK.fullmatch(line):
            self._set_clock(match)
        elif match := _WAIT.fullmatch(line):
            self.sandbox.advance_to(self.sandbox.now + timedelta(seconds=float(match[1])))
        elif match := _DICE.fullmatch(line):
            self._dice.extend(map(int, re.findall(r"\d+", match[1])))
        elif line == "dice none":
            self._dice.clear()
        elif match := _SEED.fullmatch(line):
            self._check_unopened()
            self._seed = int(match[1])
        elif line == "roster none":
            self._check_unopened()
            self._roster = []
        elif match := _SAME.fullmatch(line):
            self._check_same(match[1], match[2])
        elif line == "restart":
            self.sandbox.restart()
        elif line in ("down", "up"):
            self.sandbox.set_down(line == "down")
        elif match := _WORKBOOK.fullmatch(line):
            self._import_workbook(match[1].strip("\"'"))
        elif match := _POST.fullmatch(line):
            handle, text = self._handle(match["by"]), match["text"].replace("\\n", "\n")
            if match["dm"]:
                self.sandbox.post(handle, text, direct=True)
            else:
                self.sandbox.reply(handle, text, match["game"])
        else:
            raise UserError(f"읽을 수 없는 줄입니다. 쓸 수 있는 꼴: {STEPS}")

    @property
    def _dice(self) -> MutableSequence[int]:
        return self._sandbox.chance.queue if self._sandbox else self._early_dice

    def _check_unopened(self) -> None:
        if self._sandbox:
            raise UserError("이 줄은 대본의 맨 앞, 첫 clock보다 위에 적어 주세요.")

    def _check_same(self, what: str, fingerprint: str) -> None:
        name, actual = (
            ("설정", settings_fingerprint(self._configuration.settings))
            if what == "settings"
            else ("명단", roster_fingerprint(self._roster))
        )
        if fingerprint != actual:
            raise UserError(
                f"{name}이 대본을 저장할 때와 달라 같은 글이 나오지 않습니다. "
                f"대본의 첫 줄에 적힌 명령으로 실행해 주세요. 지금 {name}으로 돌려 보려면 이 줄을 지우세요."
            )

    def _import_workbook(self, source: str) -> None:
        if not source.startswith(PACKED):
            self.sandbox.import_workbook(read_snapshot([source]))
        elif self._sandbox:
            self._sandbox.import_workbook(unpack(source))
        else:  # the one with which a saved rehearsal began
            self._workbook = unpack(source)

    def _handle(self, author: str) -> str:
        handle = parse_handle(author)
        if handle == BOT:
            raise UserError(f"예행연습에서 {BOT}는 봇의 계정입니다. 다른 계정을 적어 주세요.")
        if handle is None:
            meant = (row["handle"] for row in self._roster if bare(str(row["name"])) == bare(author))
            raise UserError(f"쌍점 앞에는 이름이 아니라 계정을 적어 주세요. 예: {next(meant, 'harin')}")
        return handle

    def _set_clock(self, match: re.Match[str]) -> None:
        year, month, day, hour, minute, second = (int(part or 0) for part in match.groups())
        try:
            if not 2000 <= year < 3000:
                raise ValueError
            moment = datetime(
                year, month, day, hour, minute, second, tzinfo=self._configuration.settings.zone
            )
        except ValueError:
            raise UserError("없는 날짜나 시각입니다.") from None
        if self._sandbox and not self._clock_set and not self._shown and moment < self._sandbox.now:
            # Only looked at so far, so the first clock may still name any time.
            self._early_dice = list(self._sandbox.chance.queue)
            self._sandbox.close()
            self._sandbox = None
        self._clock_set = True
        (self._sandbox or self._open_sandbox(moment)).advance_to(moment)

    def _default_start(self) -> datetime:
        """Fixed, so that the same seed gives the same output: before anything is due, if anything is."""
        settings = self._configuration.settings
        days = [moment.date() for moment in starts(self._configuration.registry).values()]
        start = datetime.combine(min(days), time()) if days else _DEFAULT_START
        return start.replace(tzinfo=settings.zone)

    def _open_sandbox(self, start: datetime) -> Sandbox:
        self._sandbox = Sandbox(self._configuration, self._roster, start, self._seed, workbook=self._workbook)
        self._sandbox.chance.queue.extend(self._early_dice)
        return self._sandbox
