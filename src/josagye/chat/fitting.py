"""Wording a post for the room that its platform gives: as fully as takes no more posts than the least.

Phrases give way one by one to those of wording/terse.toml, in that file's order. Names are shortened last.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from josagye.chat.split import split_text
from josagye.chat.voice import Voice, default_phrases, join_lines
from josagye.events import Event, Name

_TERSE = "terse."


def compose_to_fit(voice: Voice, events: Sequence[Event], fits: Callable[[str], bool]) -> str:
    full = voice.compose(events)
    if not any(event.name in _with_terse_forms() for event in events) or fits(full):
        return full
    drafts = dict.fromkeys([full, *_shorter_drafts(voice, events)])
    return min(drafts, key=lambda text: len(split_text(text, fits)))


@cache
def _with_terse_forms() -> list[str]:
    return [name.removeprefix(_TERSE) for name in default_phrases() if name.startswith(_TERSE)]


def _shorter_drafts(voice: Voice, events: Sequence[Event]) -> Iterator[str]:
    events, lines = list(events), [voice.line(event) for event in events]
    for name in _with_terse_forms():
        # An operator's own words stand, unless they have written the terse ones too.
        if voice.has_override(name) and not voice.has_override(_TERSE + name):
            continue
        for index, event in enumerate(events):
            if event.name == name:
                events[index] = replace(event, name=_TERSE + name)
                lines[index] = voice.line(events[index])
        yield join_lines(lines)
    for step in (0, 1):
        yield voice.compose(replace(event, facts=_shortened(event.facts, step)) for event in events)


def _shortened(fact: Any, step: int) -> Any:
    match fact:
        case Name():
            return fact.shorter[step]
        case dict():
            return {key: _shortened(value, step) for key, value in fact.items()}
        case list() | tuple():
            return [_shortened(value, step) for value in fact]
    return fact
