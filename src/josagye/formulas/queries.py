"""What a cell reads and does, for checks across cells, secrecy and reachability."""

from collections.abc import Iterator
from dataclasses import dataclass

from josagye.formulas import tree
from josagye.formulas.names import DISTANCE, NAME, OF_NOBODY, Declared, Names
from josagye.formulas.values import Exact
from josagye.formulas.vocabulary import PERSONS, PICKED_FROM, Slot, Verb, Whom


@dataclass(frozen=True, slots=True)
class Facts:
    """Of a cell together with every 공식 that it can reach."""

    reads: frozenset[tuple[Whom, Declared]]
    changes: frozenset[tuple[Whom, Declared]]
    locals_read: frozenset[str]  # folded; arguments too
    locals_set: frozenset[str]
    aimed_at: frozenset[Whom]  # by 피해, 부여 and the like
    verbs: frozenset[Verb]
    labels: frozenset[tuple[Slot, str]]  # the places, statuses and so on that those name
    macros: frozenset[str]
    dice: bool
    target: bool  # needs a 대상
    character: bool  # reads or changes something of a character, other than showing a name


def facts(cell: tree.Node, names: Names) -> Facts:
    nodes = list(_reachable(cell, names))
    changed = [node.name for node in nodes if isinstance(node, tree.Change)]
    changes = {(name.owner, found) for name in changed if (found := names.of_staff(name.key))}
    locals_set = {name.key for name in changed if not names.of_staff(name.key)}
    reads, locals_read = set(), set()
    for name in (node for node in nodes if isinstance(node, tree.Name)):
        if name.key in locals_set and name.owner is Whom.SELF:
            locals_read.add(name.key)
        elif found := names.values.get(name.key):
            reads.add((name.owner, found))
        elif name.key in PERSONS:
            reads.add((PERSONS[name.key], NAME))
        else:
            locals_read.add(name.key)
    performed = [node for node in nodes if isinstance(node, tree.Perform)]
    aimed_at = {node.whom for node in performed}
    labels = [node for node in nodes if isinstance(node, tree.Label)]
    called = {node.key for node in nodes if isinstance(node, tree.RunMacro)}
    touched = reads | changes
    owners = aimed_at | {owner for owner, _ in touched} | {name.owner for name in changed}
    owners |= {node.owner for node in nodes if isinstance(node, tree.Name)}
    return Facts(
        reads=frozenset(reads),
        changes=frozenset(changes),
        locals_read=frozenset(locals_read),
        locals_set=frozenset(locals_set),
        aimed_at=frozenset(aimed_at),
        verbs=frozenset(node.verb for node in performed),
        labels=frozenset((each.slot, names.labels[each.slot].get(each.key, each.written)) for each in labels),
        macros=frozenset(names.macros[key][0] for key in called if key in names.macros),
        dice=any(map(rolls, nodes)),
        target=Whom.TARGET in owners or (Whom.SELF, DISTANCE) in reads,
        character=bool(performed)
        or any(isinstance(node, tree.Total) for node in nodes)
        or any(not (each.shared or each == NAME or each in OF_NOBODY) for _, each in touched),
    )


def rolls(node: tree.Node) -> bool:
    """Whether this node itself, not counting its parts, may roll a die."""
    aims_at_random = isinstance(node, tree.Perform) and node.whom in PICKED_FROM
    return aims_at_random or isinstance(node, tree.Dice | tree.Pick)


def _reachable(cell: tree.Node, names: Names) -> Iterator[tree.Node]:
    waiting, called = [cell], set()
    while waiting:
        for node in tree.walk(waiting.pop()):
            yield node
            if isinstance(node, tree.RunMacro) and node.key in names.macros and node.key not in called:
                called.add(node.key)
                waiting.append(names.macros[node.key][1])


def counted_names(cell: tree.Cell) -> frozenset[str]:
    """The folded names that a cell treats as numbers. A roster column among them is a stat."""
    counted: list[tree.Node] = []
    for node in tree.walk(cell):
        match node:
            case tree.Arithmetic() | tree.Negative() | tree.Dice() | tree.Call() | tree.Total():
                counted += tree.children(node)
            case tree.Comparison() if any(isinstance(each, tree.Number) for each in node.operands):
                counted += node.operands
            case tree.Comparison() if not any(isinstance(each, tree.String) for each in node.operands):
                counted += node.operands if set(node.signs) - set("=≠") else ()
            case tree.Change(adds=True):
                counted += (node.name, node.amount)
            case tree.Change(amount=tree.Number() | tree.Arithmetic() | tree.Dice() | tree.Negative()):
                counted.append(node.name)
            case tree.Perform():
                counted += node.arguments
    return frozenset(name.key for name in map(unbracketed, counted) if isinstance(name, tree.Name))


def unbracketed(node: tree.Node) -> tree.Node:
    while isinstance(node, tree.Bracket):
        node = node.inner
    return node


def constant(formula: tree.Formula | tree.Expr) -> Exact | None:
    """The number, if that is all that is written: `3`, `-1.5`, `30%`."""
    match unbracketed(formula.root if isinstance(formula, tree.Formula) else formula):
        case tree.Number(value):
            return value
        case tree.Negative(operand) if (size := constant(operand)) is not None:
            return -size
    return None
