"""[가방], and what a character does with an item that they hold."""

from josagye.chat.commands import Command
from josagye.community.changes import Changes
from josagye.community.rows import perform
from josagye.events import Refusal, reply
from josagye.features.economy.boxes import open_box
from josagye.features.economy.handlers import listing, player_command, refuse_if_retired, spend
from josagye.features.economy.naming import in_bag, read_goods
from josagye.formulas import Secrecy
from josagye.referee.arguments.characters import CHARACTER
from josagye.referee.arguments.kinds import ListOf, Maybe
from josagye.referee.arguments.resolver import read_arguments
from josagye.referee.request import Request
from josagye.text import fold
from josagye.workbook.model import Aim, Item

TOPIC = "가방"
_MOST_USED_AT_ONCE = 20


def _show(request: Request, command: Command, changes: Changes) -> None:
    who, book = request.me.id, changes.book
    if command.args and request.context.people.find(command.args[0]) not in (None, request.me):
        raise Refusal("bag.own_only")
    worn = [item.name for item in changes.worn(who)]
    lines = [reply("bag.title", name=request.me.name)]
    if book.money.secrecy is not Secrecy.SECRET:
        lines.append(reply("holdings.money", money=changes.money(who), unit=book.options.currency))
    held = changes.items(who)
    lines.append(reply("holdings.items", held=held, worn=worn) if held else reply("bag.empty"))
    if book.money.secrecy is Secrecy.OWNER:
        request.whisper(*lines)
    else:
        changes.lines += lines


def _use(request: Request, command: Command, changes: Changes) -> None:
    who = request.me.id
    target, goods = read_goods(request, command.args, in_bag(changes, who), Maybe(CHARACTER))
    target = target or request.me
    refuse_if_retired(target)
    if sum(each.count for each in goods) > _MOST_USED_AT_ONCE:
        raise Refusal("bag.too_many", most=_MOST_USED_AT_ONCE)
    # Whatever can refuse comes before the first die.
    for each in goods:
        _refuse_if_unusable(changes, each.thing, on_another=target.id != who, alone=len(goods) == 1)
        if each.thing.is_usable:
            spend(changes, who, each.thing.name, each.count)
    for each in goods:
        item = each.thing
        if not item.is_usable:
            open_box(changes, changes.book.boxes[fold(item.name)], who, each.count)
            continue
        if not item.text:
            on = target.name if target.id != who else ""
            changes.lines.append(reply("bag.used", goods=listing([each]), target=on))
        for _ in range(each.count):
            perform(changes, item.effects, item.text, changes.run(who, target.id))


def _refuse_if_unusable(changes: Changes, item: Item, on_another: bool, alone: bool) -> None:
    if not item.is_usable and fold(item.name) not in changes.book.boxes:
        raise Refusal("bag.unusable", name=item.name, is_worn=bool(item.slot))
    if not (item.is_usable or alone):
        raise Refusal("box.one_kind")
    if item.aim is Aim.FOE:
        raise Refusal("bag.for_foes", name=item.name)
    if item.aim is Aim.SELF and on_another:
        raise Refusal("bag.for_oneself", name=item.name)


def _items_named(request: Request, command: Command, changes: Changes) -> list[Item]:
    (items,) = read_arguments(request, command.args, (ListOf(lambda _: in_bag(changes, request.me.id)),))
    return list({item.name: item for item in items}.values())


def _wear(request: Request, command: Command, changes: Changes) -> None:
    who, items = request.me.id, _items_named(request, command, changes)
    for item in items:
        if not item.slot:
            raise Refusal("bag.not_wearable", name=item.name)
        if sum(other.slot == item.slot for other in items) > 1:
            raise Refusal("bag.one_to_a_slot", slot=item.slot)
        earlier = next((each.name for each in changes.worn(who) if each.slot == item.slot), "")
        if earlier == item.name:
            raise Refusal("bag.already_worn", name=item.name)
        changes.wear(who, item)
        changes.lines.append(reply("bag.put_on", name=item.name, slot=item.slot, earlier=earlier))


def _take_off(request: Request, command: Command, changes: Changes) -> None:
    """By the item's name or by its 부위."""
    who = request.me.id
    on_slot = {fold(item.slot or ""): item.name for item in changes.worn(who)}
    args = (text if changes.count(who, text) else on_slot.get(fold(text), text) for text in command.args)
    for item in _items_named(request, Command(command.verb, tuple(args)), changes):
        if item not in changes.worn(who):
            raise Refusal("bag.not_worn", name=item.name)
        changes.take_off(who, item)
        changes.lines.append(reply("bag.taken_off", name=item.name))


def _discard(request: Request, command: Command, changes: Changes) -> None:
    (goods,) = read_goods(request, command.args, in_bag(changes, request.me.id))
    for each in goods:
        spend(changes, request.me.id, each.thing.name, each.count)
    changes.lines.append(reply("bag.discarded", goods=listing(goods)))


SPECS = (
    player_command("가방", _show, TOPIC, aliases=("소지품", "소지금"), changes=False),
    player_command("사용", _use, TOPIC, "[사용/사과]", "[사용/사과/도윤]"),
    player_command("장착", _wear, TOPIC, "[장착/검]"),
    player_command("해제", _take_off, TOPIC, "[해제/검]"),
    player_command("버리기", _discard, TOPIC, "[버리기/사과]", "[버리기/사과/2]", aliases=("소모",)),
)
