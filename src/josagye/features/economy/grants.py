"""The operators give and take: money, items and stats, of one character or of many."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from josagye.chat.commands import BadUsage, Command
from josagye.community.changes import Changes
from josagye.community.postings import answering
from josagye.events import Refusal, reply
from josagye.features.economy.naming import WholeNames, held_item, money_named, read_goods
from josagye.formulas import BadSyntax, Formula, Scope, check_formula, parse_formula
from josagye.referee.arguments.characters import CHARACTERS
from josagye.referee.arguments.kinds import Number, Parsed
from josagye.referee.arguments.resolver import read_arguments
from josagye.referee.character import Character
from josagye.referee.request import CommandSpec, Request, operator_command
from josagye.text import fold
from josagye.workbook.limits import MAX_NUMBER
from josagye.workbook.model import Item, Stat, Workbook

Thing = Item | Stat


@dataclass(frozen=True)
class _Grant:
    who: Character
    thing: Thing
    amount: int


_Read = Callable[[Request, Command, Changes], Iterator[_Grant]]


def _run(read: _Read, request: Request, command: Command) -> None:
    with answering(request, command) as changes:
        done: set[tuple[str, str]] = set()
        cut_short = []
        for grant in read(request, command, changes):
            who, thing = grant.who.id, grant.thing
            # A 공용 stat is one value, however many characters are named.
            value = (changes.owner(who, thing) if isinstance(thing, Stat) else who, thing.name)
            if value not in done and _add(changes, who, thing, grant.amount) != grant.amount:
                cut_short.append(f"{grant.who.name} {thing.name}")
            done.add(value)
        if cut_short:
            changes.lines.append(reply("grant.cut_short", values=cut_short))
        if not changes.entries:
            changes.lines.append(reply("grant.nothing"))
    if changes.posted:
        request.say("grant.numbered", number=changes.posted.number)


def _add(changes: Changes, who: str, thing: Thing, amount: int) -> int:
    if isinstance(thing, Item):
        return changes.add_item(who, thing.name, amount)
    if thing.computed:
        raise Refusal("grant.computed", name=thing.name)
    return changes.add_stat(who, thing, amount)


def _things(changes: Changes, items_only: bool) -> WholeNames[Thing]:
    book = changes.book

    def look_up(key: str) -> Thing | None:
        found = book.items.get(key) or (None if items_only else book.stats.get(key) or money_named(book, key))
        dropped = (held_item(changes, who, key) for who in changes.context.people.characters)
        return found or next(filter(None, dropped), None)

    def shown() -> list[str]:
        stats = () if items_only else (book.money, *book.stats.values())
        return [*(stat.name for stat in stats), *(item.name for item in book.items.values())]

    return WholeNames(look_up, shown, "grant.unknown")


def _anything(
    sign: int, items_only: bool, request: Request, command: Command, changes: Changes
) -> Iterator[_Grant]:
    money = None if items_only else changes.book.money.name
    names = _things(changes, items_only)
    people, goods = read_goods(request, command.args, names, CHARACTERS, number_alone=money, most=MAX_NUMBER)
    if any(isinstance(each.thing, Stat) and not each.counted for each in goods):
        raise BadUsage
    return (_Grant(who, each.thing, sign * each.count) for who in people for each in goods)


def _money(sign: int, request: Request, command: Command, changes: Changes) -> Iterator[_Grant]:
    people, amount = read_arguments(request, command.args, (CHARACTERS, Number(1)))
    return (_Grant(who, changes.book.money, sign * amount) for who in people)


def _health(request: Request, command: Command, changes: Changes) -> Iterator[_Grant]:
    """The amount is a formula, worked out anew for each character."""
    book = changes.book
    if (health := book.stats.get(fold(book.health))) is None:
        raise Refusal("grant.no_health", name=book.health)
    people, formula = read_arguments(request, command.args, (CHARACTERS, Parsed(partial(_formula, book))))
    return (_Grant(who, health, changes.run(who.id).number(formula)) for who in people)


def _formula(book: Workbook, text: str) -> Formula | None:
    try:
        formula = parse_formula(text)
    except BadSyntax:
        return None
    return None if check_formula(formula, Scope(book.names)) else formula


def _command(verb: str, read: _Read, *examples: str, aliases: tuple[str, ...] = ()) -> CommandSpec:
    return operator_command(verb, partial(_run, read), *examples, arguments=2, aliases=aliases)


def specs(book: Workbook) -> Sequence[CommandSpec]:
    renamed = () if fold(book.health) == "체력" else (f"{book.health} 변경",)
    return (
        _command("지급", partial(_anything, 1, False), "[지급/하린, 서아/사과/2]", "[지급/전원/소지금/10]"),
        _command("차감", partial(_anything, -1, False), "[차감/하린/사과/2]", "[차감/전원/소지금/10]"),
        _command("소지금 추가", partial(_money, 1), "[소지금 추가/10/하린]"),
        _command("소지금 차감", partial(_money, -1), "[소지금 차감/10/하린]"),
        _command("아이템 추가", partial(_anything, 1, True), "[아이템 추가/사과: 2/하린]"),
        _command("아이템 차감", partial(_anything, -1, True), "[아이템 차감/사과: 2/하린]"),
        _command("체력 변경", _health, "[체력 변경/-1d6/전원]", "[체력 변경/10/하린]", aliases=renamed),
    )
