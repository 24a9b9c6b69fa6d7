"""Brackets that the reader cannot know, and that a feature takes for a command."""

from collections.abc import Iterable

from josagye.chat.commands import MAX_COMMANDS, Command, Meant
from josagye.referee.feature import BracketReader
from josagye.referee.registry import registry_of
from josagye.referee.request import Request


def unread_brackets_meant(request: Request) -> dict[Command, Meant]:
    brackets = list(dict.fromkeys(request.reading.unread))[:MAX_COMMANDS]
    return {bracket: meant for bracket in brackets if (meant := meant_by(request, bracket))}


def meant_by(request: Request, bracket: Command) -> Meant | None:
    """A command comes before a mere name. Among either, the feature that is listed later wins."""
    features = registry_of(request.context).features[::-1]

    def first_of(readers: Iterable[BracketReader]) -> Command | None:
        return next(filter(None, (read(request, bracket) for read in readers)), None)

    if command := first_of(read for feature in features for read in feature.unlisted_commands):
        return Meant(command)
    if command := first_of(read for feature in features for read in feature.shorthands):
        return Meant(command, once=True)
    return None
