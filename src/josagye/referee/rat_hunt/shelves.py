"""What hunts store. Rewards are read off the hunts themselves, so no correction can leave one behind."""

from collections.abc import Iterator

from josagye.games.rat_hunt.actions import Action
from josagye.games.rat_hunt.state import Hunt
from josagye.referee.desk import Desk
from josagye.referee.table import Game, game_shelf
from josagye.store.records import Shelf

HuntGame = Game[Hunt, Action]

HUNTS: Shelf[HuntGame] = game_shelf("hunt", HuntGame)
# By player: the hunts that they have ever opened or joined, oldest first. Only an index into HUNTS.
JOINED: Shelf[tuple[str, ...]] = Shelf("joined", tuple[str, ...], is_live=lambda _: False, revert="never")


def note_joining(desk: Desk, player_id: str, game_id: str) -> None:
    earlier = (other for other in desk.records.get(JOINED, player_id) or () if other != game_id)
    desk.records.put(JOINED, player_id, (*earlier, game_id))


def hunts_of(desk: Desk, player_id: str) -> Iterator[HuntGame]:
    """Newest first."""
    game_ids = desk.records.get(JOINED, player_id) or ()
    return (desk.records.need(HUNTS, game_id) for game_id in reversed(game_ids))


def hunts_that_count(desk: Desk, player_id: str) -> Iterator[HuntGame]:
    """Without those that were called off, that they only mastered, or that they left in the lobby."""
    for game in hunts_of(desk, player_id):
        hunt = game.state
        took_part = hunt.hunter(player_id) or any(
            gone.id == player_id and gone.seat for gone in hunt.departed
        )
        if took_part and (hunt.result or not game.ended):
            yield game


def has_reward(desk: Desk, player_id: str) -> bool:
    last = next(hunts_that_count(desk, player_id), None)
    return bool(last and last.state.result == "won" and last.state.hunter(player_id))
