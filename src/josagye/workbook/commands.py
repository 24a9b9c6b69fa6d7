"""The rows of one name as one command. Keywords, places, points, boxes and patterns all come this way."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from josagye import formulas
from josagye.formulas import Effects, Formula, Scope, Text
from josagye.text import fold
from josagye.workbook import values
from josagye.workbook.checking import Checker, trees
from josagye.workbook.limits import MAX_NUMBER
from josagye.workbook.lines import Line
from josagye.workbook.model import Command, Located, Row, Visibility
from josagye.workbook.pictures import picture_of
from josagye.workbook.problems import BadCell

Value = TypeVar("Value")
Leading = Callable[[Line, Scope], tuple[Located[Effects], ...]]  # a tab's own effects, which precede 효과

_FALLBACK = ("그외", "그밖")
_visibility = values.one_of(Visibility, 디엠=Visibility.DM, 비밀=Visibility.HIDDEN)


def read_command(
    name: str,
    lines: Sequence[Line],
    text_header: str,
    checker: Checker,
    scope: Scope,
    leading: Leading | None = None,
) -> Command:
    visibility = (
        first_filled(lines, "공개", lambda line: line.read("공개", _visibility, None)) or Visibility.OPEN
    )
    scope = replace(scope, private=visibility is not Visibility.OPEN)
    return Command(
        name,
        lines[0].here,
        read_rows(lines, text_header, checker, scope, leading),
        cost=first_filled(lines, "비용", lambda line: checker.cost(line, "비용", scope)),
        daily_limit=first_filled(lines, "하루 횟수", lambda line: line.read("하루 횟수", values.limit, None)),
        visibility=visibility,
    )


def first_filled(lines: Sequence[Line], header: str, read: Callable[[Line], Value | None]) -> Value | None:
    """What belongs to a command and not to its rows is taken from the first row that has it."""
    first, *others = [line for line in lines if line.text(header)] or lines[:1]
    for line in others:
        if fold(line.text(header)) != fold(first.text(header)):
            line.warn(
                header, f"이 값은 쓰이지 않습니다. 같은 이름의 행은 모두 {first.where(header)} 칸을 따릅니다."
            )
    return read(first)


def read_rows(
    lines: Sequence[Line], text_header: str, checker: Checker, scope: Scope, leading: Leading | None = None
) -> tuple[Row, ...]:
    weights = [_weight_of(line) for line in lines]
    _warn_of_percentages(lines)
    drawn = _drawn_by_die(lines, weights)
    return tuple(
        _row(line, weight, text_header, checker, replace(scope, rolled=True) if by_die else scope, leading)
        for line, weight, by_die in zip(lines, formulas.whole_weights(weights), drawn, strict=True)
    )


def _row(
    line: Line, weight: int, text_header: str, checker: Checker, scope: Scope, leading: Leading | None
) -> Row:
    is_fallback = _is_fallback(line)
    condition = None if is_fallback else checker.condition(line, "조건", scope)
    first = leading(line, scope) if leading else ()
    effects, text = effects_and_text(line, first, text_header, checker, scope, condition)
    return Row(
        line.here,
        text=text,
        effects=effects,
        condition=condition,
        is_fallback=is_fallback,
        weight=weight,
        per_character=line.read("1인 한도", values.limit, None),
        first_come=line.read("선착순", values.limit, None),
        picture=picture_of(line),
        cells=line.texts,
    )


def effects_and_text(
    line: Line,
    leading: tuple[Located[Effects], ...],
    text_header: str,
    checker: Checker,
    scope: Scope,
    condition: Located[Formula] | None = None,
) -> tuple[tuple[Located[Effects], ...], Located[Text] | None]:
    """효과 runs after `leading`, and the text is filled in with its locals."""
    if line.text("효과") and any(formulas.facts(each.tree, checker.names).dice for each in leading):
        scope = replace(scope, rolled=True)
    later = trees(line.parse(text_header, formulas.parse_text))
    effects = checker.effects(line, "효과", scope, later, condition)
    text = checker.text(line, text_header, checker.after(line, "효과", effects, scope))
    return (*leading, effects) if effects else leading, text


def _is_fallback(line: Line) -> bool:
    return fold(line.text("조건")) in _FALLBACK


def _weight_of(line: Line) -> Fraction:
    weight = line.read("확률", _weight, Fraction(1))
    is_open = line.read("현재 진입 가능", values.flag, True) and line.read(
        "현재 조사 가능", values.flag, True
    )
    return weight if is_open else Fraction(0)


def _weight(text: str) -> Fraction:
    number, unit = values.split_number(text) or (None, "")
    if number is None or unit not in ("", "%", "퍼", "퍼센트", "프로") or not 0 <= number <= MAX_NUMBER:
        raise BadCell("0 이상의 숫자로, 30 또는 30%처럼 적어 주세요.")
    if (number * 10**6).denominator != 1:
        raise BadCell("소수점 아래 여섯째 자리까지만 적어 주세요.")
    return number


def _drawn_by_die(lines: Sequence[Line], weights: Sequence[Fraction]) -> list[bool]:
    """Whether a row can come up by a die. Rows with different conditions are taken to exclude each other."""
    conditions = [_FALLBACK[0] if _is_fallback(line) else fold(line.text("조건")) for line in lines]
    live = Counter(condition for condition, weight in zip(conditions, weights, strict=True) if weight)
    has_rival = live[""] > 0 and live.total() - live[_FALLBACK[0]] > 1
    return [live[each] > 1 or (has_rival and each != _FALLBACK[0]) for each in conditions]


def _warn_of_percentages(lines: Sequence[Line]) -> None:
    """They may add up within each 조건, or all together."""
    groups: dict[str, list[Line]] = {}
    for line in lines:
        groups.setdefault(fold(line.text("조건")), []).append(line)
    if any("확률" in line.faulty for line in lines) or _total(lines) == 100:
        return
    for group in groups.values():
        first = next((line for line in group if line.text("확률").endswith(("%", "％"))), None)
        if first and (total := _total(group)) != 100:
            advice = "확률은 행끼리의 비율이어서, 남는 몫이 꽝이 되지는 않습니다."
            first.warn("확률", f"확률의 합이 100%가 아닌 {float(total):g}%입니다. {advice}")


def _total(lines: Sequence[Line]) -> Fraction:
    return sum((line.read("확률", _weight, Fraction(1)) for line in lines), Fraction(0))
