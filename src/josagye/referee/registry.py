"""The features in force, and what the referee looks up across them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from josagye.chat.commands import Reader
from josagye.messages import Receipt
from josagye.referee.aliases import Aliases
from josagye.referee.clashes import refuse_clashes
from josagye.referee.context import Context, Deadline
from josagye.referee.faults import contained
from josagye.referee.feature import Feature
from josagye.referee.ids import Cue, GameId
from josagye.referee.request import CommandSpec
from josagye.settings import Chat
from josagye.store.records import RecordType
from josagye.text import bare

Hook = TypeVar("Hook")

# By cue: the receipts of posts that went up while the feature that waited for them was switched off.
UNHEARD_CUES: RecordType[Receipt] = RecordType("unheard_cue", Receipt, revert="never")


class Registry:
    def __init__(self, features: Sequence[Feature], chat: Chat) -> None:
        refuse_clashes(features)
        self.features = features
        self.specs = list(_specs_in_force(features))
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
        self._add_staff_specs(verbs, loose)
        kept = {spec.verb for feature in features if feature.keeps_verbs for spec in feature.specs}
        kept -= {verb for feature in features for verb in feature.newer_verbs}
        self.aliases = Aliases(chat.aliases, verbs, kept)
        self.by_verb |= {spec.verb: [spec] for spec in self.aliases.stand_ins}
        self.reader = Reader(verbs | self.aliases.verbs, loose, chat.brackets)

    def _add_staff_specs(self, verbs: dict[str, str], loose: set[str]) -> None:
        """One whose word is a game's too joins that verb, and routing tells them apart."""
        known = {bare(word): verb for word, verb in verbs.items()}
        for feature in self.features:
            for spec in feature.staff_specs:
                if spec.loose and bare(spec.verb) not in known:
                    loose.add(spec.verb)
                verbs[spec.verb] = known.setdefault(bare(spec.verb), spec.verb)
            for spec in (*feature.staff_specs, *feature.hidden_specs):
                for verb in {spec.verb, known.get(bare(spec.verb), spec.verb)}:
                    self.by_verb.setdefault(verb, []).append(spec)

    def hooks(self, kind: type[Hook]) -> list[Hook]:
        return [hook for feature in self.features for hook in feature.hooks if isinstance(hook, kind)]

    def has_game(self, game_id: str) -> bool:
        """Whether that game's kind is in force."""
        return GameId(game_id).kind in self.game_types

    def has_cue(self, cue: str) -> bool:
        return Cue(cue).kind in self._on_posted

    def posted(self, context: Context, cue: str | None, receipt: Receipt) -> None:
        """Start whatever waited for a post to be up."""
        if cue and self.has_cue(cue):
            self._on_posted[Cue(cue).kind](context, Cue(cue), receipt)
        elif cue:
            context.records.put(UNHEARD_CUES, cue, receipt)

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


def registry_of(context: Context) -> Registry:
    assert isinstance(context.registry, Registry)
    return context.registry


def _specs_in_force(features: Sequence[Feature]) -> Iterator[CommandSpec]:
    has_games = any(feature.game_types for feature in features)
    examples = {verb: shown for feature in features for verb, shown in feature.examples.items()}
    listed = {spec.verb for feature in features for spec in feature.specs if not spec.game}
    for feature in features:
        fallbacks = (spec for spec in feature.fallback_specs if spec.verb not in listed)
        for spec in (*fallbacks, *feature.specs):
            if has_games or spec.verb not in feature.needs_games:
                yield replace(spec, examples=examples.get(spec.verb, spec.examples))
