"""What a feature can add to the rulebook, the logs, the exports and the command line. All is optional."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from importlib.resources.abc import Traversable
from typing import Any

from josagye.chat.voice import Voice
from josagye.referee.context import Context
from josagye.settings import Settings
from josagye.workbook.model import Workbook

Value = str | int | date | None
Row = Sequence[Value]
Draw = Callable[[Mapping[str, Any]], bytes]  # from the description that a post stores, to a PNG


@dataclass(frozen=True)
class RulebookSources:
    """What the rulebook is written from. It needs no database, so it can be read before a season starts."""

    settings: Settings
    voice: Voice
    workbook: Workbook | None


@dataclass(frozen=True)
class RulebookSection:
    """Markdown in Jinja, which sees every setting, `house` (the mark of a house rule) and its own values."""

    template: Traversable
    values: Callable[[RulebookSources], Mapping[str, Any]] = lambda sources: {}
    example_post: str | None = None  # the first that a section offers shows how a command is written


@dataclass(frozen=True)
class Tally:
    """A table for operators: one CSV file, or one sheet of the xlsx."""

    title: str
    header: Sequence[str]
    rows: Callable[[Context], Iterable[Row]]

    def table(self, context: Context) -> list[Row]:
        return [self.header, *self.rows(context)]


@dataclass(frozen=True)
class Reports:
    rulebook: RulebookSection | None = None
    tallies: Mapping[str, Tally] = field(default_factory=dict)  # by the name of the CSV file
    game_titles: Mapping[str, str] = field(default_factory=dict)  # what logs call its games, by record kind
    units: Sequence[str] = ()  # words that show the number before them to be no die, as in "3턴"
    # The lines that open a day in the operators' full log.
    day_secrets: Callable[[Context, date], Iterable[str]] = lambda context, day: ()


@dataclass(frozen=True)
class OddsCommand:
    run: Callable[..., None]  # a Typer command, named like the function
    example: str  # as typed after `josagye odds`


@dataclass(frozen=True)
class Demo:
    name: str
    about: str  # a few words for `josagye demo --help`
    folder: Traversable  # holds the script, NAME.txt, with its settings.toml and roster.csv
    template: str | None = None  # a workbook to play with, in place of roster.csv
