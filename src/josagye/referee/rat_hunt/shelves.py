"""What hunts store. Rewards are read off the hunts themselves, so no correction can leave one behind."""

from collections.abc import Iterator, Sequence
from itertools import islice

from josagye.games.rat_hunt.actions import Action
from josagye.games.rat_hunt.state import Hunt
from josagye.referee.desk import Desk
from josagye.referee.table import Game, game_shelf
from josagye.store.records import Shelf

HuntGame = Game[Hunt, Action]

HUNTS: Shelf[HuntGame] = game_shelf("hunt", HuntGame)
# By player: the hunts that they have ever opened or joined, oldest first. Only an index into HUNTS.
JOINED: Shelf[tuple[str, ...]] = Shelf("joined", tuple[str, ...], is_live=lambda _: False, revert="never")


def id_in(hunt: Hunt, ids: Sequence[str]) -> str:
    """Of one player's ids, the one that this hunt knows them by, else the present one."""
    known = (*(hunter.id for hunter in hunt.hunters), hunt.master.id, *(gone.id for gone in hunt.departed))
    return next((player_id for player_id in known if player_id in ids), ids[-1])


def note_joining(desk: Desk, player_id: str, game_id: str) -> None:
    present = desk.people.ids_of(player_id)[-1]
    earlier = (other for other in desk.records.get(JOINED, present) or () if other != game_id)
    desk.records.put(JOINED, present, (*earlier, game_id))


def hunts_of(desk: Desk, player_id: str) -> Iterator[tuple[HuntGame, str]]:
    """Newest first, each with the player's id in it."""
    ids = desk.people.ids_of(player_id)
    game_ids = [game_id for each in ids for game_id in desk.records.get(JOINED, each) or ()]
    games = (desk.records.need(HUNTS, game_id) for game_id in dict.fromkeys(reversed(game_ids)))
    return ((game, id_in(game.state, ids)) for game in games)


def hunts_that_count(desk: Desk, player_id: str) -> Iterator[tuple[HuntGame, str]]:
    """Without those that were called off, that they only mastered, or that they left in the lobby."""
    for game, me in hunts_of(desk, player_id):
        hunt = game.state
        took_part = hunt.hunter(me) or any(gone.id == me and gone.seat for gone in hunt.departed)
        if took_part and (hunt.result or not game.ended):
            yield game, me


def has_reward(desk: Desk, player_id: str) -> bool:
    last = islice(hunts_that_count(desk, player_id), 1)
    return any(game.state.result == "won" and game.state.hunter(me) for game, me in last)
