"""Writing is not silence: a long move comes in several posts, and the command stands in the last."""

from typing import Any

from josagye.referee.game_runner import GameRunner, runners_of
from josagye.referee.request import Request


def awaiting_author(request: Request) -> list[GameRunner[Any, Any]]:
    """The games that this post shows its author to be at, if it stands in their thread."""
    runners = runners_of(request) if request.in_the_open and request.post.parent else []
    return [
        runner
        for runner in runners
        if request.player_ids.intersection(runner.game_type.waiting_for(runner.state))
    ]


def restart_count(request: Request) -> None:
    """Any post of an awaited player in the thread puts off the reminder. It never shortens an extension."""
    for runner in awaiting_author(request):
        if runner.id == request.thread and (due := runner.timing.due):
            put_off = runner.game_type.nudge_at(request.context, runner.game, request.post.at, 1)
            runner.set_timing(due=max(due, put_off), nudges=0)
