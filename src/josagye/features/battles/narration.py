"""The engine's events as the lines of a post.

Each deed is a title, then staff's words, then one line of its sums and changes in the order in which they
came. The pieces of that line have the fact `end`, which joins each to the next.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from josagye.events import Event
from josagye.features.battles.rules.event_names import Happened
from josagye.formulas import Kind
from josagye.formulas.values import show
from josagye.text import fold
from josagye.workbook.model import Extent, Trigger, Workbook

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
_OF_THE_ROUND = (Trigger.ROUND_START, Trigger.ROUND_END)
_RANKINGS = ("선공", "순서", "판정", "패배 조건")  # the columns that are worked out for each in turn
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


def narrate(book: Workbook, events: Iterable[Event]) -> list[Event]:
    deeds, private = [_Deed()], []
    for event in events:
        if event.audience == "everyone":
            _add(deeds, event, book)
        elif event.name in _SENT_PRIVATELY:
            private.append(event)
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
    elif name == Happened.TRIGGERED and facts["trigger"] in _OF_THE_ROUND:
        deeds.append(_Deed(pieces=[event]))
    elif name == Happened.COVERED and deed.has_target:  # it belongs to the next target
        deeds.append(_Deed(pieces=[event], actor=deed.actor))
    elif name == Happened.SUM:
        if _is_worth_showing(event):
            brief, ranks = (
                _NAMED_NUMBER.sub(r"\1", facts["sum"]).replace(" ", ""),
                facts["label"] in _RANKINGS,
            )
            line = _line_about(deeds, facts["label"]) if ranks else deed
            line.pieces.append(_with(event, brief=brief, total=show(facts["value"]), ranks=ranks))
    elif name == Happened.CHANGED:
        unit = book.options.currency if facts["kind"] == Kind.MONEY else ""
        is_item, is_health = facts["kind"] == Kind.ITEM, facts["name"] == book.health
        stat = book.stats.get(fold(facts["name"]))
        who = "" if stat and stat.extent is Extent.SHARED else facts["who"]
        deed.pieces.append(_with(event, who=who, unit=unit, is_item=is_item, is_health=is_health))
    elif name == Happened.STATUS_ENDED and facts["expired"]:
        _line_about(deeds, name).pieces.append(event)
    elif name in _PIECES or name == Happened.TRIGGERED:
        deed.pieces.append(event)
    elif name != Happened.DECLARED:  # which gets a favourite instead
        deeds.append(_Deed(event, actor=facts["who"] if name == Happened.ACTED else None))


def _turn_to_target(deeds: list[_Deed], event: Event) -> None:
    """The first target shares its action's line. After a response the action is named again."""
    deed, actor = deeds[-1], event.facts["actor"]
    if deed.actor != actor:
        deeds.append(_Deed(event, actor=actor))
    elif deed.has_target:
        deeds.append(_Deed(actor=actor))
    deeds[-1].has_target = True


def _line_about(deeds: list[_Deed], topic: str) -> _Deed:
    if deeds[-1].topic != topic:
        deeds.append(_Deed(topic=topic))
    return deeds[-1]


def _is_worth_showing(working: Event) -> bool:
    """Dice, and arithmetic. A plain number or a test without dice would tell nothing."""
    facts = working.facts
    return bool(facts["rolled"] or (not facts["is_test"] and re.search(r"[×÷]| [-+] ", facts["sum"])))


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
