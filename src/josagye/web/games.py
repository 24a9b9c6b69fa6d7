"""Games of any kind as the pages show them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from josagye.features.rat_hunt.rules.state import Hunt
from josagye.features.sauvemoi.rules.character import MAX_HP
from josagye.features.sauvemoi.rules.duel_state import Duel
from josagye.referee.game_runner import GameRunner
from josagye.web.season import skill_name

AnyRunner = GameRunner[Any, Any]


@dataclass(frozen=True)
class Gauge:
    name: str
    hp: int
    most: int
    shield: int = 0
    note: str = ""


@dataclass(frozen=True)
class StandIn:
    """What an operator can send for a player whose move it is."""

    name: str
    commands: dict[str, str]  # by label


@dataclass(frozen=True)
class GameCard:
    title: str
    prompt: str
    gauges: list[Gauge]
    awaited: list[StandIn]
    since: datetime | None  # None while the post that opens this move is on its way
    in_window: bool  # waiting for skills, which only the platform can bring to an end
    url: str
    undo: str | None  # the operator's command that takes back its last move
    version: str


def title_of(runner: AnyRunner) -> str:
    state = runner.state
    if isinstance(state, Duel):
        place = "대련" if state.practice else f"{state.cell}번 칸" if state.cell else "전투"
        return f"{place} · {' 대 '.join(fighter.name for fighter in state.fighters)}"
    return f"{state.master.name}의 쥐잡기" if isinstance(state, Hunt) else runner.id


def version_of(runner: AnyRunner) -> str:
    """Changes with every move and correction, so that a button can tell that its page is out of date."""
    return f"{runner.id} {len(runner.game.moves)} {runner.timing.cue}"


def card_of(runner: AnyRunner) -> GameCard:
    context, game_type, state = runner.context, runner.game_type, runner.state
    lines = [
        game_type.heading(state),
        *(game_type.outcome(state) if runner.game.ended else [game_type.prompt(state)]),
    ]
    return GameCard(
        title_of(runner),
        context.voice.compose(line for line in lines if line),
        _gauges(runner),
        [_stand_in(runner, player) for player in game_type.waiting_for(state)],
        runner.timing.up_at,
        game_type.window(state) is not None,
        runner.url if runner.url.startswith(("https://", "http://")) else "",
        _undo_command(runner),
        version_of(runner),
    )


def _stand_in(runner: AnyRunner, player: str) -> StandIn:
    """A guest is reached through the game's id: their name could mean their character in a duel."""
    name = runner.context.people.name_of(player)
    target = name if player in runner.context.people.characters else runner.id
    if isinstance(runner.state, Hunt) and (hunter := runner.state.hunter(player)):
        name = hunter.name
    return StandIn(
        name,
        {choice: f"[대리/{target}/{choice}]" for choice in runner.game_type.choices(runner.state, player)},
    )


def _undo_command(runner: AnyRunner) -> str | None:
    """By the game's id, since a player's name would mean a newer game once they had one."""
    if any(move.played and runner.game_type.can_undo(move.action) for move in runner.game.moves):
        return f"[되돌리기/{runner.id}{'/더' if runner.timing.just_undone else ''}]"
    return None


def _gauges(runner: AnyRunner) -> list[Gauge]:
    state = runner.state
    if isinstance(state, Duel):
        return [
            Gauge(f.name, f.hp, MAX_HP, f.shield, _skill_note(f.skill, f.skill_spent, f.id in state.armed))
            for f in state.fighters
        ]
    if isinstance(state, Hunt) and state.round:
        boss = Gauge("쥐", state.boss.hp, state.boss.max_hp, note=f"방어력 {state.boss.defence}")
        party = (
            Gauge(h.name, h.hp, h.max_hp, note=f"무기 {h.weapon} · 방어구 {h.armour}") for h in state.hunters
        )
        return [boss, *party]
    return []


def _skill_note(skill: str | None, spent: bool, armed: bool) -> str:
    return skill_name(skill) + (" · 대기 중" if armed else " · 사용함" if spent else "") if skill else ""
