"""Fighters' names as a crowded post may shorten them, though never so that two could be confused."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from josagye.events import Event, Name

_BRIEF = 3  # letters
_STAFFS_WORDS = "text"


def with_short_names(events: list[Event], fighters: Iterable[str]) -> list[Event]:
    if not (names := _shortened(tuple(fighters))):
        return events
    return [replace(event, facts=_marked(event.facts, names)) for event in events]


@lru_cache(maxsize=32)
def _shortened(fighters: tuple[str, ...]) -> Mapping[str, Name]:
    names = {}
    for whole in (each for each in fighters if len(each) > _BRIEF + 1):
        others = [each for each in fighters if each != whole]
        words = [word for word in whole.split() if len(word) > 1 and not any(word in each for each in others)]
        word = words[0] if words else whole
        start, starts = word[:_BRIEF], _starts(whole)
        if len(word) > _BRIEF + 1 and not any(start in each for each in others):
            letters = start
        elif not words and " " in whole and starts not in (*others, *map(_starts, others)):
            letters = starts
        else:
            letters = word
        names[whole] = Name(whole)
        names[whole].shorter = (word, letters)
    return names


def _starts(name: str) -> str:
    return "".join(word[:2] for word in name.split())


def _marked(fact: Any, names: Mapping[str, Name]) -> Any:
    match fact:
        case str():
            return names.get(fact, fact)
        case dict():
            return {key: each if key == _STAFFS_WORDS else _marked(each, names) for key, each in fact.items()}
        case list() | tuple():
            return [_marked(each, names) for each in fact]
    return fact
