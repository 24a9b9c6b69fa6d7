"""Stepping into running games: proxy, cancelling and pausing."""

from dataclasses import replace

from josagye.chat.commands import Command
from josagye.games.core import Refusal, public
from josagye.referee.dispatch import run_command
from josagye.referee.pauses import on_resuming
from josagye.referee.play import find_play
from josagye.referee.request import Request, Spec, order
from josagye.referee.state import ONLY, PAUSE
from josagye.referee.targets import AnyPlay, latest_play, play_by_handle, play_by_id, player_called, title


def _act_for(request: Request, command: Command) -> None:
    desk, name = request.desk, command.args[0]
    inner = desk.book.reader.parse(command.rest(1).strip("[]"), lambda word: bool(desk.people.find(word)))
    named = play_by_id(desk, name)
    player_id = _awaited(named, inner) if named else player_called(desk, name)
    if inner is None:
        raise Refusal("proxy.unknown_command", text=command.rest(1)[:40])
    spec = _spec_in(named or play_by_handle(desk, name), inner)
    if named and not spec and not _is_choice(named, player_id, inner):
        raise Refusal("proxy.not_of_this_game", game=named.id, command=str(inner))
    player, character = desk.people.account_of(player_id), desk.people.character_of(player_id)
    proxy = replace(request, player=player, character=character, proxy=True, thread=None, moved=set())
    mark = desk.mail.mark()
    run_command(proxy, inner, spec)
    if named and proxy.game not in (None, named.id):
        raise Refusal("proxy.not_of_this_game", game=named.id, command=str(inner))
    request.game, request.noteworthy = proxy.game, True
    # The operator may be the player's only way of hearing the answer.
    answers = desk.mail.events_for(player, mark) if player.id != request.post.author.id else []
    which = [title(find_play(desk, proxy.game))] if proxy.game else []
    done = public("proxy.done", name=desk.people.name_of(player_id), command=str(inner))
    request.whisper(*which, done, *answers)


def _awaited(play: AnyPlay, command: Command | None) -> str:
    """For whom an operator acts who names only the game."""
    if play.game.ended:
        raise Refusal("game.already_over", name=play.id)
    awaited = play.table.waiting_for(play.state)
    # A move that each of them has to make may as well be made for the first.
    if len(awaited) == 1 or (awaited and command and all(_is_choice(play, who, command) for who in awaited)):
        return awaited[0]
    names = [play.desk.people.name_of(player) for player in play.table.members(play.state)]
    raise Refusal("proxy.for_whom", game=play.id, names=names)


def _is_choice(play: AnyPlay, player_id: str, command: Command) -> bool:
    return str(command).strip("[]") in play.table.choices(play.state, player_id)


def _spec_in(play: AnyPlay | None, command: Command) -> Spec | None:
    """What the verb means in this kind of game, where several kinds share it."""
    specs = play.desk.book.by_verb[command.verb] if play else ()
    return next((spec for spec in specs if play and spec.game == play.table.shelf.kind), None)


def _cancel(request: Request, command: Command) -> None:
    play = latest_play(request.desk, command.args[0])
    if play.game.ended:
        raise Refusal("game.already_over", name=command.args[0])
    play.act(play.table.void, request)
    request.whisper(title(play), public("game.cancelled", name=command.args[0]))


def _set_pause(request: Request, wanted: bool) -> None:
    desk = request.desk
    if desk.pause.wanted == wanted:
        raise Refusal("pause.already" if wanted else "pause.not_paused")
    desk.records.put(PAUSE, ONLY, replace(desk.pause, wanted=wanted))
    request.say("pause.on" if wanted else "pause.off")
    if not wanted and (postponed := on_resuming(desk).postponed):
        request.say("pause.postponed", postponed=postponed)


SPECS = (
    order("대리", _act_for, "[대리/하린/공격]", "[대리/하린/스킬]", "[대리/duel-1/선공]", arguments=2),
    order("전투취소", _cancel, "[전투취소/하린]", arguments=1),
    order("일시정지", lambda request, _: _set_pause(request, True)),
    order("재개", lambda request, _: _set_pause(request, False)),
)
