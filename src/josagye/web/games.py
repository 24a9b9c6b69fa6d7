"""Games of any kind as the pages show them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from josagye.games.core import Refusal
from josagye.games.sauvemoi.character import MAX_HP
from josagye.games.sauvemoi.duel_state import Duel
from josagye.referee.play import Play, latest_play
from josagye.web.season import skill_name

AnyPlay = Play[Any, Any]


@dataclass(frozen=True)
class Gauge:
    name: str
    hp: int
    most: int
    shield: int = 0
    note: str = ""


@dataclass(frozen=True)
class GameCard:
    title: str
    prompt: str
    gauges: list[Gauge]
    choices: dict[str, list[str]]  # by the name of each player awaited
    since: datetime | None  # None while the post that opens this move is on its way
    url: str
    undo: str | None  # the operator's command that takes back its last move
    version: str


def title_of(play: AnyPlay) -> str:
    duel = play.state
    if isinstance(duel, Duel):
        place = "대련" if duel.practice else f"{duel.cell}번 칸" if duel.cell else "전투"
        return f"{place} · {' 대 '.join(fighter.name for fighter in duel.fighters)}"
    return f"{play.game.number}번째 쥐잡기"


def version_of(play: AnyPlay) -> str:
    """Changes with every move and correction, so that a button can tell that its page is out of date."""
    return f"{play.id} {len(play.game.moves)} {play.pace.cue}"


def card_of(play: AnyPlay) -> GameCard:
    desk, table, state = play.desk, play.table, play.state
    lines = [table.heading(state), *(table.outcome(state) if play.game.ended else [table.prompt(state)])]
    return GameCard(
        title_of(play),
        desk.voice.compose(line for line in lines if line),
        _gauges(play),
        {
            desk.people.name_of(player): list(table.choices(state, player))
            for player in table.waiting_for(state)
        },
        play.pace.up_at,
        play.url if play.url.startswith(("https://", "http://")) else "",
        _undo_command(play),
        version_of(play),
    )


def _undo_command(play: AnyPlay) -> str | None:
    """The command names a player, and reaches only that player's latest game."""
    table, desk = play.table, play.desk
    if not any(move.played and table.can_undo(move.action) for move in play.game.moves):
        return None
    for name in map(desk.people.name_of, table.members(play.state)):
        try:
            if latest_play(desk, name)[0].id == play.id:
                return f"[되돌리기/{name}{'/더' if play.pace.just_undone else ''}]"
        except Refusal:
            continue
    return None


def _gauges(play: AnyPlay) -> list[Gauge]:
    state = play.state
    if isinstance(state, Duel):
        return [
            Gauge(f.name, f.hp, MAX_HP, f.shield, _skill_note(f.skill, f.skill_spent, f.id in state.armed))
            for f in state.fighters
        ]
    return []


def _skill_note(skill: str | None, spent: bool, armed: bool) -> str:
    return skill_name(skill) + (" · 대기 중" if armed else " · 사용함" if spent else "") if skill else ""
