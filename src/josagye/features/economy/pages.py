"""The buttons of a rehearsal."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from josagye.community.holdings import Holdings
from josagye.features.economy import bag, shop
from josagye.features.economy.boxes import within_reach
from josagye.features.economy.naming import held_item
from josagye.features.economy.offers import cost_of, on_sale, price_tag
from josagye.formulas import Fault
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.pages.display import Button
from josagye.referee.pages.parts import RehearsalParts
from josagye.workbook.model import Aim

_MOST_ITEMS = 40


def _player_buttons(context: Context, who: Character) -> Iterator[Button]:
    holdings = Holdings(context)
    yield from _bag_buttons(holdings, who)
    with suppress(Fault):  # the command itself names the cell
        yield from _shop_buttons(holdings, who.id)


def _shop_buttons(holdings: Holdings, who: str) -> Iterator[Button]:
    if any(item.price for item in holdings.book.items.values()):
        yield Button("상점", "[상점]", group=shop.TOPIC)
    for item in islice(on_sale(holdings, who), _MOST_ITEMS):
        assert item.price
        tag = price_tag(holdings, cost_of(holdings, item.price, who))
        yield Button("구매", f"[구매/{item.name}]", group=shop.TOPIC, target=f"{item.name} · {tag}")
        yield Button("설명", f"[설명/{item.name}]", group=shop.TOPIC, target=item.name)
    verb = holdings.book.options.box_command
    for box in within_reach(holdings, who):
        yield Button(verb, f"[{verb}/{box.command.name}]", group=shop.TOPIC, target=box.command.name)


def _bag_buttons(holdings: Holdings, who: Character) -> Iterator[Button]:
    yield Button("가방", "[가방]", group=bag.TOPIC)
    worn = holdings.worn(who.id)
    held = (held_item(holdings, who.id, key) for key in holdings.stored(who.id).items)
    items = list(islice(filter(None, held), _MOST_ITEMS))
    for item in items:
        verbs = {
            "사용": item.is_usable and item.aim is not Aim.FOE,
            "장착": item.slot and item not in worn,
            "해제": item in worn,
            "판매": item.sale_price is not None,
            "버리기": True,
        }
        for verb in filter(verbs.get, verbs):
            yield Button(verb, f"[{verb}/{item.name}]", group=bag.TOPIC, target=item.name)
    other = next((each for each in holdings.context.people.roster if each.id != who.id), None)
    if other and holdings.book.options.gifts:
        gift = next((item.name for item in items if item.can_be_given), f"1{holdings.book.options.currency}")
        yield Button("양도", f"[양도/{gift}/{other.name}]", draft=True, group=bag.TOPIC)


def _operator_buttons(context: Context) -> Iterator[Button]:
    for who in context.people.roster[:1]:
        drafts = {"지급": "/소지금/10", "차감": "/소지금/10", "내역": "", "거래취소": "", "횟수초기화": ""}
        for verb, rest in drafts.items():
            yield Button(verb, f"[{verb}/{who.name}{rest}]", direct=True, draft=True, group="소지품")


REHEARSAL = RehearsalParts(player_buttons=_player_buttons, operator_buttons=_operator_buttons)
