"""The roster's columns: the headers they go by, and how a cell of each is read."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from josagye.games.sauvemoi.character import MAX_HP, STAT_RANGE
from josagye.games.sauvemoi.skills import SKILLS, find_skill
from josagye.text import bare, clean, closest, fold, parse_handle

MAX_NAME_LENGTH = 40
MAX_HOMEWORK = 366

Value = str | int | bool | None


class BadCell(ValueError):
    """The message says, in Korean, what the cell should have held."""


@dataclass(frozen=True)
class Column:
    key: str
    headers: tuple[str, ...]  # the first is its name in messages
    read: Callable[[str], Value]
    required: bool = False
    blank: Value = None  # what an empty cell of an optional column means

    @property
    def title(self) -> str:
        return self.headers[0]


def read_name(text: str) -> str:
    name = " ".join(clean(text).split())
    if not bare(name) or len(name) > MAX_NAME_LENGTH:
        raise BadCell(f"1자에서 {MAX_NAME_LENGTH}자 사이의 글자로 적어 주세요")
    if re.search(r"[/\[\]【】]", fold(name)):
        raise BadCell("명령에 쓰이는 / [ ] 기호는 넣을 수 없습니다")
    return name


def read_number(text: str, low: int, high: int) -> int:
    whole = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2}|\.0*)?", fold(text).replace("−", "-"))
    if not whole or not low <= int(whole[1]) <= high:
        raise BadCell(f"{low}부터 {high}까지의 정수로 적어 주세요")
    return int(whole[1])


def read_flag(text: str) -> bool:
    word = unicodedata.normalize("NFC", fold(text))
    if word in _YES or word in _NO:
        return word in _YES
    raise BadCell("O 또는 X로 적어 주세요")


_YES = {
    fold(word)
    for word in [
        "o",
        "○",
        "◯",
        "⭕",
        "●",
        "v",
        "✓",
        "✔",
        "✅",
        "y",
        "yes",
        "true",
        "1",
        "1.0",
        "예",
        "네",
        "ㅇ",
        "참",
        "대표",
        "리더",
    ]
}
_NO = {
    fold(word)
    for word in ["x", "×", "❌", "-", "n", "no", "false", "0", "0.0", "아니오", "아니요", "거짓", "없음"]
}


def _handle(text: str) -> str:
    if handle := parse_handle(text):
        return handle
    raise BadCell("harin, @harin, @harin@서버 또는 프로필 주소 꼴로 적어 주세요")


def _stat(text: str) -> int:
    return read_number(text, STAT_RANGE[0], STAT_RANGE[-1])


def _skill(text: str) -> str | None:
    if fold(text) in ("없음", "none", "-", "x"):
        return None
    if skill := find_skill(text):
        return skill.id
    similar = closest(text, [skill.name for skill in SKILLS.values()])
    raise BadCell("없는 스킬입니다" + (f". 비슷한 스킬: {similar}" if similar else ""))


COLUMNS = (
    Column(
        "name", ("이름", "캐릭터", "캐릭터명", "캐릭터 이름", "성명", "name", "character"), read_name, True
    ),
    Column(
        "handle",
        ("계정", "아이디", "핸들", "계정 아이디", "account", "handle", "id", "username"),
        _handle,
        True,
    ),
    Column("faction", ("진영", "소속", "팀", "세력", "faction", "team", "side"), read_name, True),
    Column("strength", ("힘", "근력", "strength", "str"), _stat, True),
    Column("judgement", ("판단력", "판단", "judgement", "judgment"), _stat, True),
    Column("accuracy", ("정확도", "정확", "accuracy", "acc"), _stat, True),
    Column("skill", ("스킬", "기술", "스킬명", "skill"), _skill),
    Column(
        "homework",
        ("과제", "과제 수", "과제 횟수", "homework", "tasks"),
        lambda text: read_number(text, 0, MAX_HOMEWORK),
        blank=0,
    ),
    Column("hp", ("체력", "hp", "health"), lambda text: read_number(text, 0, MAX_HP), blank=MAX_HP),
    Column("leader", ("대표", "리더", "진영 대표", "leader"), read_flag, blank=False),
)
_BY_HEADER = {fold(header): column for column in COLUMNS for header in column.headers}


def find_column(header: str) -> Column | None:
    """The column that a header names. A note in brackets, as in `힘 (1~10)`, makes no difference."""
    return _BY_HEADER.get(re.sub(r"\(.*?\)|\[.*?\]|[*:_]", "", fold(header)))
