"""From what a player typed to one keyword and its arguments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, permutations

from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.community.rows import price, qualifying, shortfall
from josagye.events import Refusal
from josagye.features.keywords.naming import item_named, stat_named
from josagye.formulas import Declared, Fault, Names, Run, Secrecy, Value, facts
from josagye.referee.arguments.kinds import Number
from josagye.referee.request import Request
from josagye.text import fold
from josagye.workbook.model import Argument, ArgumentKind, Keyword, Keywords, Visibility

_BETWEEN_INGREDIENTS = re.compile("[,，+＋]")
_MOST_ORDERS = 6  # all those of three arguments
_MOST_PARTS = 8


@dataclass
class Call:
    """A keyword with its arguments read."""

    keyword: Keyword
    actor: str
    target: str | None = None
    locals: dict[str, Value] = field(default_factory=dict)
    stand_ins: dict[str, Declared] = field(default_factory=dict)

    @property
    def is_private(self) -> bool:
        """Also if it names a 본인 stat, which its text is likely to show."""
        secret = any(name.secrecy is not Secrecy.PUBLIC for name in self.stand_ins.values())
        return secret or self.keyword.command.visibility is not Visibility.OPEN

    def run(self, holdings: Holdings) -> Run[str]:
        run = holdings.run(self.actor, self.target)
        run.locals |= self.locals
        run.stand_ins |= self.stand_ins
        return run


def is_hidden(keyword: Keyword) -> bool:
    return keyword.command.visibility is Visibility.HIDDEN


def find_call(request: Request, typed: Sequence[str]) -> Call | None:
    """Raises the Refusal of a listed keyword whose arguments will not do.

    A hidden keyword is found only if it can be played now, so that a lucky guess tells nothing.
    """
    holdings = Holdings(request.context, request.post.at)
    holdings.stranger = request.player.handle
    refusals = []
    for keyword, words in _candidates(holdings.book.keywords, typed):
        texts = [word for part, word in zip(keyword.parts, words, strict=True) if isinstance(part, Argument)]
        for order in islice(permutations(texts), _MOST_ORDERS):
            try:
                call = _read(request, holdings, keyword, order)
            except Refusal as refusal:
                refusals += [] if is_hidden(keyword) else [refusal]
                continue
            if not is_hidden(keyword) or _is_playable(holdings, call):
                return call
            break
    if refusals:
        raise refusals[0]
    return None


def _candidates(keywords: Keywords, typed: Sequence[str]) -> Iterator[tuple[Keyword, Sequence[str]]]:
    """As typed; then with the rest as ingredients; then with a {글} that holds slashes."""
    verb, *rest = typed
    for keyword in keywords.matching(typed):
        yield keyword, typed
    ingredients = (verb, "+".join(_BETWEEN_INGREDIENTS.split("+".join(rest))))
    if rest and ingredients != tuple(typed):
        yield from ((each, ingredients) for each in keywords.matching(ingredients) if not each.arguments)
    for start in reversed(range(1, min(len(rest), _MOST_PARTS))):
        words = (*typed[:start], "/".join(typed[start:]))
        for keyword in keywords.matching(words):
            if isinstance(last := keyword.parts[-1], Argument) and last.kind is ArgumentKind.TEXT:
                yield keyword, words


def _read(request: Request, holdings: Holdings, keyword: Keyword, texts: Sequence[str]) -> Call:
    on_roster = request.character is not None and not request.me.retired
    if keyword.needs_character and not on_roster:
        raise Refusal("people.not_on_roster")
    book, call = holdings.book, Call(keyword, request.me.id if on_roster else COMMUNITY)
    has_target = any(argument.kind is ArgumentKind.CHARACTER for argument in keyword.arguments)
    for argument, text in zip(keyword.arguments, texts, strict=True):
        key = fold(argument.name)
        match argument.kind:
            case ArgumentKind.CHARACTER:
                call.target = _target(request, text)
            case ArgumentKind.STAT:  # 대상.스탯 must not read what is the target's alone
                stat = book.names.values[fold(stat_named(book, text, has_target).name)]
                if stat.computed and _changes(keyword, key, book.names):
                    raise Refusal("keywords.computed", name=stat.name)
                call.stand_ins[key] = stat
            case ArgumentKind.ITEM:
                call.stand_ins[key] = book.names.values[fold(item_named(holdings, call.actor, text))]
            case ArgumentKind.NUMBER:
                call.locals[key] = _number(request, argument, text)
            case ArgumentKind.TEXT:
                call.locals[key] = text
    return call


def _changes(keyword: Keyword, argument: str, names: Names) -> bool:
    cells = (cell for row in keyword.command.rows for cell in row.effects)
    return any(argument in facts(cell.tree, names).locals_set for cell in cells)


def _target(request: Request, text: str) -> str:
    who = request.context.people.names.need(text)
    if who.retired:
        raise Refusal("keywords.retired", name=who.name)
    return who.id


def _number(request: Request, argument: Argument, text: str) -> int:
    try:
        return Number(least=1).read(request, [text])
    except Refusal:
        raise Refusal("keywords.bad_number", what=argument.name) from None


def _is_playable(holdings: Holdings, call: Call) -> bool:
    command, run = call.keyword.command, call.run(holdings)
    try:
        if not qualifying(holdings, command, run):
            return False
        return not (command.cost and shortfall(holdings, price(holdings, command.cost, run), run))
    except Fault:
        return True  # playing it meets the fault again, and tells the operators
