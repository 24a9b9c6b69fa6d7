"""Sauvemoi's part of the settings file."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from josagye.dice.notation import BadDice, parse_dice
from josagye.settings.schema import AnyCase, AsList, Count, Day, Number, Section, Settings, TimeOfDay, Word

NAME = "sauvemoi"


def _dice(text: str) -> str:
    try:
        if parse_dice(text):
            return text
    except BadDice:
        pass
    raise ValueError('주사위는 "1D100"처럼 적어 주세요')


class Period(Section):
    first_day: Day | None = None
    last_day: Day | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValueError(f"last_day({self.last_day})는 first_day({self.first_day})보다 앞설 수 없습니다")
        return self

    def covers(self, day: date) -> bool:
        return self.first_day is not None and self.first_day <= day <= (self.last_day or date.max)


class Schedule(Period):
    rest_days: Annotated[tuple[Day, ...], AsList] = ()
    map: TimeOfDay = time(12)
    bracket: TimeOfDay = time(18)
    battles: TimeOfDay = time(21)
    homework: TimeOfDay = time(1)

    @model_validator(mode="after")
    def _one_day(self) -> Self:
        # A time before the map's belongs to the small hours of the same game day.
        bracket, battles = ((moment < self.map, moment) for moment in (self.bracket, self.battles))
        if self.bracket == self.map or battles < bracket:
            times = f"map({self.map:%H:%M}), bracket({self.bracket:%H:%M}), battles({self.battles:%H:%M})"
            raise ValueError(f"시각은 하루 안에서 {times} 순서여야 합니다")
        return self


class Homework(Period):
    die: Annotated[str, AfterValidator(_dice)] = "1D100"

    @property
    def tasks(self) -> int | None:
        return (self.last_day - self.first_day).days + 1 if self.first_day and self.last_day else None


class Map(Section):
    cells: Count = Field(default=8, ge=1, le=24)
    rewards: dict[Word, Annotated[Count, Field(ge=0)]] | None = None
    consumable: Word = "소모품"  # the reward that 소모품탐지 finds

    @model_validator(mode="after")
    def _one_reward_a_cell(self) -> Self:
        if self.rewards is not None and (total := sum(self.rewards.values())) != self.cells:
            raise ValueError(f"rewards의 합({total})은 칸 수({self.cells})와 같아야 합니다")
        return self

    @property
    def pool(self) -> list[str]:
        """One reward for each cell; three orbs in eight unless the settings say otherwise."""
        orbs = round(self.cells * 3 / 8)
        usual = (("기억구슬", orbs), (self.consumable, self.cells - orbs))
        mix = self.rewards.items() if self.rewards else usual
        return [reward for reward, count in mix for _ in range(count)]


class Duel(Section):
    reaction_seconds: Number = Field(default=60, ge=0, le=86_400)
    require_link: bool = False
    show_hp: Annotated[Literal["final", "always"], AnyCase] = "final"
    shield_counts: bool = True
    tie: Annotated[Literal["roll", "draw"], AnyCase] = "roll"
    help_enemies: bool = False


class SauvemoiSettings(Settings):
    schedule: Schedule = Schedule()
    homework: Homework = Homework()
    map: Map = Map()
    duel: Duel = Duel()

    @property
    def day_starts(self) -> time:
        """A game day runs from one map time to the next, whatever midnight says."""
        return self.schedule.map if self.plays(NAME) else super().day_starts

    def moment(self, game_day: date, clock: time) -> datetime:
        """When the community's clocks show `clock` during that game day."""
        return datetime.combine(game_day + timedelta(days=clock < self.schedule.map), clock, self.zone)
