"""Which game an operator means by a name, a handle or a game's id, and saying which it was."""

from typing import Any

from josagye.games.core import Event, Refusal, to_operators
from josagye.referee.desk import Desk
from josagye.referee.play import Play
from josagye.text import bare, parse_handle

AnyPlay = Play[Any, Any]


def play_by_id(desk: Desk, text: str) -> AnyPlay | None:
    """None unless the text has the form of an id, such as `duel-3`."""
    game_id = bare(text)
    kind, _, number = game_id.rpartition("-")
    if not (kind in desk.book.tables and number.isdecimal()):
        return None
    if desk.records.get(desk.book.tables[kind].shelf, game_id):
        return Play(desk, desk.book.tables[kind], game_id)
    if desk.people.find(text):
        return None
    raise Refusal("target.no_such_game", game=game_id[:40])


def play_by_handle(desk: Desk, text: str) -> AnyPlay | None:
    """A character's handle, unlike their name, means first a running game that is open to guests."""
    who = desk.people.find(text)
    if who is None or parse_handle(text) != who.handle or bare(text) == bare(who.name):
        return None
    found = (table.latest(desk, text) for table in desk.book.tables.values() if table.open_to_guests)
    plays = (play_by_id(desk, latest[0]) for latest in found if latest)
    return next((play for play in plays if play and not play.game.ended and is_in(play, who.id)), None)


def is_in(play: AnyPlay, player_id: str) -> bool:
    return not set(play.desk.people.ids_of(player_id)).isdisjoint(play.table.members(play.state))


def latest_games(desk: Desk, name: str) -> list[tuple[AnyPlay, str]]:
    """Of each kind, the latest game of whoever is named, and their player id in it. Raises Refusal."""
    found = [
        (Play(desk, table, latest[0]), latest[1])
        for table in desk.book.tables.values()
        if (latest := table.latest(desk, name))
    ]
    if not found:
        raise Refusal("game.none", name=desk.people.named(name).name)
    return found


def player_called(desk: Desk, name: str) -> str:
    """The player id of a character, or of a guest. Raises Refusal."""
    who = desk.people.find(name)
    return who.id if who else latest_games(desk, name)[0][1]


def latest_play(desk: Desk, name: str) -> AnyPlay:
    """A running game first, the season's before a pastime; otherwise the one that moved last."""
    if play := play_by_id(desk, name) or play_by_handle(desk, name):
        return play
    found = latest_games(desk, name)
    under_way = (play for play, player in found if not play.game.ended and is_in(play, player))
    if play := next(under_way, None):
        return play
    # A game that goes on without them is not theirs to have cancelled.
    ended = [play for play, _ in found if play.game.ended]
    if not ended:
        raise Refusal("game.none", name=name[:40])
    return max(ended, key=lambda play: play.pace.up_at or desk.now)


def title(play: AnyPlay) -> Event:
    """Names the game that a correction touched."""
    people, table = play.desk.people, play.table
    return to_operators(
        "target.game",
        game=play.id,
        date=play.game.day,
        kind=table.kind_name(play.desk, play.state),
        names=[people.name_of(player) for player in table.members(play.state)],
    )
