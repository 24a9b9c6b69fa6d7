"""The season in tables. They hold skills, HP and rewards, so they are for operators only."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from josagye.games.sauvemoi.skills import SKILLS
from josagye.referee.desk import Desk
from josagye.referee.play import history
from josagye.referee.sauvemoi.loot import ledger
from josagye.referee.sauvemoi.shelves import DAYS
from josagye.referee.sauvemoi.table import TABLE
from josagye.reports.names import player_name
from josagye.reports.spreadsheets import Row, to_csv, to_xlsx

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


@dataclass(frozen=True)
class Tally:
    title: str
    header: str  # the columns, with commas between
    rows: Callable[[Desk], Iterator[Row]]

    def table(self, desk: Desk) -> list[Row]:
        return [self.header.split(","), *self.rows(desk)]


def tally_csv(desk: Desk, key: str) -> bytes:
    return to_csv(TALLIES[key].table(desk))


def tallies_xlsx(desk: Desk) -> bytes:
    return to_xlsx({tally.title: tally.table(desk) for tally in TALLIES.values()})


def _character_rows(desk: Desk) -> Iterator[Row]:
    duels = [g.state for g in history(desk, TABLE) if g.ended and not g.state.practice]
    takers = [cell.taken_by for day in desk.records.all(DAYS).values() for cell in day.cells]
    for who in desk.people.roster:
        winners = [duel.winner for duel in duels if who.id in TABLE.members(duel) and duel.ending != "void"]
        won, drawn = winners.count(who.id), winners.count(None)
        yield (
            *(
                who.name,
                who.handle,
                desk.people.faction_name(who.faction),
                who.stats.strength,
                who.stats.judgement,
                who.stats.accuracy,
            ),
            *(SKILLS[who.skill].name if who.skill else None, who.homework, who.hp, who.shield),
            "사용" if who.badge_used else None,
            "하차" if who.retired else "탈락" if who.out else "활동",
            *(won, len(winners) - won - drawn, drawn, takers.count(who.id)),
        )


def _battle_rows(desk: Desk) -> Iterator[Row]:
    for game in history(desk, TABLE):
        duel = game.state
        yield (
            *(game.id, game.day, "대련" if duel.practice else "전투", duel.cell),
            *(player_name(desk, fighter.id) for fighter in duel.fighters),
            *(duel.winner and player_name(desk, duel.winner), _ENDINGS[duel.ending], duel.turn),
            *(fighter.hp for fighter in duel.fighters),
        )


def cell_rows(desk: Desk) -> Iterator[Row]:
    for _, day in sorted(desk.records.all(DAYS).items()):
        for cell in day.cells if day.phase != "skipped" else ():
            placed = ", ".join(player_name(desk, who) for who in day.fighters_in(cell.number))
            yield (
                *(day.date, cell.number, cell.reward, placed or None, _CELL_STATES[cell.state]),
                cell.winner and desk.people.faction_name(cell.winner),
                *(cell.taken_by and player_name(desk, cell.taken_by), cell.duel),
            )


def _loot_rows(desk: Desk) -> Iterator[Row]:
    for faction, items in ledger(desk).items():
        yield from ((faction, item, count) for item, count in items.items())


TALLIES = {
    "characters": Tally(
        "캐릭터",
        "이름,계정,진영,힘,판단력,정확도,스킬,과제,체력,보호막,뱃지,상태,승,패,무,차지한 칸",
        _character_rows,
    ),
    "battles": Tally("전투", "게임,날짜,종류,칸,캐릭터1,캐릭터2,승자,결말,턴,체력1,체력2", _battle_rows),
    "cells": Tally("칸", "날짜,칸,보상,배치,상태,차지한 진영,차지한 캐릭터,게임", cell_rows),
    "loot": Tally("전리품", "진영,전리품,개수", _loot_rows),
}
