"""Playing a rehearsal by its buttons."""

import random

from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.rehearsal.buttons import buttons_for


def awaited(recording, handle):
    with recording.context() as context:
        return [move for move in buttons_for(context, handle) if move.awaited]


def refusals(recording):
    with recording.context() as context:
        return [row.text for row in context.tx.outbox.latest(1000) if row.refused]


def play_as(recording, you, until):
    """Presses awaited buttons at random and leaves the rest to the auto-player. Returns where it stopped."""
    chooser, stops = random.Random(recording.setup.seed), []
    while until not in stops:
        assert len(stops) < 100 and Stop.NOTHING_LEFT not in stops
        stops.append(AutoPlayer(recording, you).play_on())
        if stops[-1] is Stop.YOUR_MOVE:
            move = chooser.choice(
                [move for move in awaited(recording, you) if move.label not in ("도주", "공격포기")]
            )
            recording.post(you, move.text, move.direct)
    return stops
