"""What a feature is: one folder, which the wiring names and nothing else imports."""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from josagye.chat.commands import Command
from josagye.events import Event
from josagye.messages import Receipt
from josagye.referee.acts import Act, LoggedAct
from josagye.referee.context import Context, Deadline, Postponable
from josagye.referee.game_type import GameType
from josagye.referee.ids import Cue
from josagye.referee.pages.game_view import GameView
from josagye.referee.pages.parts import ConsoleParts, RehearsalParts
from josagye.referee.question_type import Question
from josagye.referee.reporting import Demo, Draw, OddsCommand, Reports
from josagye.referee.request import CommandSpec, Request
from josagye.referee.setup import Setup
from josagye.settings import Settings
from josagye.store.records import RecordType
from josagye.workbook.in_force import InForce
from josagye.workbook.model import Workbook

BracketReader = Callable[[Request, Command], Command | None]


@dataclass(frozen=True)
class Feature:
    """What one game, or one part of the bot, adds to the referee."""

    specs: Sequence[CommandSpec] = ()
    # In force unless another feature lists the command, as one does to give it a place in its own help.
    fallback_specs: Sequence[CommandSpec] = ()
    # Commands for this post alone, which come before all others: the words of the game that its author is in.
    specs_in_play: Callable[[Request], Iterable[CommandSpec]] = lambda request: ()
    # The workbook's keywords, which may be thousands: found by their verb, and never gone through.
    staff_specs: Sequence[CommandSpec] = ()
    hidden_specs: Sequence[CommandSpec] = ()  # likewise, but the reader learns no word from them
    # Its own lines of [도움말] on a topic or a command, or with "" for the overview.
    help: Callable[[str], Iterable[Event]] = lambda wanted: ()
    keeps_verbs: bool = False  # no alias in the settings may hide one of its verbs
    newer_verbs: Collection[str] = ()  # but for these, whose names an older release's settings may have used
    needs_games: Collection[str] = ()  # those of its verbs that exist only while some kind of game does
    # By verb: examples from this game, in place of the plain ones of a command that belongs to none.
    examples: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    game_types: Sequence[GameType[Any, Any]] = ()
    record_types: Sequence[RecordType[Any]] = ()  # those that a command can change, games aside
    deadlines: Sequence[Callable[[Context], Iterable[Deadline]]] = ()
    postponable: Callable[[Context], Iterable[Postponable]] = lambda context: ()
    # By the kind of a post's cue: what to do once the post is up.
    on_posted: Mapping[str, Callable[[Context, Cue, Receipt], None]] = field(default_factory=dict)
    acts: Callable[[Context, str], Iterable[Act]] = lambda context, player_id: ()  # for [되돌리기]
    # What to do instead, if a player's command can no longer be taken back.
    why_act_stands: Callable[[Context, LoggedAct], Event | None] = lambda context, act: None
    # After a command is taken back: mends what now disagrees, or raises Refusal.
    reconcile: Callable[[Context], None] = lambda context: None
    # By a record's kind: takes back a change to it, given its key and its values before and after,
    # where putting the earlier value back would not do. Returns the other records, as `kind:key`,
    # that it has thereby seen to. May raise Refusal.
    take_back: Mapping[str, Callable[[Context, str, Any, Any], Collection[str]]] = field(default_factory=dict)
    hooks: Sequence[object] = ()  # for the layers above the referee, which ask `Registry.hooks` by type
    staff_verbs: Collection[str] = ()  # those of its verbs that the workbook may name, or take for a keyword
    overview: Callable[[Context], Iterable[Event]] = lambda context: ()  # its lines of [현황]
    snapshot: Callable[[Context], dict[str, Any]] = lambda context: {}  # its keys of the state
    # What the bot has asked this post's author, as far as that follows from the stored state.
    questions: Sequence[Callable[[Request], Iterable[Question]]] = ()
    # Each reads a command that the reader has no word for, such as a hidden keyword or [3D6*5].
    unlisted_commands: Sequence[BracketReader] = ()
    # Each gives the command that a mere name stands for: [책상] for [조사/책상]. It counts once in a post.
    shorthands: Sequence[BracketReader] = ()
    # For a post with no command but dice: each answers one that was meant as a command, and says if it did.
    hints: Sequence[Callable[[Request], bool]] = ()
    posts_needed: Callable[[Context, datetime], int] = lambda context, until: 0  # of the quota, until then
    game_views: Mapping[str, GameView[Any]] = field(default_factory=dict)  # by a game's kind
    console: ConsoleParts = field(default_factory=ConsoleParts)
    rehearsal: RehearsalParts = field(default_factory=RehearsalParts)
    # These two import what they need when they are called, so that the worker starts without it.
    reports: Callable[[], Reports] = Reports
    pictures: Mapping[str, Draw] = field(default_factory=dict)  # by the "kind" of a post's picture


@dataclass(frozen=True)
class FeatureDefinition:
    """A feature as the wiring lists it, before any settings are read."""

    name: str
    build: Callable[[Settings, Workbook | None], Feature]  # called once for each version of the workbook
    settings: type[Settings] = Settings  # a subclass with its own keys, which are read even while it is off
    is_game: bool = False  # the `games` setting switches it on and off by its name
    odds: Callable[[], Sequence[OddsCommand]] = tuple  # imports its simulations when it is called
    demos: Sequence[Demo] = ()
    # A game's part in a workbook, from the headers of its characters: whether they are enough to play it,
    # and the columns and stats that are the game's own.
    fits_roster: Callable[[Sequence[str]], bool] = lambda headers: True
    in_workbook: Callable[[Sequence[str]], InForce] = lambda headers: InForce()
    setup: Setup = field(default_factory=Setup)

    @property
    def package(self) -> str:
        """The feature's folder, where its wording and templates are: the one in which `build` is defined."""
        return str(sys.modules[self.build.__module__].__package__)
