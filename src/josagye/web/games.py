"""Games of any kind as the pages show them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner, all_running
from josagye.referee.pages.display import Block, Button, Buttons, Gauge
from josagye.rehearsal.buttons import player_in
from josagye.rehearsal.parts import view_of

AnyRunner = GameRunner[Any, Any]


@dataclass(frozen=True)
class StandIn:
    """What an operator can send for a player whose move it is."""

    name: str
    commands: dict[str, str]  # by label


@dataclass(frozen=True)
class GameCard:
    title: str
    prompt: str
    ended: bool
    gauges: Sequence[Gauge]
    blocks: Sequence[Block]
    buttons: Sequence[Button]
    awaited: list[StandIn]
    since: datetime | None  # None while the post that opens this move is on its way
    window_notice: str  # empty unless it is in a window, which only the platform can bring to an end
    url: str
    undo: Button | None  # takes back its last move
    version: str


def title_of(runner: AnyRunner) -> str:
    return view_of(runner).title(runner)


def version_of(runner: AnyRunner) -> str:
    """Changes with every move and correction, so that a button can tell that its page is out of date."""
    return f"{runner.id} {len(runner.game.moves)} {runner.timing.cue}"


def card_of(runner: AnyRunner) -> GameCard:
    context, game_type, state, view = runner.context, runner.game_type, runner.state, view_of(runner)
    lines = [
        game_type.heading(state),
        *(game_type.outcome(state) if runner.game.ended else [game_type.prompt(state)]),
    ]
    blocks = view.blocks(runner)
    buttons = [button for block in blocks if isinstance(block, Buttons) for button in block.buttons]
    players = [_stand_in(runner, player) for player in game_type.waiting_for(state)]
    return GameCard(
        view.title(runner),
        context.voice.compose(line for line in lines if line),
        runner.game.ended,
        view.gauges(runner),
        [block for block in blocks if not isinstance(block, Buttons)],
        [button for button in buttons if not (button.awaited and button.group)],
        [*players, *_played_by_operators(buttons)],
        runner.timing.up_at,
        view.window_notice if game_type.window(state) else "",
        runner.url if runner.url.startswith(("https://", "http://")) else "",
        _undo_button(runner),
        version_of(runner),
    )


def gauges_in_games(context: Context, who: Character) -> dict[str, Gauge]:
    """By the stat that each measures. A battle keeps its own figures, and a character's lag until it ends."""
    found = {}
    for runner in all_running(context):
        if player := player_in(runner, who.handle):
            view = view_of(runner)
            for gauge in view.gauges(runner):
                if gauge.name == view.player_name(runner, player):
                    found[gauge.measure] = replace(gauge, measure=f"{view.noun} 중 {gauge.measure}")
    return found


def _stand_in(runner: AnyRunner, player: str) -> StandIn:
    """A guest is reached through the game's id: their name could mean their character in another game."""
    name = runner.context.people.name_of(player)
    target = name if player in runner.context.people.characters else runner.id
    return StandIn(
        view_of(runner).player_name(runner, player),
        {choice: f"[대리/{target}/{choice}]" for choice in runner.game_type.choices(runner.state, player)},
    )


def _played_by_operators(buttons: Sequence[Button]) -> list[StandIn]:
    """The awaited buttons of one group are the moves of someone who has no player, such as an enemy."""
    moves: dict[str, dict[str, str]] = {}
    for button in buttons:
        if button.awaited and button.group:
            label = f"{button.label}/{button.target}" if button.target else button.label
            moves.setdefault(button.group, {})[label] = button.text
    return [StandIn(name, commands) for name, commands in moves.items()]


def _undo_button(runner: AnyRunner) -> Button | None:
    """By the game's id, since a player's name would mean a newer game once they had one."""
    moves = [move for move in runner.game.moves if move.played and runner.game_type.can_undo(move.action)]
    if not moves:
        return None
    name = view_of(runner).move_name(runner, moves[-1].action)
    return Button(
        f"{name} 되돌리기",
        f"[되돌리기/{runner.id}{'/더' if runner.timing.just_undone else ''}]",
        confirm=f"{name}: 되돌리면 타래에 정정 글이 올라갑니다. 되돌릴까요?" if moves[-1].shown else "",
    )
