"""What `workbook check` says of an investigation."""

import re
from collections.abc import Iterator
from itertools import islice

from josagye.chat.commands import Reader
from josagye.features.investigation.plan.steps import lines_of
from josagye.features.investigation.plan.walk import Goal, Walk, refuses
from josagye.features.investigation.seen import brackets_in, name_in
from josagye.features.investigation.surroundings import named
from josagye.formulas import Channel, Effects, Text, tree
from josagye.text import closest, fold
from josagye.workbook.limits import MAX_PROBLEMS
from josagye.workbook.model import Command, Place, Visibility, Workbook
from josagye.workbook.problems import Problem, Where

_FILLED_IN = re.compile(r"\{(?!\s*랜덤)[^{}]*\}")  # a formula, whose own brackets are not shown
_OPERATORS_CAN = "운영진이 직접 열어 줄 것이 아니라면 조건과 열쇠를 얻는 곳을 확인해 주세요."


def find_warnings(book: Workbook, reader: Reader) -> Iterator[Problem]:
    of_texts = (each for place in book.places.values() for each in _of_texts(book, reader, place))
    yield from islice(of_texts, MAX_PROBLEMS)  # each suggestion looks through every name
    yield from _out_of_reach(Walk(book))


def _of_texts(book: Workbook, reader: Reader, place: Place) -> Iterator[Problem]:
    texts = [(command, *each) for command in _commands(place) for each in _texts(book, command)]
    for _, where, text in texts:
        yield from _dead_ends(book, reader, place, where, text)
    yield from _unnamed_points(place, [(command, text) for command, _, text in texts])
    yield from _hidden_by_commands(reader, place, [text for _, _, text in texts])


def _commands(place: Place) -> list[Command]:
    return [place.entry, *place.points.values()]


def _entries(book: Workbook) -> list[Command]:
    return [place.entry for place in book.places.values()]


def _texts(book: Workbook, command: Command) -> Iterator[tuple[Where, str]]:
    """Whatever a player may read on running it."""
    for row in command.rows:
        if row.text:
            yield row.text.where, row.text.tree.source
        for cell in row.effects:
            yield from ((cell.where, text.source) for text in _said(book, cell.tree))


def _said(book: Workbook, cell: Effects) -> Iterator[Text]:
    effects = (effect for line in lines_of(book, [cell]) for effect in line.effects)
    return (
        each.text for each in effects if isinstance(each, tree.Say) and each.channel is not Channel.OPERATORS
    )


def _dead_ends(book: Workbook, reader: Reader, place: Place, where: Where, text: str) -> Iterator[Problem]:
    for bracket in dict.fromkeys(brackets_in(_FILLED_IN.sub("{}", text))):
        name = name_in(bracket)
        is_command = name == bracket and reader.parse(bracket)
        if is_command or "{}" in name or named(place.points, name) or named(book.places, name):
            continue
        advice = f"{place.name}의 조사 포인트도, 장소도, 명령도 아니어서 따라 적어도 아무 일이 없습니다."
        if similar := closest(name, [each.name for each in (*place.points.values(), *_entries(book))]):
            advice += f" 비슷한 이름: {similar}"
        yield Problem(where, advice, f"[{bracket}]")


def _unnamed_points(place: Place, texts: list[tuple[Command, str]]) -> Iterator[Problem]:
    """Prose counts too, as the scene's sheets often have no brackets. [비밀 서랍] does not name 서랍."""
    namers: dict[str, set[Where]] = {}
    prose = []
    for command, text in texts:
        for bracket in brackets_in(text):
            namers.setdefault(fold(name_in(bracket)), set()).add(command.where)
        prose.append((command, fold(re.sub(r"\[[^\]]*\]", "|", text))))
    for key, point in place.points.items():
        if point.visibility is Visibility.HIDDEN or namers.get(key, set()) - {point.where}:
            continue
        if not any(key in text for command, text in prose if command is not point):
            advice = "어느 문구에도 나오지 않는 포인트입니다. 일부러 숨겼다면 공개를 ‘숨김’으로 하세요."
            yield Problem(point.where, advice, point.name)


def _hidden_by_commands(reader: Reader, place: Place, texts: list[str]) -> Iterator[Problem]:
    for point in place.points.values():
        if reader.parse(point.name) and any(point.name in brackets_in(text) for text in texts):
            advice = f"같은 이름의 명령이 있습니다. 문구에는 [조사/{point.name}] 꼴로 적어 주세요."
            yield Problem(point.where, advice, point.name)


def _out_of_reach(walk: Walk) -> Iterator[Problem]:
    """The points of a place that nobody reaches are not listed again."""
    book, taken = walk.book, {step.where for step in walk.taken if step.within}
    for key, place in book.places.items():
        if Goal(key, is_place=True) not in walk.reached:
            yield Problem(
                place.entry.where, f"아무도 들어갈 수 없는 장소입니다. {_OPERATORS_CAN}", place.name
            )
            continue
        for point in place.points.values():
            if point.where not in taken and not _only_refuses(point):
                yield Problem(
                    point.where, f"아무도 조사할 수 없는 포인트입니다. {_OPERATORS_CAN}", point.name
                )
    first_mention: dict[Goal, Where] = {}
    for step in (step for step in walk.steps if step.within or step.enters):
        for goal in (*walk.results(step, ever=True), *walk.needs(step)):
            first_mention.setdefault(goal, step.where)
    for goal, where in first_mention.items():
        if not goal.is_place and goal.key in book.items and goal not in walk.reached:
            yield Problem(
                where, f"아무도 얻을 수 없는 아이템입니다. {_OPERATORS_CAN}", book.items[goal.key].name
            )


def _only_refuses(point: Command) -> bool:
    """A bare 거절 is how staff describe something without spending the day's searches."""
    lines = (
        line for row in point.rows if not row.condition for cell in row.effects for line in cell.tree.lines
    )
    return any(refuses(line) and not line.guard and not line.otherwise for line in lines)
