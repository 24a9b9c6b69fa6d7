"""The clocks of running games: windows, reminders and outages."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from josagye.games.core import public
from josagye.messages import Receipt
from josagye.referee.desk import Deadline, Desk
from josagye.referee.faults import contained
from josagye.referee.play import PACES, all_running, find_play

NUDGES = 2


def on_posted(desk: Desk, cue: str, receipt: Receipt) -> None:
    """Every timer starts from when its post went up, not from when it was queued."""
    game_id, _, number = cue.partition("#")
    play = find_play(desk, game_id)
    pace = play.pace
    if pace.cue != int(number):
        return
    window = play.table.window(play.state)
    if pace.up_at is None:
        play.set_pace(up_at=receipt.at, cue_post=receipt.id)
    if pace.due is None and window:
        play.set_pace(due=receipt.at + timedelta(seconds=window[0]))
    elif pace.due is None:
        play.set_pace(due=play.table.nudge_at(play, receipt.at, 1))


def deadlines(desk: Desk) -> Iterator[Deadline]:
    faults: list[Exception] = []
    for game_id in desk.records.live(PACES):
        yield from contained(partial(_deadline_of, desk, game_id), faults)
    if faults:  # only now, so that one game's fault stops no other's clock
        raise faults[0]


def _deadline_of(desk: Desk, game_id: str) -> Iterator[Deadline]:
    play = find_play(desk, game_id)
    if (due := play.pace.due) is None:
        return
    if play.table.window(play.state):
        yield Deadline(due, "window", partial(_close_window, game_id), game_id, hard=True)
    elif play.pace.nudges < NUDGES:
        yield Deadline(due, "silence", partial(_nudge, game_id), game_id)


def make_up_for_outage(desk: Desk, since: datetime) -> None:
    """Time that the bot was away does not run against a player, and a window that it cut short reopens."""
    if desk.pause.since:
        return  # resuming will do it
    for play in all_running(desk):
        due = play.pace.due
        if due is None or due <= since:
            continue
        if play.table.window(play.state):
            play.publish([public("game.window_reopened")], new_cue=True)
        else:
            play.set_pace(due=due + (desk.now - since))


def _close_window(game_id: str, desk: Desk) -> None:
    play = find_play(desk, game_id)
    window = play.table.window(play.state)
    assert window
    play.act(window[1])


def _nudge(game_id: str, desk: Desk) -> None:
    play = find_play(desk, game_id)
    nudge = play.pace.nudges + 1
    play.set_pace(nudges=nudge, due=play.table.nudge_at(play, desk.now, nudge + 1))
    play.table.on_silence(play, nudge)
