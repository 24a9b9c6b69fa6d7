"""What an account could sensibly send now: the rehearsal page's buttons, and the auto-player's repertoire."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from josagye.messages import Account
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner, all_running
from josagye.referee.pages.display import Button
from josagye.referee.people import guest_id
from josagye.rehearsal.parts import rehearsal_parts, view_of

_ROLL = Button("D50", "[D50]")
_HELP = Button("도움말", "[도움말]", direct=True)


def character_of(context: Context, handle: str) -> Character | None:
    return next((who for who in context.people.roster if who.handle == handle and not who.retired), None)


def player_in(runner: GameRunner[Any, Any], handle: str) -> str | None:
    """The id under which an account is in a game."""
    members = runner.game_type.members(runner.state)
    return next(
        (player for player in members if runner.context.people.account_of(player).handle == handle), None
    )


def is_playing(context: Context, handle: str) -> bool:
    return any(player_in(runner, handle) for runner in all_running(context))


def awaited_handles(context: Context) -> set[str]:
    """Whom a game or a feature is waiting for."""
    players = [
        *(player for runner in all_running(context) for player in runner.game_type.waiting_for(runner.state)),
        *(player for parts in rehearsal_parts(context) for player in parts.awaited(context)),
    ]
    return {context.people.account_of(player).handle for player in players}


def buttons_for(context: Context, handle: str) -> list[Button]:
    features = rehearsal_parts(context)
    me, playing = character_of(context, handle), is_playing(context, handle)
    buttons = [button for runner in all_running(context) for button in game_buttons(runner, handle)]
    if me:
        own = (button for parts in features for button in parts.player_buttons(context, me))
        # Their game comes first.
        buttons += [replace(button, awaited=False) if playing else button for button in own]
    if handle in context.settings.operators:
        buttons += _operator_buttons(context)
        buttons += [button for parts in features for button in parts.operator_buttons(context)]
    if not playing:
        buttons += [_ROLL, *(button for parts in features for button in parts.pastimes(context, me))]
    return [*dict.fromkeys(buttons), _HELP]


def game_buttons(runner: GameRunner[Any, Any], handle: str) -> list[Button]:
    game_type, state, player = runner.game_type, runner.state, player_in(runner, handle)
    if runner.context.pause.wanted or not (player or game_type.is_open_to_join(state)):
        return []
    player = player or guest_id(Account(handle, handle))
    awaited = player in game_type.waiting_for(state)
    return [replace(button, awaited=awaited) for button in view_of(runner).buttons(runner, player)]


def _operator_buttons(context: Context) -> Iterator[Button]:
    commands = ["현황", "운영기록", "실행취소", "재개" if context.pause.wanted else "일시정지"]
    for runner in all_running(context):
        someone = [*runner.game_type.waiting_for(runner.state), *runner.game_type.members(runner.state)][:1]
        if any(runner.game_type.can_undo(move.action) for move in runner.game.moves):
            commands += [f"되돌리기/{context.people.name_of(player)}" for player in someone]
    return (Button(command, f"[{command}]", direct=True) for command in commands)
