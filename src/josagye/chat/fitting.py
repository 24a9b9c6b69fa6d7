"""Wording a post for the room that its platform gives: as fully as takes no more posts than the least.

Phrases give way one by one to their terse forms, in the order of those. Names are shortened last.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from josagye.chat.phrasebook import TERSE
from josagye.chat.split import Fits, split_text
from josagye.chat.voice import Voice, join_lines
from josagye.events import Event, Name


def compose_to_fit(voice: Voice, events: Sequence[Event], fits: Fits, fits_later: Fits | None = None) -> str:
    lines = [voice.line(event) for event in events]
    full = join_lines(lines)
    if not any(event.name in voice.phrasebook.with_terse_forms for event in events) or fits(full):
        return full
    drafts = dict.fromkeys([full, *_shorter_drafts(voice, events, lines)])
    return min(drafts, key=lambda text: len(split_text(text, fits, fits_later)))


def _shorter_drafts(voice: Voice, events: Sequence[Event], lines: Sequence[str]) -> Iterator[str]:
    events, lines = list(events), list(lines)
    present = {event.name for event in events}
    for name in filter(present.__contains__, voice.phrasebook.with_terse_forms):
        # An operator's own words stand, unless they have written the terse ones too.
        if voice.has_override(name) and not voice.has_override(TERSE + name):
            continue
        for index, event in enumerate(events):
            if event.name == name:
                events[index] = replace(event, name=TERSE + name)
                lines[index] = voice.line(events[index])
        yield join_lines(lines)
    for step in (0, 1) if any(_holds_a_name(event.facts) for event in events) else ():
        yield voice.compose(replace(event, facts=_shortened(event.facts, step)) for event in events)


def _holds_a_name(fact: Any) -> bool:
    if isinstance(fact, dict | list | tuple):
        return any(map(_holds_a_name, fact.values() if isinstance(fact, dict) else fact))
    return isinstance(fact, Name)


def _shortened(fact: Any, step: int) -> Any:
    match fact:
        case Name():
            return fact.shorter[step]
        case dict():
            return {key: _shortened(value, step) for key, value in fact.items()}
        case list() | tuple():
            return [_shortened(value, step) for value in fact]
    return fact
