"""The features in force, and what the referee looks up across them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from josagye.chat.commands import Reader
from josagye.errors import UserError
from josagye.events import Event
from josagye.messages import Receipt
from josagye.referee.acts import Act, LoggedAct
from josagye.referee.context import Context, Deadline, Postponable
from josagye.referee.faults import contained
from josagye.referee.game_type import GameType
from josagye.referee.questions import Question
from josagye.referee.request import CommandSpec, Request
from josagye.settings import Chat
from josagye.store.records import RecordType
from josagye.text import bare, closest


@dataclass(frozen=True)
class Feature:
    """What one game, or one part of the bot, adds to the referee."""

    specs: Sequence[CommandSpec] = ()
    game_types: Sequence[GameType[Any, Any]] = ()
    record_types: Sequence[RecordType[Any]] = ()  # those that a command can change, games aside
    deadlines: Sequence[Callable[[Context], Iterable[Deadline]]] = ()
    postponable: Callable[[Context], Iterable[Postponable]] = lambda context: ()
    # By the first word of a post's cue: what to do, with the rest of the cue, once the post is up.
    on_posted: Mapping[str, Callable[[Context, str, Receipt], None]] = field(default_factory=dict)
    acts: Callable[[Context, str], Iterable[Act]] = lambda context, player_id: ()  # for [되돌리기]
    # What to do instead, if a player's command can no longer be taken back.
    why_act_stands: Callable[[Context, LoggedAct], Event | None] = lambda context, act: None
    # After a command is taken back: mends what now disagrees, or raises Refusal.
    reconcile: Callable[[Context], None] = lambda context: None
    overview: Callable[[Context], Iterable[Event]] = lambda context: ()  # its lines of [현황]
    snapshot: Callable[[Context], dict[str, Any]] = lambda context: {}  # its keys of the state
    # What the bot has asked this post's author, as far as that follows from the stored state.
    questions: Sequence[Callable[[Request], Iterable[Question]]] = ()
    # For a post with no command but dice: each answers one that was meant as a command, and says if it did.
    hints: Sequence[Callable[[Request], bool]] = ()
    posts_needed: Callable[[Context, datetime], int] = lambda context, until: 0  # of the quota, until then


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
        self._on_posted = {kind: act for feature in features for kind, act in feature.on_posted.items()}
        self.by_verb: dict[str, list[CommandSpec]] = {}
        for spec in self.specs:
            self.by_verb.setdefault(spec.verb, []).append(spec)
        verbs = {word: spec.verb for spec in self.specs for word in (spec.verb, *spec.aliases)}
        loose = {spec.verb for spec in self.specs if spec.loose}
        self.reader = Reader(verbs | _aliases(chat.aliases, verbs), loose, chat.brackets)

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
