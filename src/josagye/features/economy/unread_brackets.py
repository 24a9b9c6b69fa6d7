"""Brackets with an unknown first word that are plainly about an item."""

from collections.abc import Sequence

from josagye.chat.commands import Command
from josagye.community.holdings import Holdings
from josagye.features.economy.naming import held_item
from josagye.referee.hints import offer_verb, unlike_prose
from josagye.referee.request import CommandSpec, Request
from josagye.text import closest, fold
from josagye.workbook.values import split_number


def read_item_as_verb(request: Request, bracket: Command) -> Command | None:
    """`[포션/도윤/2개]` uses two on 도윤. `[포션]` alone may be prose, and spends nothing."""
    if not bracket.args or request.character is None:
        return None
    holdings, key = Holdings(request.context), fold(bracket.verb)
    item = holdings.book.items.get(key)
    if item is None or not item.is_usable:
        return None
    is_known = (item.price and not item.condition) or held_item(holdings, request.me.id, key)
    are_arguments = all(split_number(text) or request.context.people.find(text) for text in bracket.args)
    return Command("사용", (item.name, *bracket.args)) if is_known and are_arguments else None


def hint_at_typo(specs: Sequence[CommandSpec], request: Request) -> bool:
    """`[구메/사과]` in the open. By DM the referee looks after every command."""
    verbs = [spec.verb for spec in specs if spec.loose and spec.topic]
    for bracket in unlike_prose(request) if request.character and request.in_the_open else ():
        if verb := closest(bracket.verb, verbs):
            offer_verb(request, bracket, verb)
            return True
    return False
