"""[양도]: items and money from one character to another."""

import re
from collections.abc import Sequence

from josagye.chat.commands import BadUsage, Command
from josagye.community.changes import Changes
from josagye.community.rows import pay
from josagye.events import Refusal, reply, to_player
from josagye.features.economy.bag import TOPIC
from josagye.features.economy.handlers import player_command, receive_money, refuse_if_retired, spend
from josagye.features.economy.naming import WholeNames, held_item, money_named, read_goods
from josagye.formulas import Secrecy
from josagye.referee.arguments.characters import CHARACTER
from josagye.referee.arguments.kinds import Maybe
from josagye.referee.character import Character
from josagye.referee.request import Request
from josagye.text import mentions_in
from josagye.workbook.limits import MAX_NUMBER
from josagye.workbook.model import Item, Stat

_COLON = re.compile(r"\s*[:：]\s*")


def _give(request: Request, command: Command, changes: Changes) -> None:
    giver, book = request.me, changes.book
    if not book.options.gifts:
        raise Refusal("gift.off")
    names: WholeNames[Item | Stat] = WholeNames(
        lambda key: held_item(changes, giver.id, key) or money_named(book, key),
        lambda: (*changes.items(giver.id), book.options.currency),
        "bag.not_held",
    )
    args = _parted_at_colons(request, command.args)
    kind = Maybe(CHARACTER) if len(args) == 1 or _mentioned(request) else CHARACTER
    taker, goods = read_goods(request, args, names, kind, number_alone=book.money.name, most=MAX_NUMBER)
    if (taker := taker or _mentioned(request)) is None:
        raise BadUsage
    if taker.id == giver.id:
        raise Refusal("gift.to_oneself")
    refuse_if_retired(taker)
    told = []
    for each in goods:
        if isinstance(each.thing, Item):
            _hand_over_item(changes, giver.id, taker.id, each.thing, each.count)
            told.append(f"{each.thing.name} {each.count}개")
        elif each.counted:
            _hand_over_money(changes, giver.id, taker.id, each.count)
            is_shown = book.money.secrecy is Secrecy.PUBLIC
            told.append(f"{each.count}{book.options.currency}" if is_shown else book.money.name)
        else:
            raise BadUsage
    changes.lines.append(reply("gift.given", name=taker.name, goods=", ".join(told)))
    changes.asides.append(to_player(taker.id, "gift.received", name=giver.name, goods=", ".join(told)))


def _hand_over_item(changes: Changes, giver: str, taker: str, item: Item, count: int) -> None:
    if not item.can_be_given:
        raise Refusal("gift.bound", name=item.name)
    spend(changes, giver, item.name, count)
    changes.add_item(taker, item.name, count)


def _hand_over_money(changes: Changes, giver: str, taker: str, amount: int) -> None:
    money = changes.book.names.get(changes.book.money.name)
    assert money
    held = changes.money(giver)
    pay(changes, {money: amount}, changes.run(giver))
    if held < amount:  # where debt is allowed, two friends could otherwise lend each other a fortune
        raise Refusal("gift.in_debt")
    receive_money(changes, taker, amount)


def _parted_at_colons(request: Request, args: Sequence[str]) -> Sequence[str]:
    """`도윤:사과:2`."""
    name, *rest = _COLON.split(args[0], maxsplit=1) if len(args) == 1 else ("",)
    return (name, *rest) if rest and request.context.people.find(name) else args


def _mentioned(request: Request) -> Character | None:
    """The one other character whom the post mentions, if there is just one."""
    found = (request.context.people.find(mention) for mention in mentions_in(request.post.text))
    others = {who.id: who for who in found if who and who.id != request.me.id}
    return next(iter(others.values())) if len(others) == 1 else None


SPEC = player_command(
    "양도", _give, TOPIC, "[양도/사과/도윤]", "[양도/사과/2/도윤]", "[양도/10/도윤]", aliases=("선물",)
)
