"""Stories: a tab for each."""

import re
from collections.abc import Iterable
from dataclasses import replace

from josagye.formulas import Scope, parse_text
from josagye.text import fold, parse_handle
from josagye.workbook import times, values
from josagye.workbook.checking import Checker
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import Located, Post, Story, StoryLine
from josagye.workbook.naming import by_table
from josagye.workbook.pictures import picture_of
from josagye.workbook.problems import Problem, Where

POST_COLUMNS = (
    Column("문구", required=True, language=parse_text),
    Column("계정"),
    Column("CW", ("열람 주의",)),
    Column("이미지", ("그림",)),
)
KIND = TabKind("스토리", (Column("간격", required=True, terse=True), *POST_COLUMNS))

_HANDLE = r"[A-Za-z0-9_]+(?:@[A-Za-z0-9.:-]*[A-Za-z0-9])?"
_MENTION = re.compile(rf"(?<![A-Za-z0-9_/])@({_HANDLE})")
_HANDLES = rf"(?:[\s,]*(?<![\w/])@{_HANDLE})+[\s,]*"


def read(lines: Iterable[Line], checker: Checker) -> dict[str, Story]:
    stories: dict[str, Story] = {}
    for table, group in by_table(lines):
        if fold(table.name) in stories:
            advice = "같은 이름의 스토리가 또 있습니다. 한 탭의 이름을 바꿔 주세요."
            checker.findings.problems.append(Problem(Where(table.label), advice))
        told = (_line(line, checker) for line in group)
        stories[fold(table.name)] = Story(table.name, tuple(filter(None, told)))
    return stories


def read_post(line: Line, checker: Checker, scope: Scope) -> Post:
    text = checker.text(line, "문구", scope) or Located(parse_text(""), line.where("문구"))
    narrator, mentions = line.read("계정", _narrator, None), handles_in(line.text("문구"))
    return Post(text, narrator, line.text("CW"), picture_of(line), mentions)


def handles_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(parse_handle, _MENTION.findall(text)))))


def without_address(text: str, at_end_too: bool = False) -> str:
    """The handles before a text say whom it is for. Those at its end may be part of its last sentence."""
    text = re.sub(rf"\A{_HANDLES}", "", text)
    return re.sub(rf"{_HANDLES}\Z", "", text) if at_end_too else text


def _line(line: Line, checker: Checker) -> StoryLine | None:
    if not (line.text("문구") or line.text("이미지") or line.faulty):
        line.warn("문구", "비어 있어 이 행을 건너뛰었습니다.")
        return None
    post = read_post(line, checker, replace(checker.scope, actor=False))
    return StoryLine(line.here, line.read("간격", times.seconds, 0.0), post)


def _narrator(text: str) -> str:
    is_address = re.match("[@＠]|https?://", text)
    return values.label((parse_handle(text) if is_address else None) or text.lstrip("@＠"))
