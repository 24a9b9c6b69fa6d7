"""The one interpreter of rows: qualify, refuse, pay, pick with one die, run the effects, fill in the text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from josagye.community.cell_faults import CellFault, in_cell
from josagye.community.changes import Changes
from josagye.community.holding_records import Use
from josagye.community.holdings import Holdings
from josagye.community.row_identities import KNOWN_ROWS, CommandKeys
from josagye.community.workbook_pictures import picture_of
from josagye.events import Refusal, reply
from josagye.formulas import (
    Amounts,
    Declared,
    Effects,
    Fault,
    Kind,
    Run,
    Secrecy,
    Text,
    Whom,
    facts,
    pick_row,
)
from josagye.text import fold
from josagye.workbook.model import Command, Located, Row, Visibility


class NoRowQualifies(Refusal):
    """A feature may catch it, to answer as it would for a name that does not exist."""

    def __init__(self) -> None:
        super().__init__("row.none")


@dataclass(frozen=True)
class Candidate:
    row: Row
    uses: tuple[Use, ...]  # what is counted if it comes up


def play(changes: Changes, command: Command, run: Run[str]) -> Row:
    """The whole of one command, for `run.actor`. Raises Refusal before anything is rolled."""
    candidates = qualifying(changes, command, run)
    if not candidates:
        raise NoRowQualifies
    admit(changes, command, run)
    return play_one_of(changes, candidates, run)


def qualifying(holdings: Holdings, command: Command, run: Run[str]) -> list[Candidate]:
    """In sheet order. It changes nothing, so it also tells what may be listed."""
    known = holdings.context.records.get(KNOWN_ROWS, command_key(holdings, command)) or ()
    ids = {each.position: each.id for each in known}
    quiet = run.fork(run.actor, run.target)
    quiet.trace = None
    for fallback in (False, True):
        found = []
        for position, row in enumerate(command.rows):
            if not row.weight or row.is_fallback != fallback:
                continue
            if row.condition and not in_cell(holdings.book, row.condition, quiet.holds):
                continue
            limits = _limits(holdings, row, f"행/{ids.get(position)}", run.actor)
            if all(holdings.used(use) < most for use, most in limits.items()):
                found.append(Candidate(row, tuple(limits)))
        if found:
            return found
    return []


def admit(changes: Changes, command: Command, run: Run[str]) -> None:
    """Counts one of the day's uses and pays the 비용, or raises Refusal."""
    if command.daily_limit is not None:
        today = daily_use(changes, command, run.actor)
        if changes.used(today) >= command.daily_limit:
            raise Refusal("row.daily_limit", limit=command.daily_limit)
        changes.use(today)
    if command.cost:
        cost = in_cell(changes.book, command.cost, run.cost)
        if command.visibility is Visibility.HIDDEN and shortfall(changes, cost, run):
            raise NoRowQualifies  # what is lacking would give a secret recipe away
        pay(changes, cost, run)


def play_one_of(changes: Changes, candidates: Sequence[Candidate], run: Run[str]) -> Row:
    try:
        picked = candidates[pick_row([each.row.weight for each in candidates], run.roll) or 0]
    except Fault as fault:
        raise CellFault(fault.message, candidates[0].row.where) from None
    for use in picked.uses:
        changes.use(use)
    perform(changes, picked.row.effects, picked.row.text, run)
    if picked.row.picture:
        changes.picture = picture_of(changes.context, picked.row.picture)
    return picked.row


def perform(
    changes: Changes, effects: Sequence[Located[Effects]], text: Located[Text] | None, run: Run[str]
) -> None:
    """The text is filled in after the effects, and said before what they said."""
    start = len(changes.lines)
    for cell in effects:
        in_cell(changes.book, cell, run.perform)
    if text:
        changes.lines.insert(start, reply("row.text", text=in_cell(changes.book, text, run.fill).strip()))


def price(holdings: Holdings, cost: Located[Amounts], run: Run[str], times: int = 1) -> dict[Declared, int]:
    return {name: amount * times for name, amount in in_cell(holdings.book, cost, run.cost).items()}


def pay(changes: Changes, cost: Mapping[Declared, int], run: Run[str]) -> None:
    """In full, by `run.actor`, or raises Refusal."""
    if refusal := shortfall(changes, cost, run):
        raise refusal
    for name, amount in cost.items():
        changes.add(run.actor, name, -amount, run)


def daily_use(holdings: Holdings, command: Command, who: str) -> Use:
    """People off the roster are counted by their handle."""
    return Use(command_key(holdings, command), _counted_as(holdings, who), holdings.today)


def row_uses(holdings: Holdings, command: Command, who: str) -> list[Use]:
    """The counts behind this character's 1인 한도 in all of a command's rows."""
    known = holdings.context.records.get(KNOWN_ROWS, command_key(holdings, command)) or ()
    return [Use(f"행/{each.id}", who) for each in known]


def command_key(holdings: Holdings, command: Command) -> str:
    keys = holdings.context.registry.hooks(CommandKeys)
    return keys[0].of(command) if keys else fold(command.name)


def _counted_as(holdings: Holdings, who: str) -> str:
    return who or f"@{holdings.stranger}"


def _limits(holdings: Holdings, row: Row, what: str, who: str) -> dict[Use, int]:
    limits = {} if row.first_come is None else {Use(what): row.first_come}
    if row.per_character is not None:
        changed = (each for cell in row.effects for each in facts(cell.tree, holdings.book.names).changes)
        gainers = holdings.party(who) if any(whom is Whom.PARTY for whom, _ in changed) else (who,)
        limits |= {Use(what, _counted_as(holdings, each)): row.per_character for each in gainers}
    return limits


def shortfall(holdings: Holdings, cost: Mapping[Declared, int], run: Run[str]) -> Refusal | None:
    for name, amount in cost.items():
        if name.kind in (Kind.STAT, Kind.MONEY):
            stat = holdings.stat_of(name)
            held, floor = holdings.base(run.actor, stat, run), holdings.minimum(run.actor, stat, run) or 0
        else:
            count = holdings.read(run.actor, name, run)
            held, floor = count if isinstance(count, int) else 0, 0
        if amount and held - amount < floor:
            # A refusal may be read by everyone.
            if name.secrecy is not Secrecy.PUBLIC:
                return Refusal("row.cannot_pay")
            unit = holdings.book.options.currency if name.kind is Kind.MONEY else ""
            return Refusal("row.short", what=name.name, needed=amount, held=held, unit=unit)
    return None
