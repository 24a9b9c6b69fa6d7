"""Splits a text into prose and what stands in braces."""

import re
from collections.abc import Callable

from josagye.formulas import tree
from josagye.formulas.limits import MAX_DEPTH
from josagye.formulas.problems import BadSyntax, quoted
from josagye.particles import PARTICLES
from josagye.text import fold

_PAIRS = (*PARTICLES.values(), ("아", "야"))
_PARTICLES = {
    spelling: tree.Particle(first, second)
    for first, second in _PAIRS
    for spelling in (first + second, second + first, f"{first}/{second}", f"{second}/{first}")
} | {"으로": tree.Particle("으로", "로")}
_OPENING, _CLOSING = "{｛", "}｝"
_BRACE = re.compile(r"\{\{|\}\}|[{｛]")
_PICK = re.compile(r"\s*랜덤\s*[:：]")

ParseFormula = Callable[[str], tree.Formula]


def split_text(source: str, parse_formula: ParseFormula) -> tree.Text:
    """Doubled braces stand for themselves."""
    parts: list[str | tree.Particle | tree.Pick | tree.Formula] = []
    position = 0
    while found := _BRACE.search(source, position):
        parts.append(source[position : found.start()])
        if len(found[0]) == 2:
            parts.append(found[0][0])
            position = found.end()
        else:
            position = _end_of_braces(source, found.start())
            parts.append(_placeholder(source[found.end() : position - 1], parse_formula))
    parts.append(source[position:])
    return tree.Text(source, tuple(part for part in parts if part != ""))


def _end_of_braces(source: str, start: int) -> int:
    depth = 0
    for position in range(start, len(source)):
        depth += (source[position] in _OPENING) - (source[position] in _CLOSING)
        if depth == 0:
            return position + 1
        if depth > MAX_DEPTH:
            raise BadSyntax(f"중괄호는 {MAX_DEPTH}겹까지 쓸 수 있습니다.", "글을 나누어 주세요.")
    advice = "}로 닫아 주세요. 중괄호를 그대로 보이려면 {{로 씁니다."
    raise BadSyntax(f"{quoted(source[start:])}에서 중괄호가 닫히지 않았습니다.", advice)


def _placeholder(inside: str, parse_formula: ParseFormula) -> tree.Particle | tree.Pick | tree.Formula:
    if particle := _PARTICLES.get(fold(inside)):
        return particle
    if pick := _PICK.match(inside):
        options = [option.strip() for option in _options(inside[pick.end() :]) if option.strip()]
        if not options:
            raise BadSyntax("{랜덤: …}에 고를 것이 없습니다.", "{랜덤: 송어, 광어}처럼 써 주세요.")
        return tree.Pick(tuple(split_text(option, parse_formula) for option in options))
    try:
        return parse_formula(inside)
    except BadSyntax as error:
        advice = f"{error.problem.suggestion} 중괄호를 그대로 보이려면 {{{{ }}}}로 씁니다."
        raise BadSyntax(f"{quoted('{' + inside + '}')}: {error.problem.message}", advice) from None


def _options(listed: str) -> list[str]:
    """Split at the commas that are outside braces and are not those of 1,000."""
    options, start, depth = [], 0, 0
    for found in re.finditer(r"[{}｛｝，]|(?<![0-9]),|,(?!0[0-9]{2})", listed):
        depth += (found[0] in _OPENING) - (found[0] in _CLOSING)
        if found[0] in ",，" and not depth:
            options.append(listed[start : found.start()])
            start = found.end()
    return [*options, listed[start:]]
