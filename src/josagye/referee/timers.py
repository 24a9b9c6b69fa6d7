"""The clocks of running games: windows, reminders and outages."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from josagye.events import public
from josagye.messages import Receipt
from josagye.referee.context import Context, Deadline
from josagye.referee.faults import contained
from josagye.referee.game_runner import TIMINGS, all_running, find_runner
from josagye.referee.ids import Cue

NUDGES = 2


def on_posted(context: Context, cue: Cue, receipt: Receipt) -> None:
    """Every timer starts from when its post went up, not from when it was queued."""
    game_id, number = cue.parts
    if not context.registry.has_game(game_id):
        return  # it gets a fresh cue when it is switched on
    runner = find_runner(context, game_id)
    timing = runner.timing
    if timing.cue != int(number):
        return
    window = runner.game_type.window(runner.state)
    if timing.up_at is None:
        runner.set_timing(up_at=receipt.at, cue_post=receipt.id)
    if timing.due is None and window:
        runner.set_timing(due=receipt.at + timedelta(seconds=window[0]))
    elif timing.due is None:
        runner.set_timing(due=runner.game_type.nudge_at(context, runner.game, receipt.at, 1))


def deadlines(context: Context) -> Iterator[Deadline]:
    faults: list[Exception] = []
    for game_id in filter(context.registry.has_game, context.records.live(TIMINGS)):
        yield from contained(partial(_deadline_of, context, game_id), faults)
    if faults:  # only now, so that one game's fault stops no other's clock
        raise faults[0]


def _deadline_of(context: Context, game_id: str) -> Iterator[Deadline]:
    runner = find_runner(context, game_id)
    if (due := runner.timing.due) is None:
        return
    if runner.game_type.window(runner.state):
        yield Deadline(due, "window", partial(_close_window, game_id), game_id, hard=True)
    elif runner.timing.nudges < NUDGES:
        yield Deadline(due, "silence", partial(_nudge, game_id), game_id)


def make_up_for_outage(context: Context, since: datetime) -> None:
    """Time that the bot was away does not run against a player, and a window that it cut short reopens."""
    if context.pause.since:
        return  # resuming will do it
    for runner in all_running(context):
        due = runner.timing.due
        if due is None or due <= since:
            continue
        if runner.game_type.window(runner.state):
            runner.publish([public("game.window_reopened")], new_cue=True)
        else:
            runner.set_timing(due=due + (context.now - since))


def _close_window(game_id: str, context: Context) -> None:
    runner = find_runner(context, game_id)
    window = runner.game_type.window(runner.state)
    assert window
    runner.act(window[1])


def _nudge(game_id: str, context: Context) -> None:
    runner = find_runner(context, game_id)
    nudge = runner.timing.nudges + 1
    runner.set_timing(
        nudges=nudge, due=runner.game_type.nudge_at(context, runner.game, context.now, nudge + 1)
    )
    runner.game_type.on_silence(context, runner.game, nudge)
