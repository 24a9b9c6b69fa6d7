"""Stepping into running games: undo, proxy, cancelling and pausing."""

from dataclasses import replace

from josagye.chat.commands import Command
from josagye.games.core import Refusal, public
from josagye.referee.corrections import undo
from josagye.referee.dispatch import run_command
from josagye.referee.play import latest_play
from josagye.referee.request import Request, order
from josagye.referee.state import ONLY, PAUSE
from josagye.text import bare

_FURTHER = "더"


def _undo(request: Request, command: Command) -> None:
    play, _ = latest_play(request.desk, command.args[0])
    if play.pace.just_undone and bare(command.rest(1)) != _FURTHER:
        raise Refusal("undo.again", name=command.args[0])
    request.game = play.id
    what, announced = undo(play)
    request.whisper(what, public("undo.done", announced=announced))


def _act_for(request: Request, command: Command) -> None:
    desk = request.desk
    character = desk.people.find(command.args[0])
    player_id = character.id if character else latest_play(desk, command.args[0])[1]
    inner = desk.book.reader.parse(command.rest(1).strip("[]"), lambda word: bool(desk.people.find(word)))
    if inner is None:
        raise Refusal("proxy.unknown_command", text=command.rest(1)[:40])
    player, mark = desk.people.account_of(player_id), desk.mail.mark()
    proxy = replace(request, player=player, character=character, proxy=True, thread=None, moved=set())
    run_command(proxy, inner)
    request.game, request.noteworthy = proxy.game, True
    # The operator may be the player's only way of hearing the answer.
    answers = desk.mail.events_for(player, mark) if player.id != request.post.author.id else []
    request.whisper(public("proxy.done", name=desk.people.name_of(player_id), command=str(inner)), *answers)


def _cancel(request: Request, command: Command) -> None:
    play, _ = latest_play(request.desk, command.args[0])
    if play.game.ended:
        raise Refusal("game.already_over", name=command.args[0])
    play.act(play.table.void, request)
    request.say("game.cancelled", name=command.args[0])


def _set_pause(request: Request, wanted: bool) -> None:
    desk = request.desk
    if desk.pause.wanted == wanted:
        raise Refusal("pause.already" if wanted else "pause.not_paused")
    desk.records.put(PAUSE, ONLY, replace(desk.pause, wanted=wanted))
    request.say("pause.on" if wanted else "pause.off")


SPECS = (
    order("되돌리기", _undo, "[되돌리기/하린]", "[되돌리기/하린/더]", arguments=1),
    order("대리", _act_for, "[대리/하린/공격]", "[대리/하린/스킬]", arguments=2),
    order("전투취소", _cancel, "[전투취소/하린]", arguments=1),
    order("일시정지", lambda request, _: _set_pause(request, True)),
    order("재개", lambda request, _: _set_pause(request, False)),
)
