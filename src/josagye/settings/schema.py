"""What the settings file may hold."""

import difflib
import re
from collections import Counter
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from josagye.dice.notation import BadDice, parse_dice
from josagye.text import clean, fold, parse_date, parse_handle


def _handle(text: str) -> str:
    if handle := parse_handle(text):
        return handle
    raise ValueError("계정은 gm, @gm, @gm@서버 꼴로 적어 주세요")


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        similar = difflib.get_close_matches(name.title(), available_timezones(), 1, 0.8) or ["Asia/Seoul"]
        raise ValueError(f'없는 시간대입니다. "{similar[0]}"처럼 적어 주세요') from None
    return name


def _time_of_day(value: object) -> time:
    if isinstance(value, time) and value.tzinfo is None:
        return value
    match = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?", fold(str(value)))
    if not match:
        raise ValueError('시각은 "18:00"처럼 00:00부터 23:59 사이로 적어 주세요')
    return time(int(match[1]), int(match[2]), int(match[3] or 0))


def _day(value: object) -> date:
    if day := parse_date(str(value)):
        return day
    raise ValueError("날짜는 2027-01-04처럼 적어 주세요")


def _listed(value: object) -> object:
    """One item needs no brackets."""
    return [value] if isinstance(value, str | date) else value


def _no_switch(value: object) -> object:
    if isinstance(value, bool):  # Python would take it for 0 or 1
        raise ValueError("숫자로 적어 주세요")
    return value


def _word(text: str) -> str:
    """Something that people will type inside a command."""
    word = " ".join(clean(text).split())
    if not word or re.search(r"[/\[\]【】]", fold(word)):
        raise ValueError("비워 두거나 / [ ] 기호를 넣을 수 없습니다")
    return word


def _dice(text: str) -> str:
    try:
        if parse_dice(text):
            return text
    except BadDice:
        pass
    raise ValueError('주사위는 "1D100"처럼 적어 주세요')


def _pair(text: str) -> str:
    if len(text) != 2 or text[0] == text[1] or re.search(r"[\w\s/@+-]", text):
        raise ValueError('여는 괄호와 닫는 괄호를 "〈〉"처럼 붙여 적어 주세요')
    return text


TimeOfDay = Annotated[time, BeforeValidator(_time_of_day)]
Day = Annotated[date, BeforeValidator(_day)]
Number = Annotated[float, BeforeValidator(_no_switch)]
Count = Annotated[int, BeforeValidator(_no_switch)]
Word = Annotated[str, AfterValidator(_word)]
Handle = Annotated[str, AfterValidator(_handle)]
AnyCase = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
Pair = Annotated[str, AfterValidator(_pair)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True)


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
    rest_days: Annotated[tuple[Day, ...], BeforeValidator(_listed)] = ()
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
        mix = self.rewards or Counter({"기억구슬": orbs}) + Counter({self.consumable: self.cells - orbs})
        return [reward for reward, count in mix.items() for _ in range(count)]


class Duel(Section):
    reaction_seconds: Number = Field(default=60, ge=0, le=86_400)
    require_link: bool = False
    show_hp: Annotated[Literal["final", "always"], AnyCase] = "final"
    shield_counts: bool = True
    tie: Annotated[Literal["roll", "draw"], AnyCase] = "roll"
    help_enemies: bool = False


class Hunt(Section):
    boss_armour_wears: bool = True
    craft_and_give: bool = False
    auto_pass: bool = True
    lobby_minutes: Number = Field(default=120, gt=0, le=10_080)


class Worker(Section):
    poll_seconds: Number = Field(default=5, gt=0, le=3600)


class Chat(Section):
    aliases: dict[Word, str] = {}
    brackets: Annotated[tuple[Pair, ...], BeforeValidator(_listed)] = ()


class Settings(Section):
    operators: Annotated[tuple[Handle, ...], BeforeValidator(_listed)] = ()
    timezone: Annotated[str, AfterValidator(_zone)] = "Asia/Seoul"
    visibility: Annotated[Literal["public", "unlisted", "private"], AnyCase] = "unlisted"
    remind_minutes: Number = Field(default=10, gt=0, le=10_080)
    wording: Path | None = None
    schedule: Schedule = Schedule()
    homework: Homework = Homework()
    map: Map = Map()
    duel: Duel = Duel()
    hunt: Hunt = Hunt()
    worker: Worker = Worker()
    chat: Chat = Chat()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def game_day(self, moment: datetime) -> date:
        """A game day runs from one map time to the next, whatever midnight says."""
        local = moment.astimezone(self.zone)
        return local.date() - timedelta(days=local.time() < self.schedule.map)

    def moment(self, game_day: date, clock: time) -> datetime:
        """When the community's clocks show `clock` during that game day."""
        return datetime.combine(game_day + timedelta(days=clock < self.schedule.map), clock, self.zone)
