"""The lines of a log, written and read back.

Whatever anyone wrote stands behind a bar, so no text can pass for a line of the log's own. Every sign
used here is also in CP949, so a log can still be read after Notepad has saved it as "ANSI".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, unquote

from josagye.text import clean

BAR = "│"
BOT = "조사계"
UNPUBLISHED = "미공개"
_CLOSED = " (비공개)"
_NEVER_UP = "올리지 못한 글"
_UNTOLD = "글에 적지 않는 눈"
_NOWHERE = "없음"
_EMPTY = "%"

_NUMBER = re.compile(r"(?<![0-9A-Za-z])[0-9]+(?![0-9A-Za-z])")
GAME = re.compile(r"■ \S+ (?P<id>[a-z_]+-[0-9]+)(?: .*)?")
POST = re.compile(r"[0-9-]{10} [0-9:]{8} · 글 (?P<id>\S+) · (?P<author>.*)")
COUNT = re.compile(r"□ 주사위 (?P<count>[0-9]{1,9})개")
COMMITMENT = re.compile(r"봉인 (?P<fingerprint>\S+) · 열쇠 (?P<secret>\S+)(?P<unposted> \(글에는 없음\))?")
_DIE = re.compile(
    r"주사위 (?P<number>[0-9]{1,9}) · (?P<move>\S+) · D(?P<sides>[1-9][0-9]{0,8}) → (?P<face>[0-9]{1,9})"
    rf" · 요청 글 (?P<asker>\S+)(?P<closed>{re.escape(_CLOSED)})?"
    rf" · 나온 곳(?:(?P<places>(?: \S+:[1-9][0-9]{{0,8}})+)| (?P<lost>{_NEVER_UP})"
    rf"| (?P<untold>{_UNTOLD})| {_NOWHERE})"
)

Place = tuple[str, int]  # a post's id, and which of its numbers, counted from 1


@dataclass(frozen=True)
class DieLine:
    number: int
    move: str
    sides: int
    face: int
    asker: str  # the id of the post that asked for it
    asked_openly: bool
    places: tuple[Place, ...]
    never_up: bool = False  # the post that showed it was given up on
    untold: bool = False  # no post shows it, and its game does not show every die

    def __str__(self) -> str:
        places = " ".join(f"{token(post)}:{nth}" for post, nth in self.places)
        why_not = _NEVER_UP if self.never_up else _UNTOLD if self.untold else _NOWHERE
        return (
            f"주사위 {self.number} · {token(self.move)} · D{self.sides} → {self.face}"
            f" · 요청 글 {token(self.asker)}{'' if self.asked_openly else _CLOSED}"
            f" · 나온 곳 {places or why_not}"
        )

    @classmethod
    def read(cls, line: str) -> "DieLine | None":
        if not (match := _DIE.fullmatch(line)):
            return None
        places = (place.rpartition(":") for place in (match["places"] or "").split())
        return cls(
            int(match["number"]),
            untoken(match["move"]),
            int(match["sides"]),
            int(match["face"]),
            untoken(match["asker"]),
            asked_openly=not match["closed"],
            places=tuple((untoken(post), int(nth)) for post, _, nth in places),
            never_up=bool(match["lost"]),
            untold=bool(match["untold"]),
        )


def game_line(title: str) -> str:
    return f"■ {one_line(title)}"


def count_line(dice: int) -> str:
    return f"□ 주사위 {dice}개"


def commitment_line(fingerprint: str, secret: str | None = None, posted: bool = True) -> str:
    return f"봉인 {fingerprint} · 열쇠 {secret or UNPUBLISHED}{'' if posted else ' (글에는 없음)'}"


def quoted(text: str) -> list[str]:
    return [f"{BAR} {line}".rstrip() for line in clean(text).splitlines()]


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def token(value: str) -> str:
    """An id or a move's name as one word. Ids are the platform's, and may hold anything."""
    return "".join(c if c.isprintable() and c not in " %" else quote(c) for c in value) or _EMPTY


def untoken(word: str) -> str:
    return "" if word == _EMPTY else unquote(word)


def numbers_in(text: str) -> Iterator[re.Match[str]]:
    """The numbers that stand by themselves: not the 50 of `D50`, nor the digits of a fingerprint."""
    return _NUMBER.finditer(clean(text))
