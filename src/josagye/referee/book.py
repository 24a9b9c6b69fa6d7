"""The features in force, and what the referee looks up across them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from josagye.chat.commands import Reader
from josagye.errors import UserError
from josagye.games.core import Event
from josagye.messages import Receipt
from josagye.referee.acts import Act, LoggedAct
from josagye.referee.desk import Deadline, Desk, Postponable
from josagye.referee.faults import contained
from josagye.referee.questions import Question
from josagye.referee.request import Request, Spec
from josagye.referee.table import Table
from josagye.settings import Chat
from josagye.store.records import Shelf
from josagye.text import bare, closest


@dataclass(frozen=True)
class Feature:
    """What one game, or one part of the bot, adds to the referee."""

    specs: Sequence[Spec] = ()
    tables: Sequence[Table[Any, Any]] = ()
    shelves: Sequence[Shelf[Any]] = ()  # those that a command can change, games aside
    deadlines: Sequence[Callable[[Desk], Iterable[Deadline]]] = ()
    postponable: Callable[[Desk], Iterable[Postponable]] = lambda desk: ()
    # By the first word of a post's cue: what to do, with the rest of the cue, once the post is up.
    on_posted: Mapping[str, Callable[[Desk, str, Receipt], None]] = field(default_factory=dict)
    acts: Callable[[Desk, str], Iterable[Act]] = lambda desk, player_id: ()  # for [되돌리기]
    # What to do instead, if a player's command can no longer be taken back.
    why_act_stands: Callable[[Desk, LoggedAct], Event | None] = lambda desk, act: None
    # After a command is taken back: mends what now disagrees, or raises Refusal.
    reconcile: Callable[[Desk], None] = lambda desk: None
    overview: Callable[[Desk], Iterable[Event]] = lambda desk: ()  # its lines of [현황]
    snapshot: Callable[[Desk], dict[str, Any]] = lambda desk: {}  # its keys of the state
    # What the bot has asked this post's author, as far as that follows from the stored state.
    questions: Sequence[Callable[[Request], Iterable[Question]]] = ()
    # For a post with no command but dice: each answers one that was meant as a command, and says if it did.
    hints: Sequence[Callable[[Request], bool]] = ()
    posts_needed: Callable[[Desk, datetime], int] = lambda desk, until: 0  # of the quota, until then


class Book:
    def __init__(self, features: Sequence[Feature], chat: Chat) -> None:
        self.features = features
        self.specs = [spec for feature in features for spec in feature.specs]
        self.tables = {table.shelf.kind: table for feature in features for table in feature.tables}
        self.shelves = {shelf.kind: shelf for feature in features for shelf in feature.shelves}
        self._on_posted = {kind: act for feature in features for kind, act in feature.on_posted.items()}
        self.by_verb: dict[str, list[Spec]] = {}
        for spec in self.specs:
            self.by_verb.setdefault(spec.verb, []).append(spec)
        verbs = {word: spec.verb for spec in self.specs for word in (spec.verb, *spec.aliases)}
        loose = {spec.verb for spec in self.specs if spec.loose}
        self.reader = Reader(verbs | _aliases(chat.aliases, verbs), loose, chat.brackets)

    def posted(self, desk: Desk, cue: str | None, receipt: Receipt) -> None:
        """Start whatever waited for a post to be up."""
        if cue:
            kind, _, rest = cue.partition("#")
            self._on_posted[kind](desk, rest, receipt)

    def deadlines(self, desk: Desk, faults: list[Exception] | None = None) -> list[Deadline]:
        """Earliest first. A source that fails stops only its own clocks, and its error joins `faults`."""
        paused = desk.pause.wanted or desk.pause.since
        found = (
            deadline
            for feature in self.features
            for source in feature.deadlines
            for deadline in contained(partial(source, desk), [] if faults is None else faults)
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
