"""Starting another season: the people stay, and whatever staff choose goes back to its start."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime

from josagye.chat.commands import Command
from josagye.events import Refusal
from josagye.messages import Incoming
from josagye.referee.context import Context
from josagye.referee.game_runner import all_running
from josagye.referee.request import CommandSpec, Request
from josagye.referee.terminal import local_post

NEW_SEASON = "새시즌"


@dataclass(frozen=True)
class SeasonPart:
    """Something that staff may reset, listed in `Feature.hooks`. Several features may share a key."""

    key: str  # its name in Korean is the phrase `season_part.<key>`
    reset: Callable[[Context], None]


@dataclass(frozen=True)
class OnNewSeason:
    """Runs first, whatever was chosen. Raises Refusal while the old season is still being played."""

    run: Callable[[Context], None]


def season_parts(context: Context) -> dict[str, str]:
    """What can be reset in this community: Korean names by key."""
    parts = context.registry.hooks(SeasonPart)
    return {part.key: context.voice.word("season_part", part.key) for part in parts}


def new_season_post(keys: Collection[str], at: datetime) -> Incoming:
    return local_post(f"[{NEW_SEASON}]", json.dumps(list(keys)), at)


def _start(request: Request, command: Command) -> None:
    context = request.context
    if not request.post.attachment:  # only the terminal backs up first
        raise Refusal("new_season.needs_terminal")
    if games := [runner.id for runner in all_running(context)]:
        raise Refusal("new_season.games_running", games=games)
    chosen = json.loads(request.post.attachment)
    for hook in context.registry.hooks(OnNewSeason):
        hook.run(context)
    for part in context.registry.hooks(SeasonPart):
        if part.key in chosen:
            part.reset(context)
    names = season_parts(context)
    request.noteworthy = True
    request.say(
        "new_season.begun",
        reset=[name for key, name in names.items() if key in chosen],
        kept=[name for key, name in names.items() if key not in chosen],
    )


SPECS = (CommandSpec(NEW_SEASON, _start, who="operator", secret=True),)
