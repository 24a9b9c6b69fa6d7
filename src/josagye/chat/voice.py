"""Events to Korean, through templates that operators can override."""

import re
import tomllib
import zlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, tzinfo
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, meta
from jinja2.sandbox import SandboxedEnvironment

from josagye.chat.particles import PARTICLES, attach
from josagye.errors import UserError
from josagye.games.core import Event
from josagye.settings import read_text, read_toml
from josagye.text import closest, defuse

Phrases = dict[str, list[str]]  # a name's templates; with several, the event's facts pick one


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value if isinstance(value, list) else [value]


@cache
def default_phrases() -> Phrases:
    sources = (file for file in files("josagye.chat").joinpath("wording").iterdir() if file.is_file())
    return {
        name: texts for file in sources for name, texts in _flatten(tomllib.loads(file.read_text("utf-8")))
    }


class Voice:
    def __init__(self, zone: tzinfo, overrides: Path | None = None) -> None:
        self._jinja = SandboxedEnvironment(undefined=StrictUndefined)
        self._jinja.filters.update(
            {name: partial(attach, after_consonant=a, after_vowel=b) for name, (a, b) in PARTICLES.items()},
            word=lambda key, group: self.word(group, key),
            clock=lambda moment: f"{moment.astimezone(zone):%H:%M}",
            day=lambda value: _day(value.astimezone(zone) if isinstance(value, datetime) else value),
            number=lambda value: f"{value:g}",
        )
        self._compiled: dict[str, Template] = {}
        self._overrides = self._load(overrides) if overrides else {}

    def say(self, event: Event) -> str:
        if event.name in self._overrides:
            try:
                return self._render(self._overrides[event.name], event.facts)
            except Exception:  # an override that trips on these facts must not cost a judgement
                pass
        return self._render(default_phrases()[event.name], event.facts)

    def word(self, group: str, key: object) -> str:
        return self.say(Event("everyone", f"{group}.{key}"))

    def compose(self, events: Iterable[Event]) -> str:
        """One post: a line for each event, unless its wording ends in a space. It can mention nobody."""
        lines = (self.say(event) for event in events)
        return defuse("".join(line if line.endswith(" ") else f"{line}\n" for line in lines if line).strip())

    def _render(self, choices: list[str], facts: Mapping[str, Any]) -> str:
        source = choices[zlib.crc32(repr(facts).encode()) % len(choices)] if len(choices) > 1 else choices[0]
        if source not in self._compiled:
            self._compiled[source] = self._jinja.from_string(source)
        return self._compiled[source].render(facts).strip("\n")

    def _load(self, file: Path) -> Phrases:
        phrases = dict(_flatten(read_toml(file)))
        lines = read_text(file).split("\n")
        problems = [
            f"- {name} ({_line_of(name, lines)}번째 줄): {problem}"
            for name, texts in phrases.items()
            if (problem := self._problem(name, texts))
        ]
        if problems:
            raise UserError("\n".join([f"문구 파일 {file}에 문제가 있습니다.", *problems]))
        return phrases

    def _problem(self, name: str, texts: list[Any]) -> str | None:
        defaults = default_phrases()
        if name not in defaults:
            similar = closest(name, defaults)
            return "없는 문구입니다." + (f" 혹시 {similar}인가요?" if similar else "")
        if not texts or not all(isinstance(text, str) and text.strip() for text in texts):
            return "문구는 비워 두지 말고 따옴표로 감싼 글로 적어 주세요."
        try:
            used = self._variables(texts)
        except TemplateSyntaxError as error:
            return f"{{{{ }}}}나 {{% %}}의 짝 또는 필터 이름이 맞지 않습니다. ({error.message})"
        offered = self._variables(defaults[name])
        if unknown := used - offered:
            usable = ", ".join(sorted(offered)) or "없음"
            return f"쓸 수 없는 값: {', '.join(sorted(unknown))}. 쓸 수 있는 값: {usable}"
        return None

    def _variables(self, texts: list[str]) -> set[str]:
        return {name for text in texts for name in meta.find_undeclared_variables(self._jinja.parse(text))}


def _day(value: date) -> str:
    return f"{value.month}월 {value.day}일"


def _line_of(name: str, lines: list[str]) -> int:
    """Where a dotted key is set in a TOML file, which tomllib does not tell."""
    table = ""
    for number, line in enumerate(lines, start=1):
        plain = re.sub(r"""[\s"']""", "", line)
        if header := re.match(r"\[([\w.]+)\](#|$)", plain):
            table = f"{header[1]}."
        elif "=" in plain and f"{name}.".startswith(f"{table}{plain.partition('=')[0]}."):
            return number
    return 1
