"""Stepping into running games: proxy, cancelling and pausing."""

from dataclasses import replace

from josagye.chat.commands import Command, as_written
from josagye.events import Refusal, private
from josagye.referee.dispatch import run_command
from josagye.referee.game_runner import find_runner
from josagye.referee.pauses import on_resuming
from josagye.referee.records import ONLY, PAUSE
from josagye.referee.registry import registry_of
from josagye.referee.request import CommandSpec, Request, operator_command
from josagye.referee.shorthands import meant_by
from josagye.referee.targets import (
    AnyRunner,
    latest_runner,
    player_called,
    runner_by_handle,
    runner_by_id,
    title,
)


def _act_for(request: Request, command: Command) -> None:
    context, name = request.context, command.args[0]
    text = command.rest(1).strip("[]")
    inner = context.registry.reader.parse(text, lambda word: bool(context.people.find(word)))
    named = runner_by_id(context, name)
    player_id = _awaited(named, inner) if named else player_called(context, name)
    player, character = context.people.account_of(player_id), context.people.character_of(player_id)
    proxy = replace(request, player=player, character=character, proxy=True, thread=None, moved=set())
    if inner is None and (meant := meant_by(proxy, as_written(text))):
        inner = meant.command
    if inner is None:
        raise Refusal("proxy.unknown_command", text=command.rest(1)[:40])
    spec = _spec_in(named or runner_by_handle(context, name), inner)
    if named and not spec and not _is_choice(named, player_id, inner):
        raise Refusal("proxy.not_of_this_game", game=named.id, command=str(inner))
    mark = context.mail.mark()
    run_command(proxy, inner, spec)
    if named and proxy.game not in (None, named.id):
        raise Refusal("proxy.not_of_this_game", game=named.id, command=str(inner))
    request.game, request.noteworthy = proxy.game, True
    # The operator may be the player's only way of hearing the answer.
    answers = context.mail.events_for(player, mark) if player.id != request.post.author.id else []
    which = [title(find_runner(context, proxy.game))] if proxy.game else []
    done = private("proxy.done", name=context.people.name_of(player_id), command=str(inner))
    request.whisper(*which, done, *answers)


def _awaited(runner: AnyRunner, command: Command | None) -> str:
    """For whom an operator acts who names only the game."""
    if runner.game.ended:
        raise Refusal("game.already_over", name=runner.id)
    awaited = runner.game_type.waiting_for(runner.state)
    # A move that each of them has to make may as well be made for the first.
    if len(awaited) == 1 or (
        awaited and command and all(_is_choice(runner, who, command) for who in awaited)
    ):
        return awaited[0]
    names = [runner.context.people.name_of(player) for player in runner.game_type.members(runner.state)]
    raise Refusal("proxy.for_whom", game=runner.id, names=names)


def _is_choice(runner: AnyRunner, player_id: str, command: Command) -> bool:
    return str(command).strip("[]") in runner.game_type.choices(runner.state, player_id)


def _spec_in(runner: AnyRunner | None, command: Command) -> CommandSpec | None:
    """What the verb means in this kind of game, where several kinds share it."""
    specs = registry_of(runner.context).by_verb[command.verb] if runner else ()
    return next((spec for spec in specs if runner and spec.game == runner.game_type.record_type.kind), None)


def _cancel(request: Request, command: Command) -> None:
    runner = latest_runner(request.context, command.args[0])
    if runner.game.ended:
        raise Refusal("game.already_over", name=command.args[0])
    runner.act(runner.game_type.void, request)
    request.whisper(title(runner), private("game.cancelled", name=command.args[0]))


def _set_pause(request: Request, wanted: bool) -> None:
    context = request.context
    if context.pause.wanted == wanted:
        raise Refusal("pause.already" if wanted else "pause.not_paused")
    context.records.put(PAUSE, ONLY, replace(context.pause, wanted=wanted))
    request.say("pause.on" if wanted else "pause.off")
    if not wanted and (postponed := on_resuming(context).postponed):
        request.say("pause.postponed", postponed=postponed)


SPECS = (
    operator_command("대리", _act_for, "[대리/하린/D50]", arguments=2),
    operator_command("전투취소", _cancel, "[전투취소/하린]", arguments=1),
    operator_command("일시정지", lambda request, _: _set_pause(request, True)),
    operator_command("재개", lambda request, _: _set_pause(request, False)),
)
