"""Writing is not silence: a long move comes in several posts, and the command stands in the last."""

from typing import Any

from josagye.referee.play import Play, plays_of
from josagye.referee.request import Request


def awaiting_author(request: Request) -> list[Play[Any, Any]]:
    """The games that this post shows its author to be at, if it stands in their thread."""
    plays = plays_of(request) if request.in_the_open and request.post.parent else []
    return [play for play in plays if request.player_ids.intersection(play.table.waiting_for(play.state))]


def restart_count(request: Request) -> None:
    """Any post of an awaited player in the thread puts off the reminder. It never shortens an extension."""
    for play in awaiting_author(request):
        if play.id == request.thread and (due := play.pace.due):
            play.set_pace(due=max(due, play.table.nudge_at(play, request.post.at, 1)), nudges=0)
