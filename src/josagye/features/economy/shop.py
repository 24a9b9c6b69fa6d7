"""[상점], [설명], [구매] and [판매]."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from josagye.chat.commands import Command
from josagye.community.changes import Changes
from josagye.community.holdings import Holdings
from josagye.community.rows import pay
from josagye.events import Event, Refusal, reply
from josagye.features.economy import boxes
from josagye.features.economy.handlers import listing, player_command, receive_money, spend
from josagye.features.economy.naming import WholeNames, held_item, in_bag, read_goods
from josagye.features.economy.offers import cost_of, limits, on_sale, price_tag, qualifies, stock_left
from josagye.formulas import Declared, describe
from josagye.referee.arguments.kinds import Maybe, Number, OneOf
from josagye.referee.arguments.resolver import read_arguments
from josagye.referee.questions import ask
from josagye.referee.request import Request
from josagye.workbook.model import Item

TOPIC = "상점"
_PAGE = 20
_MOST_SOLD_AT_ONCE = 20  # kinds of item


def _browse(request: Request, command: Command, changes: Changes) -> None:
    who = request.me.id
    (asked,) = read_arguments(request, command.args, (Maybe(Number(1, 9_999)),))
    page = asked or 1
    items = list(islice(on_sale(changes, who), (page - 1) * _PAGE, page * _PAGE + 1))
    items, has_more = items[:_PAGE], len(items) > _PAGE
    for_them_alone = [item for item in items if item.condition and request.in_the_open]
    lines = _listing(changes, who, (item for item in items if item not in for_them_alone))
    lines += [] if has_more else boxes.on_offer(changes, who)
    if has_more:
        lines.append(reply("shop.more", page=page + 1))
    changes.lines += [reply("shop.title"), *lines] if lines else [reply("shop.empty", page=page)]
    if for_them_alone:
        request.whisper(reply("shop.yours"), *_listing(changes, who, for_them_alone))


def _listing(holdings: Holdings, who: str, items: Iterable[Item]) -> list[Event]:
    return [
        reply("shop.entry", name=item.name, price=_tag(holdings, item, who), stock=stock_left(holdings, item))
        for item in items
    ]


def _tag(holdings: Holdings, item: Item, who: str) -> str:
    return price_tag(holdings, cost_of(holdings, item.price, who)) if item.price else ""


def _known_in_shop(holdings: Holdings, who: str, key: str) -> Item | None:
    item = holdings.book.items.get(key)
    return item if item and not item.is_plain and qualifies(holdings, item, who) else None


def _shown(request: Request, holdings: Holdings) -> list[str]:
    return [item.name for item in on_sale(holdings, request.me.id, request.in_the_open)]


def _describe(request: Request, command: Command, changes: Changes) -> None:
    who, book = request.me.id, changes.book
    names = WholeNames(
        lambda key: held_item(changes, who, key) or _known_in_shop(changes, who, key),
        lambda: dict.fromkeys((*changes.items(who), *_shown(request, changes))),
        "shop.unknown_item",
    )
    (item,) = read_arguments(request, command.args, (OneOf(lambda _: names),))
    is_offered = bool(item.price) and qualifies(changes, item, who)
    description = reply(
        "shop.description",
        name=item.name,
        description=item.description,
        price=_tag(changes, item, who) if is_offered else "",
        limits=limits(changes, item, who) if is_offered else [],
        sale_price=item.sale_price,
        unit=book.options.currency,
        slot=item.slot,
        modifiers=describe(item.modifiers.tree, book.names) if item.modifiers and item.slot else "",
        is_bound=not item.can_be_given,
    )
    changes.lines.append(description)


def _buy(request: Request, command: Command, changes: Changes) -> None:
    who = request.me.id
    names = WholeNames(
        lambda key: _known_in_shop(changes, who, key) or boxes.as_item(changes.book, key),
        lambda: _shown(request, changes),
        "shop.not_stocked",
    )
    (basket,) = read_goods(request, command.args, names)
    total: Counter[Declared] = Counter()
    for each in basket:
        item = each.thing
        if item.price is None:
            boxes.refuse_if_box(changes.book, item.name)
            raise Refusal("shop.not_for_sale", name=item.name)
        total.update(cost_of(changes, item.price, who, each.count))
        for limit in limits(changes, item, who):
            if each.count > limit.left:
                raise Refusal(f"shop.over_{limit.kind}", name=item.name, most=limit.most, left=limit.left)
            changes.use(limit.use, each.count)
    changes.lines.append(reply("shop.bought", goods=listing(basket)))
    pay(changes, total, changes.run(who))
    for each in basket:
        changes.add_item(who, each.thing.name, each.count)


def _sell(request: Request, command: Command, changes: Changes) -> None:
    who = request.me.id
    (goods,) = read_goods(request, command.args, in_bag(changes, who))
    changes.lines.append(reply("shop.sold", goods=listing(goods)))
    for each in goods:
        if each.thing.sale_price is None:
            raise Refusal("shop.not_bought_back", name=each.thing.name)
        spend(changes, who, each.thing.name, each.count)
    receive_money(changes, who, sum(each.thing.sale_price * each.count for each in goods))


def _sell_all(request: Request, command: Command, changes: Changes) -> None:
    """Emptying a bag is asked about first, and leaves out what is worn."""
    if command.args:
        _sell(request, command, changes)
        return
    who = request.me.id
    held = filter(None, (held_item(changes, who, key) for key in changes.stored(who).items))
    items = [item for item in held if item.sale_price is not None and item not in changes.worn(who)]
    if not items:
        raise Refusal("shop.nothing_to_sell")
    goods = (f"{item.name}*{changes.count(who, item.name)}" for item in items[:_MOST_SOLD_AT_ONCE])
    ask(request, Command("판매", tuple(goods)))


SPECS = (
    player_command("상점", _browse, TOPIC, changes=False),
    player_command("설명", _describe, TOPIC, "[설명/사과]", changes=False),
    player_command("구매", _buy, TOPIC, "[구매/사과]", "[구매/사과/2]", "[구매/사과: 2, 배]"),
    player_command("판매", _sell, TOPIC, "[판매/사과]", "[판매/사과/2]"),
)
SELL_ALL = player_command("일괄판매", _sell_all, "", changes=False)
