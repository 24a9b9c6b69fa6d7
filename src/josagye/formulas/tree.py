"""Parsed cells. Trees are immutable and know nothing of a workbook, so equal texts share one.

A run of operators is one node with a list, so that only brackets make a tree deep.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from josagye.formulas.values import Exact
from josagye.formulas.vocabulary import Channel, Slot, Verb, Whom


@dataclass(frozen=True, slots=True)
class Number:
    value: Exact
    written: str


@dataclass(frozen=True, slots=True)
class String:
    value: str


@dataclass(frozen=True, slots=True)
class Name:
    key: str  # folded; `상태.방어` keeps its prefix
    written: str  # without the owner
    owner: Whom = Whom.SELF


@dataclass(frozen=True, slots=True)
class Bracket:
    inner: Expr


@dataclass(frozen=True, slots=True)
class Dice:
    count: Expr | None  # `D20` has none
    sides: Expr


@dataclass(frozen=True, slots=True)
class Negative:
    operand: Expr


@dataclass(frozen=True, slots=True)
class Arithmetic:
    first: Expr
    rest: tuple[tuple[str, Expr], ...]  # all of `+ -`, or all of `× ÷`


@dataclass(frozen=True, slots=True)
class Comparison:
    operands: tuple[Expr, ...]
    signs: tuple[str, ...]  # of `= ≠ < ≤ > ≥`, one between each two operands


@dataclass(frozen=True, slots=True)
class Logic:
    needs_all: bool  # 그리고, or else 또는
    operands: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Choice:
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, slots=True)
class Call:
    function: str  # a key of FUNCTIONS
    arguments: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Successes:
    """`개수(3D6 > 4)`"""

    test: Comparison
    dice: Dice  # the operand of the test whose faces are tried one by one


@dataclass(frozen=True, slots=True)
class Total:
    """`합계(아군.체력)`, `평균(적.민첩)`, `인원(적)`"""

    function: str
    group: Whom
    each: Expr | None


Expr = (
    Number
    | String
    | Name
    | Bracket
    | Dice
    | Negative
    | Arithmetic
    | Comparison
    | Logic
    | Choice
    | Call
    | Successes
    | Total
)


@dataclass(frozen=True, slots=True)
class Formula:
    source: str
    root: Expr


@dataclass(frozen=True, slots=True)
class Particle:
    after_consonant: str
    after_vowel: str


@dataclass(frozen=True, slots=True)
class Pick:
    options: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Text:
    source: str
    parts: tuple[str | Particle | Pick | Formula, ...]


@dataclass(frozen=True, slots=True)
class Change:
    name: Name
    adds: bool  # `이름: 식`, or else `이름 = 식`
    amount: Expr


@dataclass(frozen=True, slots=True)
class Say:
    channel: Channel
    text: Text


@dataclass(frozen=True, slots=True)
class RunMacro:
    """A name from the 공식 tab."""

    key: str
    written: str


@dataclass(frozen=True, slots=True)
class Label:
    """An argument that names a status, an action, a place, a kind of battle or an enemy."""

    slot: Slot
    key: str
    written: str


@dataclass(frozen=True, slots=True)
class Perform:
    verb: Verb
    whom: Whom
    arguments: tuple[Label | Expr, ...]


Effect = Change | Say | RunMacro | Perform


@dataclass(frozen=True, slots=True)
class Line:
    effects: tuple[Effect, ...]
    guard: Expr | None = None
    otherwise: bool = False  # begins with 아니면


@dataclass(frozen=True, slots=True)
class Effects:
    source: str
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Amounts:
    """A 비용 or a 보정: `소지금: 5, 약초: 2`."""

    source: str
    entries: tuple[Change, ...]


Cell = Formula | Effects | Text | Amounts
Node = Cell | Expr | Effect | Line | Label | Pick | Particle | str


def children(node: Node) -> tuple[Node, ...]:
    """What a node is made of, in the order of running. The name that a change writes to is left out."""
    match node:
        case Number() | Name() | str():
            return ()
        case Formula(root=only) | Bracket(inner=only) | Negative(operand=only) | Change(amount=only):
            return (only,)
        case Arithmetic():
            return (node.first, *(operand for _, operand in node.rest))
        case Dice():
            return (node.count, node.sides) if node.count else (node.sides,)
        case Comparison() | Logic():
            return node.operands
        case Call() | Perform():
            return node.arguments
        case Effects():
            return node.lines
        case Line():
            return (node.guard, *node.effects) if node.guard else node.effects
        case Say():
            return (node.text,)
        case Text():
            return node.parts
        case Pick():
            return node.options
        case Amounts():
            return node.entries
        case Choice():
            return (node.condition, node.then, node.otherwise)
        case Successes():
            return (node.test,)
        case Total() if node.each:
            return (node.each,)
    return ()


def height(nodes: tuple[Node, ...]) -> int:
    levels = 0
    while nodes:
        nodes = tuple(child for node in nodes for child in children(node))
        levels += 1
    return levels


def walk(node: Node) -> Iterator[Node]:
    """The node and all within it, each before its parts."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(reversed(children(node)))
