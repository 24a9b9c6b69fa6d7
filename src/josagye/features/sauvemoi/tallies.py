"""The season in tables. They hold skills, HP and rewards, so they are for operators only."""

from collections.abc import Iterator

from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.game_type import DUEL
from josagye.features.sauvemoi.loot import loot_totals
from josagye.features.sauvemoi.records import DAYS
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.referee.context import Context
from josagye.referee.display_names import player_name
from josagye.referee.game_runner import history
from josagye.referee.reporting import Row, Tally

_ENDINGS = {
    None: "진행 중",
    "knockout": "쓰러짐",
    "double_knockout": "둘 다 쓰러짐",
    "flight": "도주",
    "forfeit": "몰수",
    "points": "판정",
    "void": "취소",
}
_CELL_STATES = {"waiting": "대기", "fighting": "전투 중", "settled": "끝남"}


def _character_rows(context: Context) -> Iterator[Row]:
    duels = [g.state for g in history(context, DUEL) if g.ended and not g.state.practice]
    takers = [cell.taken_by for day in context.records.all(DAYS).values() for cell in day.cells]
    for who in Sheets(context).roster:
        winners = [duel.winner for duel in duels if who.id in DUEL.members(duel) and duel.ending != "void"]
        won, drawn = winners.count(who.id), winners.count(None)
        yield (
            *(
                who.name,
                who.handle,
                context.people.faction_name(who.faction),
                who.stats.strength,
                who.stats.judgement,
                who.stats.accuracy,
            ),
            *(SKILLS[who.skill].name if who.skill else None, who.homework, who.hp, who.shield),
            "사용" if who.badge_used else None,
            "하차" if who.retired else "탈락" if who.out else "활동",
            *(won, len(winners) - won - drawn, drawn, takers.count(who.id)),
        )


def _battle_rows(context: Context) -> Iterator[Row]:
    for game in history(context, DUEL):
        duel = game.state
        yield (
            *(game.id, game.day, "대련" if duel.practice else "전투", duel.cell),
            *(player_name(context, fighter.id) for fighter in duel.fighters),
            *(duel.winner and player_name(context, duel.winner), _ENDINGS[duel.ending], duel.turn),
            *(fighter.hp for fighter in duel.fighters),
        )


def cell_rows(context: Context) -> Iterator[Row]:
    for _, day in sorted(context.records.all(DAYS).items()):
        for cell in day.cells if day.phase != "skipped" else ():
            placed = ", ".join(player_name(context, who) for who in day.fighters_in(cell.number))
            yield (
                *(day.date, cell.number, cell.reward, placed or None, _CELL_STATES[cell.state]),
                cell.winner and context.people.faction_name(cell.winner),
                *(cell.taken_by and player_name(context, cell.taken_by), cell.duel),
            )


def _loot_rows(context: Context) -> Iterator[Row]:
    for faction, items in loot_totals(context).items():
        yield from ((faction, item, count) for item, count in items.items())


TALLIES = {
    "characters": Tally(
        "캐릭터",
        [
            "이름",
            "계정",
            "진영",
            "힘",
            "판단력",
            "정확도",
            "스킬",
            "과제",
            "체력",
            "보호막",
            "뱃지",
            "상태",
            "승",
            "패",
            "무",
            "차지한 칸",
        ],
        _character_rows,
    ),
    "battles": Tally(
        "전투",
        ["게임", "날짜", "종류", "칸", "캐릭터1", "캐릭터2", "승자", "결말", "턴", "체력1", "체력2"],
        _battle_rows,
    ),
    "cells": Tally(
        "칸", ["날짜", "칸", "보상", "배치", "상태", "차지한 진영", "차지한 캐릭터", "게임"], cell_rows
    ),
    "loot": Tally("전리품", ["진영", "전리품", "개수"], _loot_rows),
}
