"""Turns `이름(…)` into the function or the effect that it names."""

import re
from collections.abc import Sequence

from josagye.formulas import tree
from josagye.formulas.problems import BadSyntax, did_you_mean, quoted
from josagye.formulas.tree import Expr
from josagye.formulas.vocabulary import FUNCTIONS, GROUPS, PREFIXES, SIGNATURES, Slot, Verb, Whom
from josagye.text import fold

_SPELLINGS = {
    "if": "만약",
    "and": "AND",
    "or": "OR",
    "not": "아님",
    "min": "최소",
    "max": "최대",
    "abs": "절댓값",
    "절대값": "절댓값",
    "round": "반올림",
    **{fold(name): name for name in (*FUNCTIONS, "만약", "개수", "합계", "평균", "인원")},
}
_WHOM = {fold(whom): whom for whom in Whom} | {"시전자": Whom.SELF}
_CELL = re.compile(r"[a-z][0-9]{1,2}")
VERBS = {verb.value: verb for verb in Verb}


def is_function(word: str) -> bool:
    return fold(word) in _SPELLINGS


def function_call(word: str, arguments: tuple[Expr, ...]) -> Expr:
    name = _SPELLINGS.get(fold(word))
    if name is None:
        if fold(word) in VERBS:
            raise BadSyntax(
                f"{quoted(word, '은는')} 효과여서 식 안에 쓸 수 없습니다.", "조건 → 효과로 써 주세요."
            )
        advice = (
            did_you_mean(word, _SPELLINGS)
            or "곱셈이라면 괄호 앞에 *를, 괄호가 든 이름이라면 [대괄호]를 써 주세요."
        )
        raise BadSyntax(f"{quoted(word)} 함수는 없습니다.", advice)
    if name == "만약":
        if len(arguments) != 3:
            raise BadSyntax(
                f"{quoted(word)}에는 값이 3개 필요합니다.", "만약(조건, 맞을 때, 아닐 때)로 써 주세요."
            )
        return tree.Choice(*arguments)
    if not arguments:
        raise BadSyntax(f"{quoted(word)}의 괄호가 비어 있습니다.", "괄호 안에 값을 적어 주세요.")
    if name in ("AND", "OR"):
        return tree.Bracket(tree.Logic(name == "AND", arguments))
    if len(arguments) > 1 and not (name in FUNCTIONS and FUNCTIONS[name].many):
        raise BadSyntax(f"{quoted(word)}에는 값을 하나만 넣습니다.", "쉼표 뒤를 지워 주세요.")
    if name in FUNCTIONS:
        return tree.Call(name, arguments)
    return _successes(arguments[0]) if name == "개수" else _total(name, arguments[0])


def _successes(test: Expr) -> tree.Successes:
    if isinstance(test, tree.Comparison):
        for operand in test.operands:
            if isinstance(operand, tree.Dice):
                return tree.Successes(test, operand)
    raise BadSyntax("‘개수’에는 주사위와 비교가 필요합니다.", "개수(3D6 > 4)처럼 써 주세요.")


def _total(function: str, each: Expr) -> tree.Total:
    if function == "인원":
        group = (PREFIXES | _WHOM).get(each.key) if isinstance(each, tree.Name) else None
        if group is None or group not in GROUPS:
            raise BadSyntax("‘인원’에는 아군, 적, 일행 중 하나를 넣습니다.", "인원(적)처럼 써 주세요.")
        return tree.Total(function, group, None)
    nodes = list(tree.walk(each))
    groups = {node.owner for node in nodes if isinstance(node, tree.Name) and node.owner in GROUPS}
    if len(groups) != 1 or any(isinstance(node, tree.Total) for node in nodes):
        message = f"{quoted(function)}에는 아군, 적, 일행 중 한쪽의 값을 넣습니다."
        raise BadSyntax(message, f"{function}(아군.체력)처럼 써 주세요.")
    return tree.Total(function, groups.pop(), each)


def performance(verb: Verb, arguments: Sequence[Expr]) -> tree.Perform:
    signature = SIGNATURES[verb]
    usage = f"{signature.usage}처럼 써 주세요."
    slots = signature.slots(len(arguments) - signature.aimed)
    if slots is None:
        raise BadSyntax(f"{quoted(verb)}의 괄호 안에 든 값의 개수가 맞지 않습니다.", usage)
    whom = Whom.SELF
    if signature.aimed:
        word = _word(arguments[0]) or ""
        if fold(word) not in _WHOM:
            advice = did_you_mean(word, Whom) or f"{', '.join(Whom)} 중 하나를 적어 주세요."
            raise BadSyntax(f"{quoted(verb)}의 첫 값은 누구에게인지를 적는 자리입니다.", advice)
        whom = _WHOM[fold(word)]
    rest = arguments[signature.aimed :]
    return tree.Perform(verb, whom, tuple(_argument(*each, usage) for each in zip(slots, rest, strict=True)))


def _argument(slot: Slot, given: Expr, usage: str) -> tree.Label | Expr:
    word = _word(given)
    if slot is Slot.AMOUNT:
        return given
    if slot is Slot.CELL:
        return tree.String(word.upper()) if word and _CELL.fullmatch(fold(word)) else given
    if word is None:
        raise BadSyntax("이름을 적을 자리에 식이 있습니다.", f"{usage} 기호가 든 이름은 [대괄호]로 감쌉니다.")
    return tree.Label(slot, fold(word).removeprefix("상태."), word)


def _word(node: Expr) -> str | None:
    """An argument as the word it was typed as: a place may be called 101, and a cell D3."""
    match node:
        case tree.Name(owner=Whom.SELF) | tree.Number():
            return node.written
        case tree.String():
            return node.value
        case tree.Dice(None, tree.Number(written=sides)):
            return f"D{sides}"
    return None
