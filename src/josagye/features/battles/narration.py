"""The engine's events as the lines of a post.

Each deed is a title, then staff's words, then one line of its sums and changes in the order in which they
came. The pieces of that line have the fact `end`, which joins each to the next.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from josagye.events import Event, public
from josagye.features.battles.rules.event_names import Happened
from josagye.formulas import Kind
from josagye.formulas.values import show
from josagye.text import fold
from josagye.workbook.model import Extent, Lasts, Trigger, Workbook

# Hidden sums and changes are not sent, since each would cost a DM. [상태] and the console show them.
_SENT_PRIVATELY = {Happened.WHISPERED, Happened.NOTICE, Happened.FAULT, Happened.UNDONE}
_DEEDS = {Happened.ACTED, Happened.RESPONDED, Happened.ENEMY_PICKED}
_PIECES = {
    Happened.SUM,
    Happened.CHANGED,
    Happened.BLOCKED,
    Happened.TAUNTED,
    Happened.COVERED,
    Happened.STATUS_GIVEN,
    Happened.STACKS_CHANGED,
    Happened.STATUS_ENDED,
    Happened.COOLDOWN_RESET,
    Happened.MOVED,
    Happened.FELL,
    Happened.STOOD_UP,
    Happened.LEFT,
}
_CROWD = 5
_OF_THE_ROUND = (Trigger.ROUND_START, Trigger.ROUND_END)
_RANKINGS = ("선공", "순서", "판정", "패배 조건")  # the columns that are worked out for each in turn
_LONE_FUNCTION = re.compile(r"(\w+\([\w.]+\))\([-\d.]+\)")
_NAMED_NUMBER = re.compile(r"[\w.]+\((-?[\d.]+)\)")


@dataclass
class _Deed:
    title: Event | None = None
    words: list[Event] = field(default_factory=list)
    pieces: list[Event] = field(default_factory=list)
    actor: str | None = None  # whose action it is, unless it is a response
    speaker: str | None = None  # an enemy that has spoken, and whose action follows
    has_target: bool = False
    topic: str = ""  # of a line that gathers like pieces of several fighters
    continues: bool = False  # the action of the deed before, for its next target


def narrate(book: Workbook, events: Iterable[Event]) -> list[Event]:
    deeds, private = [_Deed()], []
    for event in events:
        if event.audience == "everyone":
            _add(deeds, event, book)
        elif event.name in _SENT_PRIVATELY:
            private.append(event)
    _say_once(deeds)
    if deeds[-1].title and deeds[-1].title.name == Happened.ENDED:
        _gather_rewards(deeds[-1])
    return [*(line for deed in deeds for line in _lines(deed)), *private]


def _add(deeds: list[_Deed], event: Event, book: Workbook) -> None:
    deed, name, facts = deeds[-1], event.name, event.facts
    if name == Happened.SAID and "picture" in facts:  # an enemy's 대사, which comes before its pick
        deeds.append(_Deed(words=[event], speaker=facts["who"]))
    elif name in _DEEDS and deed.speaker == facts["who"] and not deed.title:
        deed.title, deed.actor = event, facts["who"] if name == Happened.ACTED else None
    elif name == Happened.SAID:
        if event not in deed.words:
            deed.words.append(event)
    elif name == Happened.TARGETED:
        _turn_to_target(deeds, event)
    elif name == Happened.TIMED_OUT:
        line = _line_about(deeds, name)
        line.title = _with(event, names=[*(line.title.facts["names"] if line.title else ()), facts["who"]])
    elif name == Happened.TRIGGERED and facts["trigger"] in _OF_THE_ROUND:
        deeds.append(_Deed(pieces=[event]))
    elif name == Happened.COVERED and deed.has_target:  # it belongs to the next target
        deeds.append(_Deed(pieces=[event], actor=deed.actor, continues=True))
    elif name == Happened.SUM:
        _add_sum(deeds, event)
    elif name == Happened.CHANGED:
        unit = book.options.currency if facts["kind"] == Kind.MONEY else ""
        is_item, is_health = facts["kind"] == Kind.ITEM, facts["name"] == book.health
        stat = book.stats.get(fold(facts["name"]))
        who = "" if stat and stat.extent is Extent.SHARED else facts["who"]
        deed.pieces.append(_with(event, who=who, unit=unit, is_item=is_item, is_health=is_health))
    elif name == Happened.STATUS_ENDED and facts["expired"]:
        if not _was_given_for_this_round(deeds, event):
            _line_about(deeds, name).pieces.append(event)
    elif name in _PIECES or name == Happened.TRIGGERED:
        deed.pieces.append(event)
    elif name != Happened.DECLARED:  # which gets a favourite instead
        deeds.append(_Deed(event, actor=facts["who"] if name == Happened.ACTED else None))


def _add_sum(deeds: list[_Deed], working: Event) -> None:
    facts, title = working.facts, deeds[-1].title
    if not _is_worth_showing(working, in_response=bool(title and title.name == Happened.RESPONDED)):
        return
    ranks = facts["label"] in _RANKINGS
    line = _line_about(deeds, facts["label"]) if ranks else deeds[-1]
    total, brief = show(facts["value"]), _NAMED_NUMBER.sub(r"\1", facts["sum"]).replace(" ", "")
    if lone := _LONE_FUNCTION.fullmatch(facts["sum"]):  # whose value would stand twice
        working, brief = _with(working, shown=f"{lone[1]} = {total}"), total
    line.pieces.append(_with(working, brief=brief, total=total, ranks=ranks, is_first=not line.pieces))


def _was_given_for_this_round(deeds: list[_Deed], ending: Event) -> bool:
    """And in this very post, which has then said already when it ends."""
    brief = {"who": ending.facts["who"], "status": ending.facts["status"], "unit": Lasts.ROUNDS, "left": 1}
    pieces = (piece for deed in deeds for piece in deed.pieces if piece.name == Happened.STATUS_GIVEN)
    return any(brief.items() <= piece.facts.items() for piece in pieces)


def _say_once(deeds: list[_Deed]) -> None:
    """Words that are the same for every target of an action."""
    actions: list[list[_Deed]] = []
    for deed in deeds:
        if not deed.continues:
            actions.append([])
        actions[-1].append(deed)
    for first, *others in actions:
        texts = {tuple(words.facts["text"] for words in deed.words) for deed in others}
        opening = tuple(words.facts["text"] for words in first.words)  # after any that 준비 said
        if len(texts) == 1 and (repeated := texts.pop()) and opening[-len(repeated) :] == repeated:
            for deed in others:
                deed.words.clear()


def _gather_rewards(ending: _Deed) -> None:
    """What a crowd gets alike is told once, without what each now has."""
    if any(piece.name != Happened.CHANGED for piece in ending.pieces):
        return
    gains: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for facts in (piece.facts for piece in ending.pieces):
        gains[facts["who"]].append((facts["name"], facts["change"]))
    alike: dict[tuple[tuple[str, int], ...], list[str]] = defaultdict(list)
    for who, changes in gains.items():
        alike[tuple(changes)].append(who)
    for shared, names in alike.items():
        if len(names) >= _CROWD:
            ending.words.append(public("fight.rewarded_alike", names=names, changes=shared))
            ending.pieces = [piece for piece in ending.pieces if piece.facts["who"] not in names]


def _turn_to_target(deeds: list[_Deed], event: Event) -> None:
    """The first target shares its action's line. After a response the action is named again."""
    deed, actor = deeds[-1], event.facts["actor"]
    if deed.actor != actor:
        deeds.append(_Deed(event, actor=actor))
    elif deed.has_target:
        deeds.append(_Deed(actor=actor, continues=True))
    deeds[-1].has_target = True


def _line_about(deeds: list[_Deed], topic: str) -> _Deed:
    if deeds[-1].topic != topic:
        deeds.append(_Deed(topic=topic))
    return deeds[-1]


def _is_worth_showing(working: Event, in_response: bool) -> bool:
    """Dice, and arithmetic. A plain number is told by the change that it makes, unless that is to a blow."""
    facts = working.facts
    tells = in_response or facts["label"] in ("판정", "피해량") or re.search(r"[×÷]| [-+] ", facts["sum"])
    return bool(facts["rolled"] or (tells and not facts["is_test"]))


def _lines(deed: _Deed) -> Iterator[Event]:
    if deed.title:
        is_deed = deed.title.name in (*_DEEDS, Happened.TARGETED)
        yield _with(deed.title, goes_on=bool(deed.words or deed.pieces)) if is_deed else deed.title
    yield from deed.words
    while deed.pieces and deed.pieces[-1].name == Happened.TRIGGERED:  # it only spoke
        deed.pieces.pop()
    for piece, following in zip(deed.pieces, [*deed.pieces[1:], None], strict=False):
        yield _with(piece, end=_joint(piece, following), is_repeated=_is_repeated(piece, following))


def _is_repeated(piece: Event, following: Event | None) -> bool:
    """Whether the change that follows a sum says its total again."""
    change = following.facts.get("change") if following else None
    return piece.name == Happened.SUM and change is not None and abs(change) == piece.facts["value"]


def _joint(piece: Event, following: Event | None) -> str:
    if following is None:
        return ""
    if piece.name == Happened.TRIGGERED:
        return ": "
    return " → " if piece.name == Happened.SUM and following.name != Happened.SUM else ", "


def _with(event: Event, **facts: object) -> Event:
    return replace(event, facts={**event.facts, **facts})
