"""Cells that hold no formula: numbers, marks, names, lists. Each reader raises BadCell."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from josagye.text import bare, closest, fold
from josagye.workbook.limits import MAX_NAME_LENGTH, MAX_NUMBER
from josagye.workbook.problems import BadCell

Choice = TypeVar("Choice", bound=StrEnum)

_NUMBER = re.compile(
    r"'?[₩$]?([+-]?(?:(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{0,20})?|\.\d{1,20})(?:e[+-]\d\d?)?)"
    r"((?![만천백십억]|[dkm]$)[^\W\d_]{0,10}|%)",  # `10만` and `2D` are not 10 and 2
)
_YES = set(map(fold, "o ○ ◯ ⭕ ● v ✓ ✔ ✅ ☑ y yes true 1 on 가능 사용 예 네 ㅇ 참 허용 켜기 켬".split()))
_NO = set(map(fold, "x × ✕ ✗ ❌ ☐ □ n no false 0 off 불가 불가능 미사용 아니오 아니요 ㄴ 거짓".split()))
_NO |= {"사용안함", "사용불가", "금지", "끄기", "끔"}
_PART = re.compile(r"(?:\([^()\n]{0,200}\)|(?<=\d),(?=\d{3}(?![\d호번층]))|[^,，、;\n])+")
_SIGNS = str.maketrans("−–", "--")


def split_number(text: str) -> tuple[Fraction, str] | None:
    """A number and the unit after it, as in `1,000코인` or `30%`."""
    found = _NUMBER.fullmatch(fold(text).translate(_SIGNS))
    return (Fraction(found[1].replace(",", "")), found[2]) if found else None


def whole_number(text: str, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int:
    number, unit = split_number(text) or (None, "")
    if number is None or unit == "%":
        raise BadCell("숫자로 적어 주세요.")
    if number.denominator != 1 or re.search(r"\.000(?!\d)", text):  # `1.000` may be meant as a thousand
        raise BadCell("소수점이 없는 정수로 적어 주세요.")
    if not low <= number <= high:
        raise BadCell(f"{low:,} 이상으로 적어 주세요." if number < low else f"{high:,} 이하로 적어 주세요.")
    return int(number)


def count(text: str) -> int:
    return whole_number(text, low=0)


def positive(text: str) -> int:
    return whole_number(text, low=1)


def limit(text: str) -> int | None:
    return None if fold(text) in ("무제한", "없음", "제한없음", "무한", "∞") else count(text)


def is_zero(text: str) -> bool:
    number = split_number(text)
    return number is not None and number[0] == 0


def is_no(text: str) -> bool:
    return fold(text) in _NO


def is_mark(text: str) -> bool:
    return fold(text) in _YES or is_no(text)


def flag(text: str) -> bool:
    if not is_mark(text):
        raise BadCell("O 또는 X로 적어 주세요.")
    return not is_no(text)


def name(text: str) -> str:
    """Something that players will type between the slashes of a command."""
    if re.search(r"[/\[\]【】]", fold(text)):
        raise BadCell("명령에 쓰이는 / [ ] 기호는 이름에 넣을 수 없습니다. 대신 · ( ) 기호를 써 주세요.")
    return label(text)


def label(text: str) -> str:
    tidy = " ".join(text.split())
    if not bare(tidy) or len(tidy) > MAX_NAME_LENGTH:
        raise BadCell(f"1자에서 {MAX_NAME_LENGTH}자 사이로 적어 주세요.")
    return tidy


def parts(text: str) -> tuple[str, ...]:
    """A list with commas or line breaks. A comma within brackets, or that of `1,000`, separates nothing."""
    pieces = _PART.findall(text)
    return tuple(" ".join(piece.split()) for piece in pieces if piece.strip())


def names_in(text: str) -> tuple[str, ...]:
    return () if fold(text) in ("없음", "x") else parts(text)


def one_of(choices: type[Choice], **also: Choice) -> Callable[[str], Choice]:
    """A reader of an enum's values. `also` gives other words for them."""
    by_word = {fold(choice): choice for choice in choices} | {fold(word): also[word] for word in also}

    def read(text: str) -> Choice:
        if fold(text) not in by_word:
            raise BadCell(f"다음 중 하나로 적어 주세요: {', '.join(choices)}")
        return by_word[fold(text)]

    return read


def suggestion(word: str, choices: Iterable[str], otherwise: str) -> str:
    similar = closest(word, choices)
    return f"비슷한 이름: {similar}" if similar else otherwise
