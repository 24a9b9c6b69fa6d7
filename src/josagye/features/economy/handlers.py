"""What the commands of this feature share."""

from collections.abc import Callable, Iterable
from typing import Any

from josagye.chat.commands import Command
from josagye.community.changes import Changes
from josagye.community.postings import answering
from josagye.events import Refusal
from josagye.referee.arguments.quantities import Quantity
from josagye.referee.character import Character
from josagye.referee.request import CommandSpec, Request
from josagye.workbook.model import Item

Trade = Callable[[Request, Command, Changes], None]


def player_command(
    verb: str, trade: Trade, topic: str, *examples: str, aliases: tuple[str, ...] = (), changes: bool = True
) -> CommandSpec:
    """Whole or not at all, under one number of the ledger. Names are read inside, as a 조건 may fail."""

    def run(request: Request, command: Command) -> None:
        with answering(request, command) as pending:
            trade(request, command, pending)

    loose = bool(examples)  # it takes arguments
    return CommandSpec(verb, run, topic, examples, "player", aliases=aliases, loose=loose, repeats=changes)


def listing(goods: Iterable[Quantity[Item]]) -> list[dict[str, Any]]:
    return [{"name": each.thing.name, "count": each.count} for each in goods]


def spend(changes: Changes, who: str, item: str, count: int) -> None:
    """All of them, or raises Refusal."""
    if (held := changes.count(who, item)) < count:
        raise Refusal("row.short", what=item, needed=count, held=held, unit="개")
    changes.add_item(who, item, -count)


def receive_money(changes: Changes, who: str, amount: int) -> None:
    """All of it, or raises Refusal: money above its 최대 would be lost."""
    if changes.add_money(who, amount) != amount:
        raise Refusal("bag.money_full", name=changes.name_of(who))


def refuse_if_retired(who: Character) -> None:
    if who.retired:
        raise Refusal("bag.retired", name=who.name)
