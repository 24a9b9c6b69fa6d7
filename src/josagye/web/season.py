"""The season as the pages show it."""

from dataclasses import dataclass

from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.rules.character import Character
from josagye.features.sauvemoi.rules.day import Cell, Day
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.referee.context import Context


@dataclass(frozen=True)
class Side:
    id: str
    name: str
    rank: int  # picks its colour
    members: list[Character]


@dataclass(frozen=True)
class Square:
    cell: Cell
    fighters: list[Character | None]  # one for each side
    winner: Side | None


def skill_name(skill: str | None) -> str:
    return SKILLS[skill].name if skill else "없음"


def factions(context: Context) -> list[Side]:
    people, sheets = context.people, Sheets(context)
    return [
        Side(faction, people.faction_name(faction), rank, list(map(sheets.shown, sheets.members(faction))))
        for rank, faction in enumerate(sheets.factions)
    ]


def squares(context: Context, day: Day) -> list[Square]:
    sides, characters = factions(context), Sheets(context)

    def placed(side: Side, cell: Cell) -> Character | None:
        lineup = day.lineups.get(side.id)
        return characters.get(lineup.cells.get(cell.number, "")) if lineup else None

    return [
        Square(
            cell,
            [placed(side, cell) for side in sides],
            next((s for s in sides if s.id == cell.winner), None),
        )
        for cell in day.cells
    ]
