"""What an account could sensibly send now: the rehearsal page's buttons, and the auto-player's repertoire."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.game_type import DECLARATIONS, real_duel_of
from josagye.features.sauvemoi.homework import open_task
from josagye.features.sauvemoi.opening import CHALLENGE_MINUTES
from josagye.features.sauvemoi.records import CHALLENGES, todays_map
from josagye.features.sauvemoi.rules.character import DIE, Character
from josagye.features.sauvemoi.rules.day import Day
from josagye.features.sauvemoi.rules.duel_state import NEEDS_DIE, Duel
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill, DaySkill
from josagye.messages import Account
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner, all_running
from josagye.referee.people import guest_id

_ROLL = f"D{DIE}"
_WITH_DIE = {DECLARATIONS[declaration] for declaration in NEEDS_DIE}


@dataclass(frozen=True)
class Move:
    label: str
    text: str
    direct: bool = False
    awaited: bool = False  # a game or the day is waiting for one of these
    draft: bool = False  # an example to edit before sending


ACCEPT = Move("수락", "[수락]")


def character_of(context: Context, handle: str) -> Character | None:
    return next((who for who in Sheets(context).roster if who.handle == handle and not who.retired), None)


def player_in(runner: GameRunner[Any, Any], handle: str) -> str | None:
    """The id under which an account is in a game."""
    members = runner.game_type.members(runner.state)
    return next(
        (player for player in members if runner.context.people.account_of(player).handle == handle), None
    )


def is_playing(context: Context, handle: str) -> bool:
    return any(player_in(runner, handle) for runner in all_running(context))


def awaited_handles(context: Context) -> set[str]:
    """Whom a game or the day is waiting for."""
    people, day = context.people, open_map(context)
    players = [
        player for runner in all_running(context) for player in runner.game_type.waiting_for(runner.state)
    ]
    late = [faction for faction in people.factions if day and faction not in day.lineups]
    players += [who.id for faction in late for who in people.speakers(faction)]
    return {people.account_of(player).handle for player in players}


def moves_for(context: Context, handle: str) -> list[Move]:
    moves = [move for runner in all_running(context) for move in game_moves(runner, handle)]
    me = character_of(context, handle)
    if me:
        moves += _player_moves(context, me)
    if handle in context.settings.operators:
        moves += _operator_moves(context)
    if not is_playing(context, handle):
        moves += _pastimes(context, me)
    return [*dict.fromkeys(moves), Move("도움말", "[도움말]", direct=True)]


def game_moves(runner: GameRunner[Any, Any], handle: str) -> list[Move]:
    game_type, state, player = runner.game_type, runner.state, player_in(runner, handle)
    if runner.context.pause.wanted or not (player or game_type.is_open_to_join(state)):
        return []
    player = player or guest_id(Account(handle, handle))
    awaited = player in game_type.waiting_for(state)
    choices = game_type.choices(state, player)
    needs_die: set[str] = set()
    if isinstance(state, Duel) and state.fighter(player).die is None:
        needs_die = _WITH_DIE
    elif isinstance(state, Duel):
        choices = [choice for choice in choices if choice != _ROLL]
    return [Move(c, f"[{_ROLL}] [{c}]" if c in needs_die else f"[{c}]", awaited=awaited) for c in choices]


def open_map(context: Context) -> Day | None:
    """Today's map, while it takes lineups."""
    day = todays_map(context)
    return day if day and day.phase == "lineups" else None


def fit_members(context: Context, day: Day, faction: str) -> list[Character]:
    return [who for who in Sheets(context).roster if who.faction == faction and who.fit_for_map(day.date)]


def lineup_command(day: Day, fighters: Sequence[Character]) -> str:
    entries = (f"{cell.number} {who.name}" for cell, who in zip(day.cells, fighters, strict=False))
    return f"[배치/{'/'.join(entries) or '없음'}]"


def is_challenged(context: Context, who: Character) -> bool:
    challenge = context.records.get(CHALLENGES, who.id)
    return challenge is not None and context.now - challenge.at < timedelta(minutes=CHALLENGE_MINUTES)


def _player_moves(context: Context, me: Character) -> Iterator[Move]:
    if (day := open_map(context)) and me in Sheets(context).speakers(me.faction):
        fighters = sorted(fit_members(context, day, me.faction), key=lambda who: who != me)
        if me.faction not in day.lineups:
            awaited = not is_playing(context, me.handle)  # their game comes first
            yield Move("명단 순서로 배치", lineup_command(day, fighters), direct=True, awaited=awaited)
        yield Move("직접 배치", lineup_command(day, fighters), direct=True, draft=True)
    if is_challenged(context, me):
        yield ACCEPT
    if me.skill and me.in_play:
        yield from _skill_moves(context, me, me.skill)
    if open_task(context):
        yield Move("과제", "[과제] 여기에 과제 글을 적습니다.", draft=True)
    if todays_map(context):
        yield Move("배치 확인", "[배치]", direct=True)
    yield Move("상태", "[상태]", direct=True)


def _skill_moves(context: Context, me: Character, skill_id: str) -> Iterator[Move]:
    skill, duel, day = SKILLS[skill_id], real_duel_of(context, me.id), todays_map(context)
    if isinstance(skill, BattleSkill):
        ahead = skill.ahead_of_duel and day and day.phase == "sealed" and day.cell_of(me.id)
        if not duel.state.fighter(me.id).skill_spent if duel else ahead:
            yield Move(skill.name, f"[{skill.name}]", direct=True)
    elif isinstance(skill, DaySkill):
        others = (who for who in Sheets(context).roster if who != me)
        target = next((who for who in others if (who.faction != me.faction) == skill.about_someone), None)
        if not skill.about_someone:
            yield Move(skill.name, f"[{skill.name}]", direct=True)
        if target and (skill.about_someone or skill.code.startswith("의료")):
            yield Move(f"{skill.name}/이름", f"[{skill.name}/{target.name}]", direct=True, draft=True)


def _pastimes(context: Context, me: Character | None) -> Iterator[Move]:
    yield Move(_ROLL, f"[{_ROLL}]")
    if me and (rival := next((who for who in Sheets(context).roster if who.faction != me.faction), None)):
        yield Move("대련/이름", f"[대련/{rival.name}]", draft=True)
    yield Move("쥐잡기", "[쥐잡기]")


def _operator_moves(context: Context) -> Iterator[Move]:
    names = [who.name for who in Sheets(context).roster if who.in_play]
    commands = ["현황", "운영기록", "실행취소", "재개" if context.pause.wanted else "일시정지"]
    for runner in all_running(context):
        someone = [*runner.game_type.waiting_for(runner.state), *runner.game_type.members(runner.state)][:1]
        if any(runner.game_type.can_undo(move.action) for move in runner.game.moves):
            commands += [f"되돌리기/{context.people.name_of(player)}" for player in someone]
    yield from (Move(command, f"[{command}]", direct=True) for command in commands)
    if names:
        yield Move("전투 열기", f"[전투/{names[0]}/{names[-1]}]", direct=True, draft=True)
        yield Move("시트 수정", f"[수정/{names[0]}/체력/120]", direct=True, draft=True)
        yield Move("대리", f"[대리/{names[0]}/공격]", direct=True, draft=True)
