"""One day's map: its hidden rewards, the sealed lineups, and who took which cell."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Literal

from josagye.events import Refusal
from josagye.features.sauvemoi.rules.sheet import Sheet

CONSUMABLE = "소모품"
CELLS_AT_A_TIME = 2


@dataclass
class Cell:
    number: int
    reward: str
    state: Literal["waiting", "fighting", "settled"] = "waiting"
    duel: str | None = None
    winner: str | None = None  # a faction
    taken_by: str | None = None  # a character
    parked: bool = False  # later cells do not wait for it
    delay_reported: bool = False


@dataclass
class Lineup:
    cells: dict[int, str]  # cell number to character
    sender: str
    sent_at: datetime


@dataclass(frozen=True)
class Placement:
    """A fighter as they stood when the bracket closed. Intel answers from this and is never corrected."""

    character: str
    name: str
    faction: str
    cell: int
    standing: int


@dataclass
class Day:
    date: date
    cells: list[Cell]
    secret: str  # the shuffle's own, never published
    bracket_at: datetime
    battles_at: datetime
    phase: Literal["lineups", "sealed", "battles", "skipped"] = "lineups"
    shown_at: datetime | None = None  # when the map's post went up
    told: str = ""  # the timetable as last announced
    reminded: bool = False
    lineups: dict[str, Lineup] = field(default_factory=dict)
    late_lineups: dict[str, Lineup] = field(default_factory=dict)
    bracket: list[Placement] = field(default_factory=list)
    questions: dict[str, str | None] = field(default_factory=dict)  # who asked for intel, and about whom
    traded: list[str] = field(default_factory=list)
    armed: dict[str, str] = field(default_factory=dict)  # skills sent ahead of a duel, earliest first
    announced: list[str | None] | None = None  # each cell's taker, as the last recap gave it
    consumable: str = CONSUMABLE  # what the settings called the consumable when the rewards were shuffled

    @property
    def settled(self) -> bool:
        return all(cell.state == "settled" for cell in self.cells)

    @property
    def finished(self) -> bool:
        return self.phase == "skipped" or (self.settled and self.announced == self.takers)

    @property
    def timetable(self) -> str:
        """What players must hear of when it changes."""
        return (
            "off"
            if self.phase == "skipped"
            else f"{self.bracket_at.timestamp()} {self.battles_at.timestamp()}"
        )

    @property
    def takers(self) -> list[str | None]:
        return [cell.taken_by for cell in self.cells]

    def is_in_time(self, at: datetime) -> bool:
        """Whether a post makes the bracket. What counts is its date, however late it was read."""
        return self.phase == "lineups" or at < self.bracket_at

    def fighters_in(self, number: int) -> list[str]:
        return [lineup.cells[number] for lineup in self.lineups.values() if number in lineup.cells]

    def cell_of(self, character_id: str) -> Cell | None:
        return next((cell for cell in self.cells if character_id in self.fighters_in(cell.number)), None)

    def placement(self, character_id: str) -> Placement | None:
        return next((placed for placed in self.bracket if placed.character == character_id), None)

    def replace_lineup(self, faction: str, lineup: Lineup) -> None:
        """Cells that have opened keep their fighters, and those fighters take no second cell."""
        earlier = self.lineups[faction].cells if faction in self.lineups else {}
        opened = {cell.number for cell in self.cells if cell.state != "waiting"}
        fixed = {number: who for number, who in earlier.items() if number in opened}
        free = {n: who for n, who in lineup.cells.items() if n not in opened and who not in fixed.values()}
        self.lineups[faction] = replace(lineup, cells=dict(sorted((fixed | free).items())))

    def cells_to_open(self) -> list[Cell]:
        """The waiting cells of the first pair that is not done with."""
        for start in range(0, len(self.cells), CELLS_AT_A_TIME):
            pair = self.cells[start : start + CELLS_AT_A_TIME]
            if any(cell.state != "settled" and not cell.parked for cell in pair):
                reached = self.cells[: start + CELLS_AT_A_TIME]
                return [cell for cell in reached if cell.state == "waiting"]
        return [cell for cell in self.cells if cell.state == "waiting"]


def new_day(
    day: date, rewards: Sequence[str], secret: str, bracket_at: datetime, battles_at: datetime
) -> Day:
    shuffled = random.Random(secret).sample(rewards, len(rewards))
    cells = [Cell(number, reward) for number, reward in enumerate(shuffled, start=1)]
    return Day(day, cells, secret, bracket_at, battles_at)


def check_lineup(day: Day, sender: Sheet, entries: Sequence[tuple[int, Sheet]], at: datetime) -> Lineup:
    """The lineup that `entries` spell. A refusal depends on nothing that the other faction did."""
    cells: dict[int, str] = {}
    for number, who in entries:
        if not 1 <= number <= len(day.cells):
            raise Refusal("lineup.no_such_cell", cell=number, cells=len(day.cells))
        if who.faction != sender.faction:
            raise Refusal("lineup.not_yours", name=who.name)
        if not who.fit_for_map(day.date):
            raise Refusal("lineup.unfit", name=who.name)
        if number in cells:
            raise Refusal("lineup.cell_twice", cell=number)
        if who.id in cells.values():
            raise Refusal("lineup.fighter_twice", name=who.name)
        cells[number] = who.id
    return Lineup(dict(sorted(cells.items())), sender.id, at)
