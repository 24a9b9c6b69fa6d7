"""The season in the console: its map, tally, loot, homework and characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from josagye.features.sauvemoi.characters import Sheets, sheet_of
from josagye.features.sauvemoi.homework import open_task
from josagye.features.sauvemoi.lineups import listed
from josagye.features.sauvemoi.loot import loot_totals, tally
from josagye.features.sauvemoi.records import latest_map, today, todays_map
from josagye.features.sauvemoi.rules.day import Cell, Day
from josagye.features.sauvemoi.rules.sheet import MAX_HP, Sheet
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.game_runner import find_runner
from josagye.referee.pages.display import (
    Button,
    CharacterCard,
    Decision,
    Fact,
    Games,
    Gauge,
    Score,
    Scores,
    Section,
    Tag,
    Template,
)
from josagye.referee.pages.parts import ConsoleParts

_PACKAGE = "josagye.features.sauvemoi.pages"


@dataclass(frozen=True)
class _Square:
    cell: Cell
    fighters: list[str | None]  # a name for each faction


def stat_facts(who: Sheet) -> list[Fact]:
    stats = who.stats
    return [Fact("힘", stats.strength), Fact("판단력", stats.judgement), Fact("정확도", stats.accuracy)]


def hp_gauge(who: Sheet) -> Gauge:
    return Gauge(who.name, who.hp, MAX_HP, who.shield)


def _character(context: Context, stored: Character) -> CharacterCard:
    if (who := sheet_of(stored)) is None:
        return CharacterCard()
    skill = SKILLS[who.skill].name if who.skill else "스킬 없음"
    used = " · 오늘 사용함" if who.skill_used_on == today(context) else ""
    return CharacterCard(
        tags=[Tag("탈락", "bad")] if who.out else [Tag("뱃지 사용", "warn")] if who.badge_used else [],
        gauges=[hp_gauge(who)],
        facts=[*stat_facts(who), Fact("과제", f"{who.homework}회")],
        secrets=[Fact("스킬", skill + used)],
        buttons=[Button("수정", f"[수정/{who.name}/체력/{who.hp}]", draft=True)],
    )


def _facts(context: Context) -> Iterator[Fact]:
    if task := open_task(context):
        yield Fact((task.date, " 과제"), f"{len(task.entries)}명 제출", (task.due, " 마감"))


def _late_lineups(context: Context) -> Iterator[Decision]:
    day = todays_map(context)
    if day is None or all(cell.state != "waiting" for cell in day.cells):
        return
    for faction, late in day.late_lineups.items():
        if faction not in day.lineups or day.lineups[faction].sent_at < late.sent_at:
            name = context.people.faction_name(faction)
            cells = ", ".join(f"{number}번 {who}" for number, who in listed(context, late))
            yield Decision(
                (f"{name}의 늦은 배치 (", late.sent_at, " 제출)"),
                cells or "아무도 내보내지 않음",
                [Button("늦은 배치 받기", f"[배치승인/{name}]")],
            )


def _sections(context: Context) -> Iterator[Section]:
    yield Section("", [_map(context)])
    if scores := list(_scores(context)):
        yield Section("시즌 누적과 전리품", [Scores(scores)], "결산한 날까지")
    if ended := _ended_today(context):
        yield Section("오늘 끝난 전투", [Games(ended)])


def _map(context: Context) -> Template:
    day, people = latest_map(context), context.people
    values = {
        "day": day,
        "phase": day and ("끝남" if day.settled else context.voice.word("phase", day.phase)),
        "factions": {faction: people.faction_name(faction) for faction in Sheets(context).factions},
        "squares": [_square(context, day, cell) for cell in day.cells] if day else [],
    }
    return Template(_PACKAGE, "map.html", values)


def _square(context: Context, day: Day, cell: Cell) -> _Square:
    def placed(faction: str) -> str | None:
        lineup = day.lineups.get(faction)
        who = context.people.characters.get(lineup.cells.get(cell.number, "")) if lineup else None
        return who.name if who else None

    return _Square(cell, [placed(faction) for faction in Sheets(context).factions])


def _scores(context: Context) -> Iterator[Score]:
    cells, loot = tally(context), loot_totals(context)
    for colour, faction in enumerate(Sheets(context).factions):
        name = context.people.faction_name(faction)
        held = " · ".join(f"{item} {count}개" for item, count in loot.get(name, {}).items())
        yield Score(name, colour, cells[name], "칸", held or "전리품 없음")


def _ended_today(context: Context) -> list[str]:
    latest = {who.last_duel for who in Sheets(context).roster if who.last_duel}
    games = sorted((find_runner(context, game_id).game for game_id in latest), key=lambda game: game.number)
    return [game.id for game in games if game.ended and game.day >= today(context)]


CONSOLE = ConsoleParts(
    facts=_facts,
    decisions=_late_lineups,
    sections=_sections,
    character=_character,
    hints={
        "paused": "전투와 모든 마감이 멈춰 있습니다.",
        "command_example": "[수정/하린/체력/120]",
        "stand_in": (
            "플랫폼이 멈춘 동안에도 보낼 수 있지만, 스킬을 기다리는 판정은 플랫폼이 돌아온 뒤에 납니다."
        ),
        "stand_in_example": "공격, 스킬, 배치/1 하린/2 서아",
        "roster": (
            "이름, 계정, 진영, 힘, 판단력, 정확도 열이 있어야 합니다. "
            "스킬, 과제, 체력, 대표 열은 있으면 읽습니다. "
            "다시 가져오면 바뀐 칸만 반영하므로, 진행 중에 달라진 체력이나 과제는 그대로 남습니다."
        ),
        "roster_example": "이름\t계정\t진영\t힘\t판단력\t정확도\n하린\tharin\t기사단\t5\t3\t2",
        "tallies": "스킬, 체력, 보상이 들어 있습니다.",
    },
    style=files(_PACKAGE).joinpath("map.css").read_text("utf-8"),
)
