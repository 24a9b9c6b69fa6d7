"""키워드."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from josagye import formulas
from josagye.formulas import Kind, Names, Scope, Type
from josagye.text import fold
from josagye.workbook import values
from josagye.workbook.checking import Checker, trees
from josagye.workbook.columns import COMMAND_COLUMNS, ROW_COLUMNS, Column, TabKind
from josagye.workbook.commands import read_command
from josagye.workbook.lines import Line
from josagye.workbook.model import Argument, ArgumentKind, Command, Keyword, Keywords, Part
from josagye.workbook.model.keywords import shape_of
from josagye.workbook.problems import BadCell
from josagye.workbook.rewards import warn_of_endless_reward

KIND = TabKind(
    "키워드",
    (
        Column("키워드", required=True),
        Column("답변", ("문구",), required=True, language=formulas.parse_text),
        *ROW_COLUMNS,
        *COMMAND_COLUMNS,
    ),
    usual_names=("커스텀",),
)

_REPLACEABLE = {"yn", "운세", "출석", "랜덤", "판정"}
_DICE = re.compile(r"\d*d\d+(?:[-+*<>=].*)?|\d+d")
_ARGUMENT = re.compile(r"[{｛] ?(\w[\w ]*)[}｝]")
_KINDS = {kind.value: kind for kind in ArgumentKind}
_STAND_INS = {ArgumentKind.STAT: Kind.STAT, ArgumentKind.ITEM: Kind.ITEM}
_LOCALS = {ArgumentKind.NUMBER: Type.NUMBER, ArgumentKind.TEXT: Type.TEXT}
_MOST_PARTS = 8


def read(lines: Iterable[Line], checker: Checker, commands: Collection[str]) -> Keywords:
    taken = {fold(command) for command in commands} - _REPLACEABLE
    groups: dict[object, tuple[tuple[Part, ...], list[Line]]] = {}
    for line in lines:
        if parts := line.need("키워드", read_parts, "위 행과 같은 키워드라도 행마다 적어 주세요."):
            key = shape_of(parts), tuple(argument.kind for argument in arguments_of(parts))
            first_parts, group = groups.setdefault(key, (parts, []))
            if _keys(parts) == _keys(first_parts):
                group.append(line)
            else:
                line.fault("키워드", f"{group[0].here}의 키워드와 같습니다. 중괄호 안의 이름을 맞춰 주세요.")
    return Keywords(_keyword(parts, group, checker, taken) for parts, group in groups.values())


def read_parts(text: str) -> tuple[Part, ...]:
    """`베팅/{금액}`, with or without the square brackets that players type."""
    words = re.split("[/／]", re.sub(r"^[\[【](.*)[\]】]$", r"\1", text))
    if len(words) > _MOST_PARTS or not all(word.strip() for word in words):
        raise BadCell(f"/ 사이를 비우지 말고, 제작/물약처럼 {_MOST_PARTS}마디까지 적어 주세요.")
    parts = tuple(_part(word.strip()) for word in words)
    if isinstance(parts[0], Argument):
        raise BadCell("첫 마디는 중괄호가 없는 말이어야 합니다. 베팅/{금액}처럼 적어 주세요.")
    if len(set(_keys(parts))) < len(_keys(parts)):
        raise BadCell("중괄호 안의 이름이 겹칩니다. 같은 이름은 한 번만 쓸 수 있습니다.")
    return parts


def arguments_of(parts: Iterable[Part]) -> tuple[Argument, ...]:
    return tuple(part for part in parts if isinstance(part, Argument))


def with_arguments(scope: Scope, arguments: Sequence[Argument], line: Line) -> Scope:
    for argument in arguments:
        if argument.kind is ArgumentKind.NUMBER and (declared := scope.names.of_staff(fold(argument.name))):
            advice = f"{declared.kind} 이름과 겹칩니다. {{수}}처럼 다른 이름을 써 주세요."
            line.fault(line.table.kind.required[0], f"{{{argument.name}}}의 이름이 {advice}")
    return replace(
        scope,
        target=scope.target or any(each.kind is ArgumentKind.CHARACTER for each in arguments),
        locals={each.name: _LOCALS[each.kind] for each in arguments if each.kind in _LOCALS},
        stand_ins={each.name: _STAND_INS[each.kind] for each in arguments if each.kind in _STAND_INS},
    )


def _part(word: str) -> Part:
    if found := _ARGUMENT.fullmatch(word):
        return Argument(values.label(found[1]), _KINDS.get(fold(found[1]), ArgumentKind.NUMBER))
    if re.search("[{}｛｝]", word):
        raise BadCell("중괄호는 베팅/{금액}처럼 / 사이의 한 마디 전체를 감싸 주세요.")
    return values.name(word)


def _keys(parts: Iterable[Part]) -> list[str]:
    return [fold(argument.name) for argument in arguments_of(parts)]


def _keyword(parts: tuple[Part, ...], lines: list[Line], checker: Checker, taken: Collection[str]) -> Keyword:
    verb, arguments = fold(str(parts[0])), arguments_of(parts)
    if verb in taken or _DICE.fullmatch(verb):
        lines[0].fault("키워드", f"[{parts[0]}] 명령이 이미 있습니다. 다른 말로 바꿔 주세요.")
    name = "/".join(part if isinstance(part, str) else f"{{{part.name}}}" for part in parts)
    scope = with_arguments(checker.scope, arguments, lines[0]) if arguments else checker.scope
    command = read_command(name, lines, "답변", checker, scope)
    warn_of_endless_reward(command, checker)
    stands_for_a_holding = any(argument.kind in _STAND_INS for argument in arguments)
    return Keyword(parts, command, stands_for_a_holding or _needs_character(command, checker.names))


def _needs_character(command: Command, names: Names) -> bool:
    """Uses that are counted for each character are something of a character too."""
    if command.cost or command.daily_limit is not None:
        return True
    return any(
        row.per_character is not None
        or any(formulas.facts(cell, names).character for cell in trees(row.condition, row.text, *row.effects))
        for row in command.rows
    )
