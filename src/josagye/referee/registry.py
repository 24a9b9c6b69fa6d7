"""The features in force, and what the referee looks up across them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeVar

from josagye.chat.commands import Reader
from josagye.errors import UserError
from josagye.messages import Receipt
from josagye.referee.context import Context, Deadline
from josagye.referee.faults import contained
from josagye.referee.feature import Feature
from josagye.referee.request import CommandSpec
from josagye.settings import Chat
from josagye.text import bare, closest

Hook = TypeVar("Hook")


class Registry:
    def __init__(self, features: Sequence[Feature], chat: Chat) -> None:
        self.features = features
        self.specs = [spec for feature in features for spec in feature.specs]
        self.game_types = {
            game_type.record_type.kind: game_type for feature in features for game_type in feature.game_types
        }
        self.record_types = {
            record_type.kind: record_type for feature in features for record_type in feature.record_types
        }
        self.take_back = {kind: act for feature in features for kind, act in feature.take_back.items()}
        self._on_posted = {kind: act for feature in features for kind, act in feature.on_posted.items()}
        self.by_verb: dict[str, list[CommandSpec]] = {}
        for spec in self.specs:
            self.by_verb.setdefault(spec.verb, []).append(spec)
        verbs = {word: spec.verb for spec in self.specs for word in (spec.verb, *spec.aliases)}
        loose = {spec.verb for spec in self.specs if spec.loose}
        self.reader = Reader(verbs | _aliases(chat.aliases, verbs), loose, chat.brackets)

    def hooks(self, kind: type[Hook]) -> list[Hook]:
        return [hook for feature in self.features for hook in feature.hooks if isinstance(hook, kind)]

    def posted(self, context: Context, cue: str | None, receipt: Receipt) -> None:
        """Start whatever waited for a post to be up."""
        if cue:
            kind, _, rest = cue.partition("#")
            self._on_posted[kind](context, rest, receipt)

    def deadlines(self, context: Context, faults: list[Exception] | None = None) -> list[Deadline]:
        """Earliest first. A source that fails stops only its own clocks, and its error joins `faults`."""
        paused = context.pause.wanted or context.pause.since
        found = (
            deadline
            for feature in self.features
            for source in feature.deadlines
            for deadline in contained(partial(source, context), [] if faults is None else faults)
        )
        return sorted((d for d in found if d.despite_pause or not paused), key=lambda deadline: deadline.due)


def _aliases(aliases: Mapping[str, str], verbs: Mapping[str, str]) -> dict[str, str]:
    known = {bare(word): verb for word, verb in verbs.items()}
    resolved = {}
    for alias, target in aliases.items():
        word = bare(target).strip("[]")
        if word not in known:
            hint = f" 비슷한 명령: {similar}" if (similar := closest(word, verbs)) else ""
            raise UserError(f'설정 chat.aliases의 "{alias}" = "{target}": 없는 명령입니다.{hint}')
        if known.get(bare(alias), known[word]) != known[word]:
            raise UserError(f'설정 chat.aliases의 "{alias}": 이미 다른 명령의 이름입니다.')
        resolved[alias] = known[word]
    return resolved
