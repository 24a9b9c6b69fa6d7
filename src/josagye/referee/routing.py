"""Which game a command is for, and what a post waits for.

A verb that several games share:

| where it is written     | some game's verb only ([공격])    | also a character's own ([상태], [스킬]) |
|-------------------------|-----------------------------------|-----------------------------------------|
| in a game's thread      | that game's                       | that game's, if the author plays in it  |
| elsewhere in the open   | the game that awaits the author   | the character's                         |
| by DM, from a character | the game that awaits the author   | the character's                         |
| by DM, from a guest     | the game that awaits the author   | the game that awaits the author         |

Of two games that await the author, it is the one in which the verb is among their choices.

A post waits for the bot's unsent posts, and for earlier waiting posts, in these of its author's games:

| the post holds                | it waits on                         | and on every feed being read |
|-------------------------------|-------------------------------------|------------------------------|
| only free commands ([도움말]) | nothing                             | no                           |
| a game's verb                 | the thread's game, else that kind's | if its order is "strict"     |
| dice                          | the games that could take them      | if they decide something     |
| a secret skill                | the season's games                  | yes                          |
| a command of the day ([배치]) | the day's deadlines                 | yes                          |
| the season's and a pastime's  | the season's part alone             | as above                     |
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any

from josagye.chat.commands import DICE, Command
from josagye.referee.desk import SEASON
from josagye.referee.play import Play, plays_of
from josagye.referee.request import Request, Spec
from josagye.referee.silence import awaiting_author
from josagye.store.outbox import Priority

Plays = Sequence[Play[Any, Any]]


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


def choose_spec(request: Request, command: Command) -> Spec:
    specs = request.desk.book.by_verb[command.verb]
    specs = [spec for spec in specs if (spec.who == "operator") == speaks_as_operator(request)] or specs
    if len(specs) == 1:
        return specs[0]
    mine = plays_of(request)
    mine.sort(key=lambda play: (not _offers(play, request, command.verb), not _awaits(play, request)))
    games = [play.id for play in mine]
    characters_own = next((spec for spec in specs if not spec.game), None)
    if characters_own is None:
        games.insert(0, request.thread or "")
    elif request.in_the_open:
        games = [game for game in games if game == request.thread]
    elif request.character:
        games = []
    fitting = (spec for game in games for spec in specs if spec.game == _kind(game))
    return next(fitting, characters_own or specs[0])


def reason_to_wait(request: Request, feed: str, holds: Holds) -> Outcome | None:
    """None if the post can be judged now. Otherwise it is entered in `holds`, so that none overtakes it."""
    specs = [spec for c in request.reading.commands if (spec := choose_spec(request, c)).order != "free"]
    if request.from_terminal:
        return None
    if not specs:  # it waits for nothing, but may be a move in the writing
        maybe_writing = _thread_is_unknown(request) and awaiting_author(request)
        return Outcome.NEEDS_ANCESTORS if maybe_writing else None
    mine = plays_of(request) if any(spec.order != "season" for spec in specs) else []
    unplaced = _thread_is_unknown(request) and (mine or any(s.game and s.order == "game" for s in specs))
    if unplaced and len(mine) > 1:  # only its thread can say which of them it is for
        holds.scopes |= {play.id for play in mine}
        return Outcome.NEEDS_ANCESTORS
    plays = games_concerned(request, specs, mine)
    scopes = {play.id for play in plays}
    waits = any(map(_has_posts_on_their_way, plays))
    if _follows_every_feed(specs, plays):
        scopes = scopes or {SEASON}
        waits = waits or SEASON in holds.scopes or _other_feed_lags(request, feed, holds)
    if waits or scopes & holds.scopes:
        holds.scopes |= scopes
        holds.waiting[request.post.id] = scopes
        return Outcome.WAITS
    if unplaced:
        holds.scopes |= scopes
        return Outcome.NEEDS_ANCESTORS
    return None


def games_concerned(request: Request, specs: Sequence[Spec], mine: Plays) -> Plays:
    """Of the author's games, those that these commands could move. A pastime never holds up the season."""
    plays = [play for play in mine if any(_could_move(request, spec, play) for spec in specs)]
    if any(play.id == request.thread for play in plays):
        plays = [p for p in plays if p.id == request.thread or _kind(p.id) != _kind(request.thread or "")]
    of_season = [play for play in plays if is_of_the_season(play)]
    return of_season if of_season or any(map(_is_for_the_season, specs)) else plays


def speaks_as_operator(request: Request) -> bool:
    return request.by_operator and not (request.in_the_open or request.proxy)


def is_of_the_season(play: Play[Any, Any]) -> bool:
    return play.table.priority(play.state) == Priority.SEASON


def _could_move(request: Request, spec: Spec, play: Play[Any, Any]) -> bool:
    if spec.game:
        return spec.game == _kind(play.id)
    if spec.verb == DICE:
        in_other_game = request.thread and _kind(request.thread) != _kind(play.id)
        return play.table.takes_dice and not in_other_game
    return spec.order != "season"


def _is_for_the_season(spec: Spec) -> bool:
    return not spec.game and spec.order in ("season", "strict")


def _awaits(play: Play[Any, Any], request: Request) -> bool:
    return not request.player_ids.isdisjoint(play.table.waiting_for(play.state))


def _offers(play: Play[Any, Any], request: Request, verb: str) -> bool:
    awaited = request.player_ids.intersection(play.table.waiting_for(play.state))
    choices = (choice for player in awaited for choice in play.table.choices(play.state, player))
    return any(choice.partition("/")[0] == verb for choice in choices)


def _has_posts_on_their_way(play: Play[Any, Any]) -> bool:
    """A move is weighed against the post that opened it, so that post must be up first."""
    return play.pace.up_at is None or play.desk.tx.outbox.is_busy(play.id)


def _follows_every_feed(specs: Sequence[Spec], plays: Plays) -> bool:
    return any(spec.order != "game" for spec in specs) or any(p.table.dice_decide(p.state) for p in plays)


def _other_feed_lags(request: Request, feed: str, holds: Holds) -> bool:
    return any(read_to < request.post.at for other, read_to in holds.read_to.items() if other != feed)


def _thread_is_unknown(request: Request) -> bool:
    post = request.post
    return bool(post.parent) and post.ancestors is None and request.thread is None and request.in_the_open


def _kind(game_id: str) -> str:
    return game_id.rpartition("-")[0]
