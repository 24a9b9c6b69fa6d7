"""Events to Korean, through templates that operators can override."""

import logging
import zlib
from collections.abc import Iterable, Mapping
from copy import copy
from datetime import date, datetime, tzinfo
from functools import partial
from pathlib import Path
from typing import Any, Self

from jinja2 import StrictUndefined, Template, pass_context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from josagye.chat.overrides import load_overrides
from josagye.chat.phrasebook import Phrasebook
from josagye.events import Event
from josagye.particles import PARTICLES, attach
from josagye.text import defuse

log = logging.getLogger(__name__)

_LONGEST_OVERRIDE = 20_000  # characters of output
_SPEAKER = "the voice"  # for `word`, as voices share their templates; no template can spell this name


class Voice:
    def __init__(self, phrasebook: Phrasebook, zone: tzinfo, overrides: Path | None = None) -> None:
        self.phrasebook = phrasebook
        self._jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
        self._jinja.globals.clear()
        self._jinja.filters.update(
            {name: partial(attach, after_consonant=a, after_vowel=b) for name, (a, b) in PARTICLES.items()},
            word=pass_context(lambda context, key, group: context[_SPEAKER].word(group, key)),
            clock=lambda moment: f"{moment.astimezone(zone):%H:%M}",
            day=lambda value: _day(value.astimezone(zone) if isinstance(value, datetime) else value),
            number=lambda value: f"{value:g}",
        )
        self._compiled: dict[str, Template] = {}
        self._overrides: dict[str, list[str]] = {}
        if overrides:
            self._overrides = load_overrides(overrides, phrasebook, self._jinja)

    def with_defaults(self, phrasebook: Phrasebook) -> Self:
        """With the same overrides, whose file is not read again."""
        voice = copy(self)
        voice.phrasebook = phrasebook
        return voice

    def has_override(self, name: str) -> bool:
        return name in self._overrides

    def say(self, event: Event) -> str:
        if event.name in self._overrides and (text := self._as_overridden(event)).strip():
            return text.strip("\n")
        default = self.phrasebook.defaults[event.name]
        return self._template(default, event.facts).render(self._values(event)).strip("\n")

    def word(self, group: str, key: object) -> str:
        return self.say(Event("everyone", f"{group}.{key}"))

    def compose(self, events: Iterable[Event]) -> str:
        """One post: a line for each event, unless its wording ends in a space. It can mention nobody."""
        return join_lines(map(self.line, events))

    def line(self, event: Event) -> str:
        # The address of one of the bot's own posts holds its handle, and must stay a link.
        line, url = defuse(self.say(event)), event.facts.get("url")
        return line.replace(defuse(url), url) if url else line

    def _as_overridden(self, event: Event) -> str:
        """Empty if the override trips on these facts, which must not cost a judgement."""
        text = ""
        try:
            for piece in self._template(self._overrides[event.name], event.facts).generate(
                self._values(event)
            ):
                if len(text := text + piece) > _LONGEST_OVERRIDE:
                    raise OverflowError
        except Exception as error:  # only its kind is logged, as its message may quote a secret
            log.warning("문구 %s에 문제가 있어 기본 문구를 썼습니다: %s", event.name, type(error).__name__)
            return ""
        return text

    def _values(self, event: Event) -> dict[str, Any]:
        return {**event.facts, _SPEAKER: self}

    def _template(self, choices: list[str], facts: Mapping[str, Any]) -> Template:
        source = choices[zlib.crc32(repr(facts).encode()) % len(choices)] if len(choices) > 1 else choices[0]
        if source not in self._compiled:
            self._compiled[source] = self._jinja.from_string(source)
        return self._compiled[source]


def join_lines(lines: Iterable[str]) -> str:
    return "".join(line if line.endswith(" ") else f"{line}\n" for line in lines if line).strip()


def _day(value: date) -> str:
    return f"{value.month}월 {value.day}일"
