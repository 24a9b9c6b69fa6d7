"""What a feature adds to the console and to a rehearsal, its games' views aside."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Literal

from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.pages.display import Button, CharacterCard, Decision, Fact, Section, Text

# The places where the console explains itself or gives an example, in words that suit any community.
Hint = Literal[
    "paused", "command_example", "stand_in", "stand_in_example", "roster", "roster_example", "tallies"
]


@dataclass(frozen=True)
class ConsoleParts:
    """Its functions get a context that cannot write: a change is a button's or a form's command."""

    facts: Callable[[Context], Iterable[Fact]] = lambda context: ()  # at the top of the overview
    decisions: Callable[[Context], Iterable[Decision]] = lambda context: ()  # above all else there
    sections: Callable[[Context], Iterable[Section]] = lambda context: ()  # beside the running games
    character: Callable[[Context, Character], CharacterCard] = lambda context, who: CharacterCard()
    hints: Mapping[Hint, str] = field(default_factory=dict)  # in place of the console's own
    style: str = ""  # the CSS of its own templates


@dataclass(frozen=True)
class AutoMove:
    """A post that the auto-player could send."""

    situation: object  # hashable; an account tries once in each, so that a refused post is not sent for ever
    handle: str
    button: Button
    game: str = ""  # in whose thread it is posted


@dataclass(frozen=True)
class RehearsalParts:
    starts: Mapping[str, datetime] = field(default_factory=dict)  # by name; the first is the usual one
    welcome: Text = ""  # a paragraph for whoever has not yet made a step
    character: Callable[[Context, Character], CharacterCard] = lambda context, who: CharacterCard()
    # Buttons other than the moves of a running game. Pastimes are for an account that is in none.
    player_buttons: Callable[[Context, Character], Iterable[Button]] = lambda context, who: ()
    operator_buttons: Callable[[Context], Iterable[Button]] = lambda context: ()
    pastimes: Callable[[Context, Character | None], Iterable[Button]] = lambda context, who: ()
    awaited: Callable[[Context], Iterable[str]] = lambda context: ()  # player ids, outside any game
    # Advice on each thing that a character may do only for a while. The auto-player stops as one appears.
    windows: Callable[[Context, Character], Iterable[str]] = lambda context, who: ()
    # Answers to invitations, which the auto-player sends before it leaves a move to you.
    acceptances: Callable[[Context], Iterable[AutoMove]] = lambda context: ()
    # What else the others do outside any game, given your handle.
    auto_moves: Callable[[Context, str, Random], Iterable[AutoMove]] = lambda context, you, random: ()
    # Names the day that is under way. The auto-player stops when that changes.
    unfinished_day: Callable[[Context], str | None] = lambda context: None
