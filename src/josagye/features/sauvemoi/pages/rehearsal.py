"""The season in a rehearsal: where it starts, its buttons, and what the auto-player does outside duels."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from random import Random

from josagye.features.sauvemoi.characters import Sheets, sheet_of
from josagye.features.sauvemoi.game_type import real_duel_of
from josagye.features.sauvemoi.homework import open_task
from josagye.features.sauvemoi.opening import CHALLENGE_MINUTES
from josagye.features.sauvemoi.pages.console import hp_gauge, stat_facts
from josagye.features.sauvemoi.records import CHALLENGES, today, todays_map
from josagye.features.sauvemoi.rules.day import Day
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill, DaySkill
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.pages.display import Button, CharacterCard, Code, Fact
from josagye.referee.pages.parts import AutoMove, RehearsalParts

_ACCEPT = Button("수락", "[수락]")
_NO_SEASON = (
    "설정에 ",
    Code("schedule.first_day"),
    "가 없어 맵은 열리지 않습니다. 운영진으로 전투를 열거나 ",
    Code("--sample"),
    "을 붙여 실행해 보세요.",
)


def rehearsal_parts(settings: SauvemoiSettings) -> RehearsalParts:
    days = {"시즌 첫날": settings.schedule.first_day, "과제 첫날": settings.homework.first_day}
    return RehearsalParts(
        starts={name: settings.moment(day, settings.schedule.map) for name, day in days.items() if day},
        welcome="" if settings.schedule.first_day else _NO_SEASON,
        character=_character,
        player_buttons=_player_buttons,
        operator_buttons=_operator_buttons,
        pastimes=_pastimes,
        awaited=_awaited,
        windows=_windows,
        acceptances=_acceptances,
        auto_moves=_lineups,
        unfinished_day=_unfinished_day,
    )


def _character(context: Context, stored: Character) -> CharacterCard:
    if (who := sheet_of(stored)) is None:
        return CharacterCard()
    skill = Fact("스킬", SKILLS[who.skill].name if who.skill else "없음")
    return CharacterCard(gauges=[hp_gauge(who)], facts=stat_facts(who), secrets=[skill])


def _player_buttons(context: Context, stored: Character) -> Iterator[Button]:
    if (me := sheet_of(stored)) is None:
        return
    if (day := _open_map(context)) and me in Sheets(context).speakers(me.faction):
        fighters = sorted(_fit_members(context, day, me.faction), key=lambda who: who != me)
        if me.faction not in day.lineups:
            yield Button("명단 순서로 배치", _lineup_command(day, fighters), direct=True, awaited=True)
        yield Button("직접 배치", _lineup_command(day, fighters), direct=True, draft=True)
    if _is_challenged(context, me):
        yield _ACCEPT
    if me.skill and me.in_play:
        yield from _skill_buttons(context, me, me.skill)
    if open_task(context):
        yield Button("과제", "[과제] 여기에 과제 글을 적습니다.", draft=True)
    if todays_map(context):
        yield Button("배치 확인", "[배치]", direct=True)
    yield Button("상태", "[상태]", direct=True)


def _skill_buttons(context: Context, me: Sheet, skill_id: str) -> Iterator[Button]:
    skill, duel, day = SKILLS[skill_id], real_duel_of(context, me.id), todays_map(context)
    if isinstance(skill, BattleSkill):
        unspent = duel and not (duel.state.fighter(me.id).skill_spent or me.id in duel.state.armed)
        if unspent or _may_send_ahead(day, me):
            yield Button(skill.name, f"[{skill.name}]", direct=True)
    elif me.skill_used_on == today(context) or (day and me.id in day.questions):
        for ally in _trades(context, me):
            yield Button("교체", f"[교체/{ally.name}]", direct=True, target=ally.name)
    elif isinstance(skill, DaySkill) and not duel:
        others = (who for who in Sheets(context).roster if who != me)
        target = next((who for who in others if (who.faction != me.faction) == skill.about_someone), None)
        if not skill.about_someone:
            yield Button(skill.name, f"[{skill.name}]", direct=True)
        if target and (skill.about_someone or skill.code.startswith("의료")):
            yield Button(f"{skill.name}/이름", f"[{skill.name}/{target.name}]", direct=True, draft=True)


def _may_send_ahead(day: Day | None, me: Sheet) -> bool:
    skill = SKILLS.get(me.skill or "")
    if not (isinstance(skill, BattleSkill) and skill.ahead_of_duel and day and day.phase == "sealed"):
        return False
    return day.cell_of(me.id) is not None and me.id not in day.armed


def _trades(context: Context, me: Sheet) -> list[Sheet]:
    """The allies whom a scout can still send to the cell of the enemy that they found."""
    day = todays_map(context)
    if not day or day.phase != "sealed" or me.id in day.traded:
        return []
    enemy = day.placement(day.questions.get(me.id) or "")
    placed = ((who, day.cell_of(who.id)) for who in Sheets(context).roster if who.faction == me.faction)
    return [who for who, cell in placed if enemy and cell and cell.number != enemy.cell]


def _windows(context: Context, stored: Character) -> Iterator[str]:
    if (me := sheet_of(stored)) is None:
        return
    if _trades(context, me):
        yield "정찰 결과가 왔습니다. 전투가 열리기 전에 교체하거나, 그대로 진행하세요."
    if _may_send_ahead(todays_map(context), me):
        yield "대진이 마감되었습니다. 전투가 열리기 전에 스킬을 보내 두거나, 그대로 진행하세요."


def _operator_buttons(context: Context) -> Iterator[Button]:
    if names := [who.name for who in Sheets(context).roster if who.in_play]:
        yield Button("전투 열기", f"[전투/{names[0]}/{names[-1]}]", direct=True, draft=True)
        yield Button("시트 수정", f"[수정/{names[0]}/체력/120]", direct=True, draft=True)
        yield Button("대리", f"[대리/{names[0]}/공격]", direct=True, draft=True)


def _pastimes(context: Context, stored: Character | None) -> Iterator[Button]:
    me = sheet_of(stored)
    if me and (rival := next((who for who in Sheets(context).roster if who.faction != me.faction), None)):
        yield Button("대련/이름", f"[대련/{rival.name}]", draft=True)


def _awaited(context: Context) -> list[str]:
    day = _open_map(context)
    late = [faction for faction in Sheets(context).factions if day and faction not in day.lineups]
    return [who.id for faction in late for who in Sheets(context).speakers(faction)]


def _acceptances(context: Context) -> Iterator[AutoMove]:
    for who in Sheets(context).roster:
        if _is_challenged(context, who):
            yield AutoMove(_ACCEPT.label, who.handle, _ACCEPT)


def _lineups(context: Context, you: str, random: Random) -> Iterator[AutoMove]:
    if (day := _open_map(context)) is None:
        return
    for faction in Sheets(context).factions:
        speakers = [who.handle for who in Sheets(context).speakers(faction)]
        if faction not in day.lineups and you not in speakers:
            fighters = _fit_members(context, day, faction)
            random.shuffle(fighters)
            fighters.sort(key=lambda who: who.handle != you)  # you came to fight
            yield AutoMove(day.date, speakers[0], Button("배치", _lineup_command(day, fighters), direct=True))


def _unfinished_day(context: Context) -> str | None:
    day = todays_map(context)
    return str(day.date) if day and not day.finished else None


def _open_map(context: Context) -> Day | None:
    """Today's map, while it takes lineups."""
    day = todays_map(context)
    return day if day and day.phase == "lineups" else None


def _fit_members(context: Context, day: Day, faction: str) -> list[Sheet]:
    return [who for who in Sheets(context).roster if who.faction == faction and who.fit_for_map(day.date)]


def _lineup_command(day: Day, fighters: Sequence[Sheet]) -> str:
    entries = (f"{cell.number} {who.name}" for cell, who in zip(day.cells, fighters, strict=False))
    return f"[배치/{'/'.join(entries) or '없음'}]"


def _is_challenged(context: Context, who: Sheet) -> bool:
    challenge = context.records.get(CHALLENGES, who.id)
    return challenge is not None and context.now - challenge.at < timedelta(minutes=CHALLENGE_MINUTES)
