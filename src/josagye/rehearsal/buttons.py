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


def player_id(runner: GameRunner[Any, Any], handle: str) -> str:
    """Likewise, or a guest's for an account that has yet to join."""
    return player_in(runner, handle) or guest_id(Account(handle, handle))


def is_playing(context: Context, handle: str) -> bool:
    return any(player_in(runner, handle) for runner in all_running(context))


def awaited_handles(context: Context) -> set[str]:
    """Whom a game or a feature is waiting for."""
    players = [
        *(player for runner in all_running(context) for player in runner.game_type.waiting_for(runner.state)),
        *(player for parts in rehearsal_parts(context) for player in parts.awaited(context)),
    ]
    return {context.people.account_of(player).handle for player in players}


def windows_for(context: Context, handle: str) -> dict[object, str]:
    """What an account may do for a short while but need not: the advice, by what tells it from the next."""
    windows: dict[object, str] = {
        (runner.id, runner.game_type.stage(runner.state)): view_of(runner).window_advice
        for runner in all_running(context)
        if player_in(runner, handle) and runner.game_type.window(runner.state)
    }
    if me := character_of(context, handle):
        windows |= {each: each for parts in rehearsal_parts(context) for each in parts.windows(context, me)}
    return windows


def game_to_name(context: Context, handle: str, game: str) -> str:
    """For a script's line, which names its game only where the account could mean another."""
    running = list(all_running(context))
    near = [r.id for r in running if player_in(r, handle) or r.game_type.is_open_to_join(r.state)]
    return game if near != [game] and any(runner.id == game for runner in running) else ""


def buttons_for(context: Context, handle: str) -> list[Button]:
    moves = (button for runner in all_running(context) for button in game_buttons(runner, handle))
    return [*moves, *other_buttons(context, handle)]


def other_buttons(context: Context, handle: str) -> list[Button]:
    """Those that are no move in a game."""
    features = rehearsal_parts(context)
    me, playing = character_of(context, handle), is_playing(context, handle)
    buttons: list[Button] = []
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
    game_type, state = runner.game_type, runner.state
    if runner.context.pause.wanted or not (player_in(runner, handle) or game_type.is_open_to_join(state)):
        return []
    player = player_id(runner, handle)
    awaited = player in game_type.waiting_for(state)
    return [replace(button, awaited=awaited) for button in view_of(runner).buttons(runner, player)]


def _operator_buttons(context: Context) -> Iterator[Button]:
    yield from (button for runner in all_running(context) if (button := _undo_button(runner)))
    for verb in ("현황", "운영기록", "실행취소", "재개" if context.pause.wanted else "일시정지"):
        yield Button(verb, f"[{verb}]", direct=True)


def _undo_button(runner: GameRunner[Any, Any]) -> Button | None:
    """It names the move. Its command names the game, since a player may be in two."""
    actions = [m.action for m in runner.game.moves if m.played and runner.game_type.can_undo(m.action)]
    if not actions:
        return None
    command = f"[되돌리기/{runner.id}{'/더' if runner.timing.just_undone else ''}]"
    return Button("되돌리기", command, direct=True, target=view_of(runner).move_name(runner, actions[-1]))
