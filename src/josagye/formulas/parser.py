"""From a cell's text to its tree. Every function here raises BadSyntax and nothing else."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, cast

from lark import Lark, Token, Transformer, UnexpectedToken, v_args
from lark.lexer import Lexer

from josagye.formulas import calls, tree
from josagye.formulas.advice import for_unreadable_effect
from josagye.formulas.lexer import tokenize
from josagye.formulas.limits import MAX_HEIGHT, MAX_LENGTH, MAX_NUMBER
from josagye.formulas.names import STATUS_PREFIX
from josagye.formulas.problems import BadSyntax, did_you_mean, quoted
from josagye.formulas.templates import split_text
from josagye.formulas.tree import Effect, Expr
from josagye.formulas.values import exact
from josagye.formulas.vocabulary import PREFIXES, Channel, Whom
from josagye.text import clean, fold

_CACHED = 4096
_SAFE_DIGITS = len(str(MAX_NUMBER))
_CHANNELS = {each.value: each for each in Channel if each is not Channel.POST}
_ADVICE = {
    "formula": "1D20 + 힘*2나 힘 >= 3처럼 써 주세요.",
    "effects": '효과는 체력: -1, 눈 = 1D6, 조건 → 효과, "글"처럼 쓰고 쉼표나 줄바꿈으로 나눕니다.',
    "amounts": "소지금: 5, 약초: 2처럼 써 주세요.",
}


@lru_cache(maxsize=_CACHED)
def parse_formula(source: str) -> tree.Formula:
    if source.isascii() and source.isdigit() and len(source) < _SAFE_DIGITS:  # most cells of a workbook
        return tree.Formula(source, tree.Number(int(source), source))
    return tree.Formula(source, _parse(re.sub("[\r\n]", " ", source), "formula"))


@lru_cache(maxsize=_CACHED)
def parse_effects(source: str) -> tree.Effects:
    """A blank cell has no lines."""
    return tree.Effects(source, _parse(source, "effects") if clean(source).strip() else ())


@lru_cache(maxsize=_CACHED)
def parse_amounts(source: str) -> tree.Amounts:
    """A 비용 or a 보정. A name alone means one of it, and a blank cell has no entries."""
    return tree.Amounts(source, _parse(source, "amounts") if clean(source).strip() else ())


@lru_cache(maxsize=_CACHED)
def parse_text(source: str) -> tree.Text:
    _check_length(source)
    return split_text(source, parse_formula)


def _check_length(source: str) -> None:
    if len(source) > MAX_LENGTH:
        raise BadSyntax(f"한 칸에는 {MAX_LENGTH:,}자까지 쓸 수 있습니다.", "내용을 나누어 주세요.")


def _parse(source: str, start: str) -> Any:
    _check_length(source)
    source = clean(source)
    try:
        parsed: Any = _parser().parse(source, start)
    except UnexpectedToken as error:
        raise _explain(error.token, source, start) from None
    few_brackets = source.count("(") + source.count("（") < 8
    if not few_brackets and tree.height(parsed if isinstance(parsed, tuple) else (parsed,)) > MAX_HEIGHT:
        raise BadSyntax("식이 너무 깊이 겹쳐 있습니다.", "식을 나누어 주세요.")
    return parsed


def _explain(token: Token, source: str, start: str) -> BadSyntax:
    advice = _ADVICE[start]
    if token.type == "_GUARDED":
        return BadSyntax("화살표(→)는 효과 칸에서만 쓸 수 있습니다.", advice)
    if token.type == "_ELSE":
        return BadSyntax(
            "‘아니면’은 효과 줄의 맨 앞에 화살표와 함께 씁니다.", "아니면 → 효과로 쓰거나 ‘또는’을 써 주세요."
        )
    if token.type in ("$END", "_BREAK") or token.start_pos is None:
        unfinished = source[: token.start_pos] if token.type == "_BREAK" else source
        last = unfinished.strip().rpartition("\n")[2]
        return BadSyntax(f"{quoted(last)} 뒤에 내용이 빠졌습니다." if last else "식이 비어 있습니다.", advice)
    if token.type == "_ARROW" or (token.type == "_COMMA" and "_ARROW" in _types_after(source, token)):
        advice = "조건 → 효과는 한 줄에 하나씩, 줄의 맨 앞에 씁니다. 조건 여럿은 ‘그리고’로 잇습니다."
    rest = source[token.start_pos :].partition("\n")[0]
    if start != "formula":
        advice = for_unreadable_effect(rest) or advice
    return BadSyntax(f"{quoted(rest)} 부분을 읽을 수 없습니다.", advice)


def _types_after(source: str, token: Token) -> set[str]:
    return {each.type for each in tokenize(source) if (each.start_pos or 0) > (token.start_pos or 0)}


class _Lexer(Lexer):
    def __init__(self, configuration: object) -> None:
        """Lark passes its terminals, of which this grammar has none."""

    def lex(self, source: str) -> Iterator[Token]:  # type: ignore[override]
        return tokenize(source)


@cache
def _parser() -> Lark:
    grammar = files("josagye.formulas").joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer=_Lexer, start=list(_ADVICE), transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method for each rule of the grammar."""

    def formula(self, *parts: Any) -> Expr:
        return cast(Expr, parts[-1])

    def effects(self, *lines: tree.Line) -> tuple[tree.Line, ...]:
        for before, line in zip((None, *lines), lines, strict=False):
            if line.otherwise and (before is None or before.guard is None):
                raise BadSyntax(
                    "‘아니면’ 바로 앞에 조건이 붙은 줄이 없습니다.", "조건 → 효과 줄 다음에 써 주세요."
                )
        return lines

    def plain(self, effects: tuple[Effect, ...]) -> tree.Line:
        return tree.Line(effects)

    def guarded(self, guard: Expr, effects: tuple[Effect, ...]) -> tree.Line:
        return tree.Line(effects, guard)

    def otherwise(self, *parts: Any) -> tree.Line:
        return tree.Line(parts[-1], parts[0] if len(parts) == 2 else None, otherwise=True)

    def actions(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    amounts = arguments = actions

    def change(self, name: tree.Name, amount: Expr) -> tree.Change:
        return tree.Change(name, True, amount)

    def assign(self, name: tree.Name, sign: Token, amount: Expr) -> tree.Change:
        return tree.Change(name, False, amount)

    def one(self, name: tree.Name) -> tree.Change:
        return tree.Change(name, True, tree.Number(1, "1"))

    def say(self, text: Token) -> tree.Say:
        return tree.Say(Channel.POST, parse_text(text.value))

    def macro(self, word: Token) -> tree.RunMacro:
        return tree.RunMacro(fold(word.value), word.value)

    def perform(self, word: Token, arguments: tuple[Expr, ...] = ()) -> Effect:
        key = fold(word.value)
        if key in calls.VERBS:
            return calls.performance(calls.VERBS[key], arguments)
        if key in _CHANNELS:
            if len(arguments) != 1 or not isinstance(arguments[0], tree.String):
                raise BadSyntax(
                    f"{quoted(key)}에는 따옴표로 감싼 글 하나를 넣습니다.", f'{key}("글")처럼 써 주세요.'
                )
            return tree.Say(_CHANNELS[key], parse_text(arguments[0].value))
        if not arguments:
            return self.macro(word)
        advice = did_you_mean(word, [*calls.VERBS, *_CHANNELS]) or _ADVICE["effects"]
        raise BadSyntax(f"{quoted(word.value)} 효과는 없습니다.", advice)

    def expr(self, *operands: Expr) -> Expr:
        return tree.Logic(False, operands)

    def both(self, *operands: Expr) -> Expr:
        return tree.Logic(True, operands)

    def comparison(self, *parts: Any) -> Expr:
        return tree.Comparison(parts[::2], tuple(sign.value for sign in parts[1::2]))

    def sum(self, first: Expr, *rest: Any) -> Expr:
        return tree.Arithmetic(first, tuple(zip((sign.value for sign in rest[::2]), rest[1::2], strict=True)))

    product = sum

    def signed(self, *parts: Any) -> Expr:
        return tree.Negative(parts[-1]) if parts[:-1].count("-") % 2 else cast(Expr, parts[-1])

    def dice(self, *sizes: Expr) -> Expr:
        return tree.Dice(sizes[0] if len(sizes) == 2 else None, sizes[-1])

    def string(self, text: Token) -> Expr:
        return tree.String(text.value)

    def call(self, word: Token, arguments: tuple[Expr, ...] = ()) -> Expr:
        return calls.function_call(word.value, arguments)

    def bracket(self, inner: Expr) -> Expr:
        return tree.Bracket(inner)

    def number(self, token: Token) -> Expr:
        written = "".join(token.split())
        digits = written.removesuffix("%").replace(",", "")
        if len(written) < _SAFE_DIGITS and written.isdigit():
            return tree.Number(int(written), written)
        if len(digits) > 40 or Fraction(digits) > MAX_NUMBER:
            raise BadSyntax(
                f"{quoted(written, '은는')} 너무 크거나 깁니다.", f"{MAX_NUMBER:,}까지 쓸 수 있습니다."
            )
        return tree.Number(exact(Fraction(digits) / (100 if written.endswith("%") else 1)), written)

    def name(self, *tokens: Token) -> tree.Name:
        *prefixes, word = (token.value for token in tokens)
        if prefixes and fold(prefixes[-1]) + "." == STATUS_PREFIX:
            word = STATUS_PREFIX + word
            prefixes.pop()
        owner = PREFIXES.get(fold(".".join(prefixes))) if prefixes else Whom.SELF
        if owner is None:
            prefix = ".".join(prefixes)
            advice = "점 앞에는 대상, 일행, 부여자, 아군, 적, 상태만 옵니다. 글은 큰따옴표로 감싸 주세요."
            raise BadSyntax(
                f"{quoted(f'{prefix}.{word}', '을를')} 읽을 수 없습니다.",
                did_you_mean(prefix, PREFIXES) or advice,
            )
        return tree.Name(fold(word), word, owner)
