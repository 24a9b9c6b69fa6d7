"""Telling a row that explains the columns from a row with mistakes in it."""

import re

from josagye.text import fold, parse_handle
from josagye.workbook.columns import TabKind
from josagye.workbook.values import is_mark, split_number

# These are matched against folded text, which has no spaces.
_INSTRUCTS = re.compile(
    r"입력|기입|작성|적어주|적으세요|적습니다|써주세요|필수|비워|비우|빈칸|공란|^\(?예시?[):]|\(예시?[):]"
)
_NAMES_A_NAME = re.compile(
    r"(?:이름|명칭|명령어|키워드|단어|(?:캐릭터|아이템|장소|박스|상자|포인트|항목|스탯)명?)(?:\(.*\))?$"
)
_DESCRIBES = re.compile(
    r"\d[~∼]\d|숫자|정수|선택|출력|표시|보여|보이|나오|나올|나갈|내용|문구|설명|텍스트|메시지|대사|답변|응답|목록|형식|여부"
    r"|봇|이름|주소|링크|파일|쉼표|또는|초기|현재|보유|소속|변동|변화|바뀔|바꿀|능력치|스탯|수치|값|개수|수량|금액|계정"
)
_NOTE = re.compile(r"※|\* |# |//|```")
_TOTALS = ("합계", "총계", "총합", "소계", "평균", "total", "sum")
_DATA = re.compile(r"[-+\d.,:/%d()*]+|\w+:\d+(?:,\w+:\d+)*")  # the latter is a price: 보석: 3


def is_note(kind: TabKind, said: dict[str, str]) -> bool:
    """A footnote, alone in its row, or a row of totals."""
    if len(said) != 1:
        first, *others = said.values()
        is_sum = fold(first) in _TOTALS and all(map(split_number, others))
        return is_sum and kind.may_have_totals
    ((header, text),) = said.items()
    column = kind.by_header.get(header)
    if column and column.language:  # a fortune, or a story's line without a pause, is a sentence too
        return header == kind.required[0] and bool(_NOTE.match(text))
    return bool(_NOTE.match(text)) or (" " in text and fold(text).rstrip(".!").endswith(("니다", "세요")))


def is_help(kind: TabKind, said: dict[str, str]) -> bool:
    """Every cell must read as help, so that a first row with a mistake in it is reported and not dropped."""
    said = {header: fold(text) for header, text in said.items() if text != "-"}
    key = kind.required[0]
    if key not in said:
        return len(said) > 1 and all(_INSTRUCTS.search(text) for text in said.values())
    if key == "문구":
        return bool(re.search("문구|입력|기입|출력", said[key]))
    if len(said) == 1:
        return bool(_INSTRUCTS.search(said[key])) and fold(key) in said[key]
    if _is_all_prose(kind, said):
        return True
    names_its_column = _NAMES_A_NAME.search(said[key]) or said[key].endswith(fold(key))
    describes_a_value = _is_misplaced_prose(kind, key, said[key]) and len(said[key]) > 3
    if not (names_its_column or describes_a_value or _INSTRUCTS.search(said[key])):
        return False
    doubtful = [text for header, text in said.items() if header != key and not _explains(kind, header, text)]
    # Among many cells of help, one may be in words that are not listed here.
    return len(doubtful) <= (len(said) - 1) // 3 and not any(map(_is_data, doubtful))


def _is_all_prose(kind: TabKind, said: dict[str, str]) -> bool:
    """It is called `캐릭터 이름` or the like, and has words wherever a number or a handle belongs.

    Then staff's own columns do not count, where a row number may have been filled down.
    """
    key = kind.required[0]
    terse = [header for header in said if header in kind.by_header and kind.by_header[header].terse]
    if not terse or not all(_is_misplaced_prose(kind, header, said[header]) for header in terse):
        return False
    is_called_so = said[key].endswith(("이름", fold(key)))
    return bool(_INSTRUCTS.search(said[key])) or (is_called_so and len(terse) > 1)


def _explains(kind: TabKind, header: str, text: str) -> bool:
    described = _INSTRUCTS.search(text) or _DESCRIBES.search(text) or fold(header) in text
    return bool(described) or _is_misplaced_prose(kind, header, text)


def _is_misplaced_prose(kind: TabKind, header: str, text: str) -> bool:
    column = kind.by_header.get(header)
    return bool(column and column.terse) and not _is_data(text)


def _is_data(text: str) -> bool:
    is_date_word = re.fullmatch(r"매일|평일|주말|비매품|(?:매주)?[월화수목금토일요,·/]+|[\d년월일]+", text)
    return bool(
        split_number(text) or is_mark(text) or _DATA.fullmatch(text) or parse_handle(text) or is_date_word
    )
