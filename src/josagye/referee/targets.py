"""Which game an operator means by a name, a handle or a game's id, and saying which it was."""

from typing import Any

from josagye.events import Event, Refusal, to_operators
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner
from josagye.referee.ids import GameId
from josagye.text import bare, parse_handle

AnyRunner = GameRunner[Any, Any]


def runner_by_id(context: Context, text: str) -> AnyRunner | None:
    """None unless the text has the form of an id, such as `duel-3`."""
    game_id = bare(text)
    kind = GameId(game_id).kind
    if not (GameId(game_id).is_well_formed and kind in context.registry.game_types):
        return None
    if context.records.get(context.registry.game_types[kind].record_type, game_id):
        return GameRunner(context, context.registry.game_types[kind], game_id)
    if context.people.find(text):
        return None
    raise Refusal("target.no_such_game", game=game_id[:40])


def runner_by_handle(context: Context, text: str) -> AnyRunner | None:
    """A character's handle, unlike their name, means first a running game that is open to guests."""
    who = context.people.find(text)
    if who is None or parse_handle(text) != who.handle or bare(text) == bare(who.name):
        return None
    found = (
        game_type.latest(context, text)
        for game_type in context.registry.game_types.values()
        if game_type.open_to_guests
    )
    runners = (runner_by_id(context, latest[0]) for latest in found if latest)
    return next(
        (runner for runner in runners if runner and not runner.game.ended and is_in(runner, who.id)), None
    )


def is_in(runner: AnyRunner, player_id: str) -> bool:
    return not set(runner.context.people.ids_of(player_id)).isdisjoint(runner.game_type.members(runner.state))


def latest_games(context: Context, name: str) -> list[tuple[AnyRunner, str]]:
    """Of each kind, the latest game of whoever is named, and their player id in it. Raises Refusal."""
    found = [
        (GameRunner(context, game_type, latest[0]), latest[1])
        for game_type in context.registry.game_types.values()
        if (latest := game_type.latest(context, name))
    ]
    if not found:
        raise Refusal("game.none", name=context.people.named(name).name)
    return found


def player_called(context: Context, name: str) -> str:
    """The player id of a character, or of a guest. Raises Refusal."""
    who = context.people.find(name)
    return who.id if who else latest_games(context, name)[0][1]


def latest_runner(context: Context, name: str) -> AnyRunner:
    """A running game first, a main game before a side game; otherwise the one that moved last."""
    if runner := runner_by_id(context, name) or runner_by_handle(context, name):
        return runner
    found = latest_games(context, name)
    under_way = (runner for runner, player in found if not runner.game.ended and is_in(runner, player))
    if runner := next(under_way, None):
        return runner
    # A game that goes on without them is not theirs to have cancelled.
    ended = [runner for runner, _ in found if runner.game.ended]
    if not ended:
        raise Refusal("game.none", name=name[:40])
    return max(ended, key=lambda runner: runner.timing.up_at or context.now)


def title(runner: AnyRunner) -> Event:
    """Names the game that a correction touched."""
    people, game_type = runner.context.people, runner.game_type
    return to_operators(
        "target.game",
        game=runner.id,
        date=runner.game.day,
        kind=game_type.kind_name(runner.context, runner.state),
        names=[people.name_of(player) for player in game_type.members(runner.state)],
    )
