"""What hunts store. Rewards are read off the hunts themselves, so no correction can leave one behind."""

from collections.abc import Iterator, Sequence
from itertools import islice

from josagye.features.rat_hunt.rules.actions import Action
from josagye.features.rat_hunt.rules.state import Hunt
from josagye.referee.context import Context
from josagye.referee.game_type import Game, game_record_type
from josagye.store.records import RecordType

HuntGame = Game[Hunt, Action]

HUNTS: RecordType[HuntGame] = game_record_type("hunt", HuntGame)
# By player: the hunts that they have ever opened or joined, oldest first. Only an index into HUNTS.
JOINED: RecordType[tuple[str, ...]] = RecordType(
    "joined", tuple[str, ...], is_live=lambda _: False, revert="never"
)


def id_in(hunt: Hunt, ids: Sequence[str]) -> str:
    """Of one player's ids, the one that this hunt knows them by, else the present one."""
    known = (*(hunter.id for hunter in hunt.hunters), hunt.master.id, *(gone.id for gone in hunt.departed))
    return next((player_id for player_id in known if player_id in ids), ids[-1])


def note_joining(context: Context, player_id: str, game_id: str) -> None:
    present = context.people.ids_of(player_id)[-1]
    earlier = (other for other in context.records.get(JOINED, present) or () if other != game_id)
    context.records.put(JOINED, present, (*earlier, game_id))


def hunts_of(context: Context, player_id: str) -> Iterator[tuple[HuntGame, str]]:
    """Newest first, each with the player's id in it."""
    ids = context.people.ids_of(player_id)
    game_ids = [game_id for each in ids for game_id in context.records.get(JOINED, each) or ()]
    games = (context.records.need(HUNTS, game_id) for game_id in dict.fromkeys(reversed(game_ids)))
    return ((game, id_in(game.state, ids)) for game in games)


def hunts_that_count(context: Context, player_id: str) -> Iterator[tuple[HuntGame, str]]:
    """Without those that were called off, that they only mastered, or that they left in the lobby."""
    for game, me in hunts_of(context, player_id):
        hunt = game.state
        took_part = hunt.hunter(me) or any(gone.id == me and gone.seat for gone in hunt.departed)
        if took_part and (hunt.result or not game.ended):
            yield game, me


def has_reward(context: Context, player_id: str) -> bool:
    last = islice(hunts_that_count(context, player_id), 1)
    return any(game.state.result == "won" and game.state.hunter(me) for game, me in last)
