"""Casual dice beyond a plain sum: `[3d6*5]`, `[1d100<=50]`, `[1D20+힘]`, and `[판정/힘]`."""

import math
import re

from josagye.chat.commands import DICE, Command
from josagye.community.cell_faults import CellFault
from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.community.postings import fault_alert
from josagye.dice.notation import MAX_LENGTH, BadDice, parse_dice
from josagye.events import Refusal, reply
from josagye.features.keywords.naming import known_stats, stat_named
from josagye.formulas import (
    BadSyntax,
    Declared,
    Fault,
    Formula,
    Kind,
    Names,
    Run,
    Scope,
    Secrecy,
    Value,
    Working,
    check_formula,
    facts,
    parse_formula,
    tree,
)
from josagye.formulas.values import exact
from josagye.referee.configuration import Configuration
from josagye.referee.general import CASUAL_DIE, casual_die
from josagye.referee.request import CommandSpec, Request
from josagye.text import fold
from josagye.workbook.model import Workbook

_DICE_WORDS = ("다이스", "주사위")  # as in [다이스/3d6<4]
_HAS_DICE = re.compile(r"[dｄ]", re.IGNORECASE)
_SIDES_FIRST = re.compile(r"(?<![\w.)])(\d+)d(?=\s*(?:[-+*/×÷<>=≤≥)]|$))", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d)])\s*x\s*(?=[\d(])", re.IGNORECASE)
_STAT_AND_BONUS = re.compile(r"(.+?)\s*([-+]\s*[0-9]{1,9})?", re.DOTALL)
_LONGEST_WORKING = 160


class _Roller(Holdings):
    """Reads the author's values and rolls for their post."""

    def __init__(self, request: Request) -> None:
        super().__init__(request.context, request.post.at)
        self._die = casual_die(request)
        self._has_workbook = request.context.workbook is not None
        self.names = self.book.names if self._has_workbook else self._names_of_games()

    def roll(self, sides: int) -> int:
        return self._die(sides)

    def read(self, who: str, name: Declared, run: Run[str]) -> Value:
        if self._has_workbook:
            return super().read(who, name, run)
        return self.stored_stat(who, name.name) or 0

    def may_read(self, name: Declared) -> bool:
        """Stats and money alone. Whether an item exists may be a secret."""
        if name.secrecy is Secrecy.SECRET or name.kind not in (Kind.STAT, Kind.MAXIMUM, Kind.MONEY):
            return False
        if not self._has_workbook:
            return name.kind is not Kind.MONEY
        return name.kind is Kind.MONEY or self.stat_of(name) in known_stats(self.book)

    def _names_of_games(self) -> Names:
        configuration = self.context.configuration
        assert isinstance(configuration, Configuration)
        stats = (stat for each in configuration.in_force for stat in each.in_workbook(()).stats)
        return Names(Declared(stat.name, Kind.STAT, secrecy=stat.secrecy) for stat in stats)


def read_bracket(request: Request, bracket: Command) -> Command | None:
    """A formula with a stat that is hidden from its author stays as unread as one with an unknown name."""
    words = bracket.args if fold(bracket.verb) in _DICE_WORDS else (bracket.verb, *bracket.args)
    text = "/".join(words)
    if len(text) > MAX_LENGTH or not _HAS_DICE.search(text):
        return None
    try:
        formula = _parse(text)
    except BadSyntax:
        return None
    roller = _Roller(request)
    found = facts(formula, roller.names)
    if not found.dice or any(isinstance(node, tree.String | tree.Total) for node in tree.walk(formula)):
        return None
    if not all(roller.may_read(name) for _, name in found.reads):
        return None
    if any(not problem.warning for problem in check_formula(formula, Scope(roller.names))):
        return None
    return Command(DICE, (text,))


def _parse(text: str) -> Formula:
    return parse_formula(_TIMES.sub("*", _SIDES_FIRST.sub(r"1D\1", text)))


def _is_formula(request: Request, command: Command) -> bool:
    """A plain sum is left to the general command, through which games take their dice."""
    try:
        return parse_dice(command.args[0]) is None
    except BadDice:
        return False


def _roll_formula(request: Request, command: Command) -> None:
    _roll(request, command, _parse(command.args[0]))


def _check(request: Request, command: Command) -> None:
    """With any bonus, as in `[판정/힘+2]`."""
    book = Holdings(request.context).book
    name, bonus = stat_and_bonus(book, " ".join(filter(None, command.args)))
    stat = stat_named(book, name)
    _roll(request, command, parse_formula(f"1D20 + [{stat.name}] {bonus}"), stat.name)


def stat_and_bonus(book: Workbook, text: str) -> tuple[str, str]:
    written = _STAT_AND_BONUS.fullmatch(text)
    return (written[1], written[2] or "") if written and fold(text) not in book.stats else (text, "")


def _roll(request: Request, command: Command, formula: Formula, checked_stat: str = "") -> None:
    roller = _Roller(request)
    used = [name for _, name in facts(formula, roller.names).reads]
    who = COMMUNITY if all(name.shared for name in used) else request.me.id
    trace: list[Working[str]] = []
    try:
        value = exact(Run(roller, roller.names, who, trace=trace).value(formula))
    except CellFault as fault:  # in a stat's own formula
        request.context.mail.deliver([fault_alert(fault, str(command))])
        request.answer(reply("row.apology"), refused=True)
        return
    except Fault as fault:
        raise Refusal("keywords.cannot_roll", why=fault.message) from None
    event = reply(
        "keywords.rolled",
        name=request.me.name if checked_stat else "",
        stat=checked_stat,
        working=trace[0].sum if trace and len(trace[0].sum) <= _LONGEST_WORKING else formula.source,
        is_test=bool(trace) and trace[0].is_test,
        total=math.floor(value),
    )
    if all(name.secrecy is Secrecy.PUBLIC for name in used):
        request.answer(event, die=CASUAL_DIE)
    else:
        request.context.mail.whisper(request.post.author, [event], reply_to=request.reply_to, die=CASUAL_DIE)


FORMULA = CommandSpec(DICE, _roll_formula, claims=_is_formula)
CHECK = CommandSpec(
    "판정", _check, "일상", ("[판정/스탯]",), who="player", loose=True, arguments=1, repeats=True
)
