"""Writes a formula out in one regular form, with what each part came to if that is known."""

from collections.abc import Callable, Mapping

from josagye.formulas import tree
from josagye.formulas.vocabulary import Whom

# By the id of a node: what to show in place of a name or after dice, the branch that 만약 took,
# or how many operands 그리고 or 또는 needed.
Notes = Mapping[int, str | int]


def written(node: tree.Expr, notes: Notes | None = None) -> str:
    return joined(node, lambda inner: written(inner, notes), notes.get(id(node)) if notes else None)


def joined(node: tree.Expr, part: Callable[[tree.Expr], str], note: str | int | None = None) -> str:
    """One node, with its parts as `part` writes them."""
    match node:
        case tree.Number():
            return node.written
        case tree.String():
            return f'"{node.value}"'
        case tree.Name():
            return prefix(node.owner) + str(note or node.written)
        case tree.Bracket():
            return f"({part(node.inner)})"
        case tree.Dice():
            return f"{part(node.count) if node.count else ''}D{part(node.sides)}{note or ''}"
        case tree.Negative():
            return f"-{part(node.operand)}"
        case tree.Arithmetic():
            rest = ((f" {sign} " if sign in "+-" else sign) + part(each) for sign, each in node.rest)
            return part(node.first) + "".join(rest)
        case tree.Comparison():
            rest = (f" {sign} {part(each)}" for sign, each in zip(node.signs, node.operands[1:], strict=True))
            return part(node.operands[0]) + "".join(rest)
        case tree.Logic():
            needed = node.operands[: int(note)] if note else node.operands
            return (" 그리고 " if node.needs_all else " 또는 ").join(map(part, needed))
        case tree.Choice() if note is not None:
            taken = node.then if note else node.otherwise
            compound = isinstance(taken, tree.Arithmetic | tree.Comparison | tree.Logic | tree.Negative)
            return f"({part(taken)})" if compound else part(taken)
        case tree.Choice():
            return f"만약({part(node.condition)}, {part(node.then)}, {part(node.otherwise)})"
        case tree.Call():
            return f"{node.function}({', '.join(map(part, node.arguments))})"
        case tree.Successes():
            return f"개수({part(node.test)})"
        case tree.Total():
            inside = written(node.each) if node.each else prefix(node.group).removesuffix(".")
            return f"{node.function}({inside}){note or ''}"


def prefix(owner: Whom) -> str:
    return "" if owner is Whom.SELF else f"{owner.removesuffix(' 전원')}."
