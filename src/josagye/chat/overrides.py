"""The operators' wording file, and what a template in it may do.

An override may arrange what its default shows and what also_offered.toml adds, and nothing more.
That catches a slip when the bot starts rather than in the middle of a duel, and leaves no way to run code
or use up memory.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, meta, nodes

from josagye.chat.phrasebook import Phrasebook, Phrases, flatten
from josagye.errors import UserError
from josagye.particles import PARTICLES
from josagye.settings import read_text, read_toml

MAX_TEMPLATE_LENGTH = 2_000
_MAX_NESTED_LOOPS = 2
FILTERS = (*PARTICLES, "word", "clock", "day", "number", "join", "length", "first", "last", "upper", "lower")
_LOOP_FIELDS = {"first", "last", "index"}
_HARMLESS = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.Tuple, nodes.List),
    *(nodes.If, nodes.CondExpr, nodes.For, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not),
    *(nodes.Add, nodes.Sub, nodes.Neg, nodes.Concat, nodes.Test),
)


def load_overrides(file: Path, phrasebook: Phrasebook, jinja: Environment) -> Phrases:
    """Raises UserError with every broken phrase and its line."""
    phrases = dict(flatten(read_toml(file)))
    lines = read_text(file).split("\n")
    problems = [
        f"- {name} ({_line_of(name, lines)}번째 줄): {problem}"
        for name, texts in phrases.items()
        if (problem := next(_problems(name, texts, phrasebook, jinja), None))
    ]
    if problems:
        raise UserError("\n".join([f"문구 파일 {file}에 문제가 있습니다.", *problems]))
    return phrases


def _problems(name: str, texts: list[Any], phrasebook: Phrasebook, jinja: Environment) -> Iterator[str]:
    if name not in phrasebook.defaults:
        similar = get_close_matches(name, phrasebook.defaults, 1)
        hint = f"혹시 {similar[0]}인가요?" if similar else "목록: josagye rules --wording"
        yield f"없는 문구입니다. {hint}"
    elif texts in phrasebook.versions(name):
        return
    elif not texts or not all(isinstance(text, str) and text.strip() for text in texts):
        yield "문구는 비워 두지 말고 따옴표로 감싼 글로 적어 주세요."
    elif any(len(text) > MAX_TEMPLATE_LENGTH for text in texts):
        yield f"문구는 {MAX_TEMPLATE_LENGTH:,}자까지 쓸 수 있습니다."
    else:
        models = chain(*phrasebook.versions(name), phrasebook.also_offered(name))
        defaults = [jinja.parse(text) for text in models]
        try:
            for text in texts:
                yield from _misuses(jinja.parse(text), defaults, jinja)
                jinja.compile(text)
        except (TemplateSyntaxError, RecursionError, SyntaxError) as error:
            detail = getattr(error, "message", type(error).__name__)
            yield f"{{{{ }}}}나 {{% %}}의 짝 또는 그 안의 문법이 맞지 않습니다. ({detail})"


def _misuses(template: nodes.Template, defaults: list[nodes.Template], jinja: Environment) -> Iterator[str]:
    model = [node for default in defaults for node in default.find_all(nodes.Node)]
    for node in template.find_all(nodes.Node):
        if node not in model and (misuse := _misuse(node, model, jinja)):
            yield misuse
    offered = {name for default in defaults for name in meta.find_undeclared_variables(default)}
    if unknown := meta.find_undeclared_variables(template) - offered:
        yield _not_offered("값", unknown, offered)
    for words in template.find_all(nodes.TemplateData):
        if (slip := re.search(r"\{\s*(\w+)[^{}]*\}", words.data)) and slip[1] in offered:
            yield f"값은 {{{{ {slip[1]} }}}}처럼 중괄호 두 겹으로 감싸 주세요."


def _misuse(node: nodes.Node, model: list[nodes.Node], jinja: Environment) -> str | None:
    match node:
        case nodes.Filter(name="word"):  # one phrase inside another: only the default's, so never in a circle
            return "word 필터는 기본 문구에 적힌 그대로만 쓸 수 있습니다."
        case nodes.Filter(name=name) if len(node.args) <= 1:  # join's second would name any field
            return None if name in FILTERS else _not_offered("필터", {name}, set(FILTERS))
        case nodes.Getattr(attr=field):
            fields = {each.attr for each in model if isinstance(each, nodes.Getattr)}
            return None if field in fields | _LOOP_FIELDS else _not_offered("항목", {field}, fields)
        case nodes.Getitem(arg=nodes.Const(value=int())):
            return None
        case nodes.Test(name=name) if name not in jinja.tests:
            return f"없는 조건입니다: is {name}"
        case nodes.For() if node.recursive or _loop_depth(node) > _MAX_NESTED_LOOPS:
            return f"for는 {_MAX_NESTED_LOOPS}겹까지만 쓸 수 있습니다."
    return (
        None
        if isinstance(node, _HARMLESS)
        else "값, 필터, if, for 말고는 기본 문구에 있는 식만 쓸 수 있습니다."
    )


def _loop_depth(node: nodes.Node) -> int:
    return isinstance(node, nodes.For) + max(map(_loop_depth, node.iter_child_nodes()), default=0)


def _not_offered(kind: str, used: set[str], offered: set[str]) -> str:
    wrong, right = (", ".join(sorted(names)) or "없음" for names in (used, offered))
    return f"쓸 수 없는 {kind}: {wrong}. 쓸 수 있는 {kind}: {right}"


def _line_of(name: str, lines: list[str]) -> int:
    """Where a dotted key is set in a TOML file, which tomllib does not tell."""
    table = ""
    for number, line in enumerate(lines, start=1):
        plain = re.sub(r"""[\s"'“”]""", "", line)
        if header := re.match(r"\[([\w.]+)\](#|$)", plain):
            table = f"{header[1]}."
        elif "=" in plain and f"{name}.".startswith(f"{table}{plain.partition('=')[0]}."):
            return number
    return 1
