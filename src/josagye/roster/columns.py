"""A character's own columns: the headers they go by, and how a cell of each is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from josagye.text import bare, clean, fold, parse_handle

MAX_NAME_LENGTH = 40

Value = str | int | bool | None

# Three digits after a comma would be thousands, so `1,000` is not taken for 1.
_NUMBER = re.compile(
    r"([+-]?[0-9]{1,9}(?:,[0-9]{1,2}|\.[0-9]{0,20})?(?:e[+-][0-9]{1,2})?)(?:점|회|개|번|pt|hp)?"
)
_YES = set(map(fold, "o ○ ◯ ⭕ ● ◎ v ✓ ✔ ✅ ☑ ■ ★ y yes t true 1 1.0 예 네 ㅇ ㅇㅇ 참 대표 리더".split()))
_NO = set(map(fold, "x × ✕ ✗ ❌ ☐ □ - n no f false 0 0.0 아니오 아니요 ㄴ ㄴㄴ 거짓 없음".split()))
_NOTHING = ("없음", "미정", "none", "-", "x")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LONGEST_HEADER = 80


class BadCell(ValueError):
    """The message says, in Korean, what the cell should have held."""


@dataclass(frozen=True)
class Column:
    key: str
    headers: tuple[str, ...]  # the first is its name in messages
    read: Callable[[str], Value]
    required: bool = False
    blank: Value = None  # what an empty cell of an optional column means
    vague: tuple[str, ...] = ()  # headers that may head something else, such as a serial number
    on_add: bool = False  # [캐릭터추가] takes it though it is optional
    takes_first: bool = False  # under two such headers the values may differ, and the first counts
    show: Callable[[Value], object] = lambda value: value  # as messages print a value

    @property
    def title(self) -> str:
        return self.headers[0]


def read_name(text: str) -> str:
    name = " ".join(clean(text).split())
    if not bare(name) or len(name) > MAX_NAME_LENGTH:
        raise BadCell(f"1자에서 {MAX_NAME_LENGTH}자 사이의 글자로 적어 주세요")
    # In `[전투/A/B/C]` nobody could tell where one name ends, and a bracket would end the command.
    if re.search(r"[/\[\]【】]", fold(name)):
        raise BadCell("명령에 쓰이는 / [ ] 기호는 넣을 수 없습니다. 대신 · ( ) 기호를 써 주세요")
    return name


def read_number(text: str, low: int, high: int) -> int:
    written = _NUMBER.fullmatch(fold(text).replace("−", "-").removeprefix("'"))
    number = Decimal(written[1].replace(",", ".")) if written else None
    if number is None or not low <= number <= high or number != int(number):
        raise BadCell(f"{low}부터 {high}까지의 정수로 적어 주세요")
    return int(number)


def read_flag(text: str) -> bool:
    if fold(text) in _YES | _NO:
        return fold(text) in _YES
    raise BadCell("O 또는 X로 적어 주세요")


def _handle(text: str) -> str:
    if handle := parse_handle(text.removeprefix("'")):  # the apostrophe keeps Excel from seeing a formula
        return handle
    raise BadCell("harin, @harin, @harin@서버 또는 프로필 주소 꼴로 적어 주세요")


def _nickname(text: str) -> str | None:
    """Of several, the first. Profile sheets often list them: `엘리, 엘`."""
    first = next((part for part in re.split(r"[,，/／\[\]［］【】\n]", text) if bare(part)), "-")
    return None if means_nothing(first) else read_name(first)


def _faction(text: str) -> str | None:
    return None if means_nothing(text) else read_name(text)


def means_nothing(text: str) -> bool:
    return fold(text) in _NOTHING


def headers(words: str) -> tuple[str, ...]:
    return tuple(words.split())


NAME = Column(
    "name",
    headers("이름 캐릭터 캐릭터명 캐릭터이름 캐릭명 캐명 성명 name character charactername"),
    read_name,
    required=True,
)
HANDLE = Column(
    "handle",
    headers(
        "계정 아이디 핸들 계정명 계정아이디 계정id 계정주소 캐릭터계정 마스토돈 마스토돈계정 "
        "마스토돈아이디 트위터 트위터계정 트위터아이디 x계정 x아이디 "
        "account accountid acct handle id userid username mastodon twitter"
    ),
    _handle,
    required=True,
    vague=("id",),
)
FACTION = Column(
    "faction",
    headers("진영 진영명 소속진영 소속 팀 세력 faction team side"),
    _faction,
    vague=headers("소속 팀 team side"),
    on_add=True,
)
LEADER = Column(
    "leader", headers("대표 대표여부 진영대표 진영장 리더 leader captain"), read_flag, blank=False
)
NICKNAME = Column("nickname", headers("애칭 약칭 nickname"), _nickname, takes_first=True)


@lru_cache(maxsize=1024)
def header_spellings(header: str) -> tuple[str, ...]:
    """Its letters: all of them, those outside brackets, and those of its first line."""
    if len(header) > _LONGEST_HEADER:
        return ("",)
    return tuple(map(_letters, (header, _ASIDE.sub("", fold(header)), header.strip().partition("\n")[0])))


def _letters(header: str) -> str:
    return re.sub(r"[\W_]", "", fold(header))
