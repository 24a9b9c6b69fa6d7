"""Which game a command is for, and what a post waits for.

A verb that several games share:

| where it is written     | some game's verb only ([공격])    | also a character's own ([상태], [스킬]) |
|-------------------------|-----------------------------------|-----------------------------------------|
| in a game's thread      | that game's                       | that game's, if the author plays in it  |
| elsewhere in the open   | the game that awaits the author   | the character's                         |
| by DM, from a character | the game that awaits the author   | the character's                         |
| by DM, from a guest     | the game that awaits the author   | the game that awaits the author         |

Of two games that await the author, it is the one in which the verb is among their choices.
Before all that, a command with `claims` takes the uses that it claims, and leaves the rest to the others.
And before those come the words that a feature's `specs_in_play` gives for this very post.

A post waits for the bot's unsent posts, and for earlier waiting posts, in these of its author's games:

| the post holds                | it waits on                         | and on every feed being read |
|-------------------------------|-------------------------------------|------------------------------|
| only free commands ([도움말]) | nothing                             | no                           |
| a game's verb                 | the thread's game, else that kind's | if it waits_for "strict"     |
| dice                          | the games that could take them      | if they decide something     |
| a secret skill                | the main games                      | yes                          |
| a command of the day ([배치]) | the day's deadlines                 | yes                          |
| a main game's and a side's    | the main game's part alone          | as above                     |
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any

from josagye.chat.commands import DICE, Command
from josagye.referee.context import COMMON_SCOPE
from josagye.referee.game_runner import GameRunner, runners_of
from josagye.referee.ids import GameId
from josagye.referee.registry import registry_of
from josagye.referee.request import CommandSpec, Request
from josagye.referee.silence import awaiting_author
from josagye.store.outbox import Priority

Runners = Sequence[GameRunner[Any, Any]]


class Outcome(Enum):
    HANDLED = auto()
    WAITS = auto()
    NEEDS_ANCESTORS = auto()


@dataclass
class Holds:
    """What makes a post wait, during one pass over the inbox."""

    read_to: Mapping[str, datetime] = field(default_factory=dict)  # for each enabled feed
    scopes: set[str] = field(default_factory=set)  # in which something earlier is still waiting
    waiting: dict[str, set[str]] = field(default_factory=dict)  # by post id, the scopes in which it waits


def choose_spec(request: Request, command: Command) -> CommandSpec:
    if command.verb in request.game_specs:
        return request.game_specs[command.verb]
    specs = registry_of(request.context).by_verb[command.verb]
    specs = [spec for spec in specs if (spec.who == "operator") == speaks_as_operator(request)] or specs
    if len(specs) > 1:
        claiming = [spec for spec in specs if spec.claims and spec.claims(request, command)]
        specs = claiming[:1] or [spec for spec in specs if not spec.claims] or specs[:1]
    if len(specs) == 1:
        return specs[0]
    mine = runners_of(request)
    mine.sort(key=lambda runner: (not _offers(runner, request, command.verb), not _awaits(runner, request)))
    games = [runner.id for runner in mine]
    characters_own = next((spec for spec in specs if not spec.game), None)
    if characters_own is None:
        games.insert(0, request.thread or "")
    elif request.in_the_open:
        games = [game for game in games if game == request.thread]
    elif request.character:
        games = []
    fitting = (spec for game in games for spec in specs if spec.game == GameId(game).kind)
    return next(fitting, characters_own or specs[0])


def reason_to_wait(request: Request, feed: str, holds: Holds) -> Outcome | None:
    """None if the post can be judged now. Otherwise it is entered in `holds`, so that none overtakes it."""
    specs = [spec for c in request.reading.commands if (spec := choose_spec(request, c)).waits_for != "free"]
    if request.from_terminal:
        return None
    if not specs:  # it waits for nothing, but may be a move in the writing
        maybe_writing = _thread_is_unknown(request) and awaiting_author(request)
        return Outcome.NEEDS_ANCESTORS if maybe_writing else None
    mine = runners_of(request) if any(spec.waits_for != "day" for spec in specs) else []
    unplaced = _thread_is_unknown(request) and (mine or any(s.game and s.waits_for == "game" for s in specs))
    if unplaced and len(mine) > 1:  # only its thread can say which of them it is for
        holds.scopes |= {runner.id for runner in mine}
        return Outcome.NEEDS_ANCESTORS
    runners = games_concerned(request, specs, mine)
    scopes = {runner.id for runner in runners}
    waits = any(map(_has_posts_on_their_way, runners))
    if _follows_every_feed(specs, runners):
        scopes = scopes or {COMMON_SCOPE}
        waits = waits or COMMON_SCOPE in holds.scopes or _other_feed_lags(request, feed, holds)
    if waits or scopes & holds.scopes:
        holds.scopes |= scopes
        holds.waiting[request.post.id] = scopes
        return Outcome.WAITS
    if unplaced:
        holds.scopes |= scopes
        return Outcome.NEEDS_ANCESTORS
    return None


def games_concerned(request: Request, specs: Sequence[CommandSpec], mine: Runners) -> Runners:
    """Of the author's games, those that these commands could move. A side game never holds up a main one."""
    runners = [runner for runner in mine if any(_could_move(request, spec, runner) for spec in specs)]
    if any(runner.id == request.thread for runner in runners):
        runners = [
            p
            for p in runners
            if p.id == request.thread or GameId(p.id).kind != GameId(request.thread or "").kind
        ]
    main_games = [runner for runner in runners if is_main_game(runner)]
    return main_games if main_games or any(map(_is_for_the_day, specs)) else runners


def speaks_as_operator(request: Request) -> bool:
    return request.by_operator and not (request.in_the_open or request.proxy)


def is_main_game(runner: GameRunner[Any, Any]) -> bool:
    return runner.game_type.priority(runner.state) == Priority.MAIN_GAME


def _could_move(request: Request, spec: CommandSpec, runner: GameRunner[Any, Any]) -> bool:
    if spec.game:
        return spec.game == GameId(runner.id).kind
    if spec.verb == DICE:
        in_other_game = request.thread and GameId(request.thread).kind != GameId(runner.id).kind
        return runner.game_type.takes_dice and not in_other_game
    return spec.waits_for != "day"


def _is_for_the_day(spec: CommandSpec) -> bool:
    return not spec.game and spec.waits_for in ("day", "strict")


def _awaits(runner: GameRunner[Any, Any], request: Request) -> bool:
    return not request.player_ids.isdisjoint(runner.game_type.waiting_for(runner.state))


def _offers(runner: GameRunner[Any, Any], request: Request, verb: str) -> bool:
    awaited = request.player_ids.intersection(runner.game_type.waiting_for(runner.state))
    choices = (choice for player in awaited for choice in runner.game_type.choices(runner.state, player))
    return any(choice.partition("/")[0] == verb for choice in choices)


def _has_posts_on_their_way(runner: GameRunner[Any, Any]) -> bool:
    """A move is weighed against the post that opened it, so that post must be up first."""
    return runner.timing.up_at is None or runner.context.tx.outbox.is_busy(runner.id)


def _follows_every_feed(specs: Sequence[CommandSpec], runners: Runners) -> bool:
    return any(spec.waits_for != "game" for spec in specs) or any(
        p.game_type.dice_decide(p.state) for p in runners
    )


def _other_feed_lags(request: Request, feed: str, holds: Holds) -> bool:
    return any(read_to < request.post.at for other, read_to in holds.read_to.items() if other != feed)


def _thread_is_unknown(request: Request) -> bool:
    post = request.post
    return bool(post.parent) and post.ancestors is None and request.thread is None and request.in_the_open
