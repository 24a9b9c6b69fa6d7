"""Games that are switched off in mid-play. They stand still, and go on from there once switched on."""

from collections.abc import Iterator
from functools import partial

from josagye.events import public, to_operators
from josagye.referee.context import AT_ONCE, Context, Deadline
from josagye.referee.game_runner import TIMINGS, find_runner
from josagye.referee.registry import UNHEARD_CUES
from josagye.store.records import RecordType

SUSPENDED: RecordType[bool] = RecordType("suspended", bool, revert="never")  # by a game's id


def suspended_games(context: Context) -> list[str]:
    """The ids of the running games whose kind is not in force."""
    return [game_id for game_id in context.records.live(TIMINGS) if not context.registry.has_game(game_id)]


def deadlines(context: Context) -> Iterator[Deadline]:
    noted = context.records.live(SUSPENDED)
    if news := [game_id for game_id in suspended_games(context) if game_id not in noted]:
        yield Deadline(AT_ONCE, "switch", partial(_suspend, news), despite_pause=True)
    for game_id in filter(context.registry.has_game, noted):
        yield Deadline(AT_ONCE, "switch", partial(_resume, game_id), game_id)
    for cue in filter(context.registry.has_cue, context.records.live(UNHEARD_CUES)):
        yield Deadline(AT_ONCE, "switch", partial(_hear, cue), despite_pause=True)


def _suspend(game_ids: list[str], context: Context) -> None:
    for game_id in game_ids:
        context.records.put(SUSPENDED, game_id, True)
    context.mail.deliver([to_operators("switched_off.running", games=game_ids)])


def _resume(game_id: str, context: Context) -> None:
    """A fresh cue, so that the time that the game was off runs against nobody."""
    context.records.put(SUSPENDED, game_id, None)
    runner = find_runner(context, game_id)
    if not runner.game.ended:
        runner.publish([public("game.resumed")], new_cue=True)


def _hear(cue: str, context: Context) -> None:
    receipt = context.records.need(UNHEARD_CUES, cue)
    context.records.put(UNHEARD_CUES, cue, None)
    context.registry.posted(context, cue, receipt)
