"""Opening boxes: an item of the box's name is spent if one is held, and otherwise its 가격."""

from dataclasses import replace
from itertools import islice

from josagye.chat.commands import Command
from josagye.community.changes import Changes
from josagye.community.holdings import Holdings
from josagye.community.rows import NoRowQualifies, admit, pay, play_one_of, qualifying
from josagye.events import Event, Refusal, reply
from josagye.features.economy.handlers import player_command
from josagye.features.economy.naming import WholeNames, read_goods
from josagye.features.economy.offers import cost_of, price_tag
from josagye.referee.request import CommandSpec, Request
from josagye.text import fold
from josagye.workbook.model import Box, Item, Workbook
from josagye.workbook.values import split_number

VERB = "랜덤박스"
_MOST_AT_ONCE = 10
_MOST_LISTED = 20


def open_box(changes: Changes, box: Box, who: str, times: int) -> None:
    """All are paid for before any die is rolled."""
    command = box.command
    if times > _MOST_AT_ONCE:
        raise Refusal("box.too_many", most=_MOST_AT_ONCE)
    if not qualifying(changes, command, changes.run(who)):
        raise NoRowQualifies
    for _ in range(times):
        admit(changes, replace(command, cost=None), changes.run(who))
    from_bag = -changes.add_item(who, box.item, -times) if box.item else 0
    if from_bag < times:
        if command.cost is None:
            raise Refusal("box.none_left", name=command.name)
        pay(changes, cost_of(changes, command.cost, who, times - from_bag), changes.run(who))
    changes.lines.append(reply("box.opened", name=command.name, times=times))
    said, paid = len(changes.lines), len(changes.entries)
    rows = []
    for _ in range(times):
        run = changes.run(who)
        if not (candidates := qualifying(changes, command, run)):
            raise Refusal("box.fewer", name=command.name)
        rows.append(play_one_of(changes, candidates, run))
    if len(changes.lines) == said and not (changes.entries[paid:] and any(row.effects for row in rows)):
        changes.lines.append(reply("box.nothing"))


def within_reach(holdings: Holdings, who: str) -> list[Box]:
    """Those that this character holds or could buy."""
    boxes = (box for box in holdings.book.boxes.values() if _is_within_reach(holdings, box, who))
    return list(islice(boxes, _MOST_LISTED))


def is_for_everyone(box: Box) -> bool:
    """Whether it may be named before all: it has a 가격, and a prize that needs no 조건."""
    return bool(box.command.cost) and any(row.weight and not row.condition for row in box.command.rows)


def on_offer(holdings: Holdings, who: str) -> list[Event]:
    """The shop's lines."""
    return [_entry(holdings, box, who) for box in within_reach(holdings, who) if is_for_everyone(box)]


def as_item(book: Workbook, key: str) -> Item | None:
    """So that buying a box that the shop lists is answered with how to open it."""
    box = book.boxes.get(key)
    return Item(box.command.name, box.command.where) if box and is_for_everyone(box) else None


def refuse_if_box(book: Workbook, name: str) -> None:
    if as_item(book, fold(name)):
        raise Refusal("box.not_bought", name=name, verb=book.options.box_command)


def _is_within_reach(holdings: Holdings, box: Box, who: str) -> bool:
    if box.item and holdings.count(who, box.item):
        return True
    return is_for_everyone(box) or bool(
        box.command.cost and qualifying(holdings, box.command, holdings.run(who))
    )


def _entry(holdings: Holdings, box: Box, who: str) -> Event:
    cost = box.command.cost
    price = price_tag(holdings, cost_of(holdings, cost, who)) if cost else ""
    return reply("box.entry", name=box.command.name, verb=holdings.book.options.box_command, price=price)


def _open(request: Request, command: Command, changes: Changes) -> None:
    who, boxes = request.me.id, changes.book.boxes

    def look_up(key: str) -> Box | None:
        return boxes[key] if key in boxes and _is_within_reach(changes, boxes[key], who) else None

    def shown() -> list[Box]:
        return [box for box in within_reach(changes, who) if is_for_everyone(box) or not request.in_the_open]

    names = WholeNames(look_up, lambda: [box.command.name for box in shown()], "box.unknown")
    args = command.args
    if all(split_number(text) and not names.is_whole(text) for text in args):
        reachable = within_reach(changes, who)
        if not reachable:
            raise Refusal("box.none")
        if len(reachable) > 1:
            changes.lines.append(reply("box.which", verb=changes.book.options.box_command))
            changes.lines += [_entry(changes, box, who) for box in shown()]
            if theirs := [_entry(changes, box, who) for box in reachable if box not in shown()]:
                request.whisper(reply("box.yours"), *theirs)
            return
        args = (reachable[0].command.name, *args)
    (wanted,) = read_goods(request, args, names)
    if len(wanted) > 1:
        raise Refusal("box.one_kind")
    open_box(changes, wanted[0].thing, who, wanted[0].count)


def spec(book: Workbook, topic: str) -> CommandSpec:
    word = book.options.box_command
    examples = (f"[{word}]", f"[{word}/이름]", f"[{word}/이름/3]")
    aliases = (word,) if word != VERB else ()
    return player_command(VERB, _open, topic, *examples, aliases=aliases)
