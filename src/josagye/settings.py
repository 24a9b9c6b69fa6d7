"""The settings file and the secrets from the environment."""

import difflib
import os
import re
import tomllib
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, SettingsConfigDict

from josagye.dice.notation import BadDice, parse_dice
from josagye.errors import UserError
from josagye.text import decode, parse_handle

DEFAULT_PATH = Path("config/josagye.toml")


def _handle(text: str) -> str:
    if handle := parse_handle(text):
        return handle
    raise ValueError("계정은 gm, @gm, @gm@서버 꼴로 적어 주세요")


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        similar = difflib.get_close_matches(name, available_timezones(), 1) or ["Asia/Seoul"]
        raise ValueError(f'없는 시간대입니다. "{similar[0]}"처럼 적어 주세요') from None
    return name


def _time_of_day(value: object) -> time:
    if isinstance(value, time):
        return value
    match = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?", str(value).strip())
    if not match:
        raise ValueError('시각은 "18:00"처럼 00:00부터 23:59 사이로 적어 주세요')
    return time(int(match[1]), int(match[2]), int(match[3] or 0))


def _dice(text: str) -> str:
    try:
        if parse_dice(text):
            return text
    except BadDice:
        pass
    raise ValueError('주사위는 "1D100"처럼 적어 주세요')


def _pair(text: str) -> str:
    if len(text) != 2 or text[0] == text[1]:
        raise ValueError('여는 괄호와 닫는 괄호를 "〈〉"처럼 붙여 적어 주세요')
    return text


TimeOfDay = Annotated[time, BeforeValidator(_time_of_day)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Period(Section):
    first_day: date | None = None
    last_day: date | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValueError(f"last_day({self.last_day})가 first_day({self.first_day})보다 앞섭니다")
        return self

    def covers(self, day: date) -> bool:
        return self.first_day is not None and self.first_day <= day <= (self.last_day or date.max)


class Schedule(Period):
    rest_days: tuple[date, ...] = ()
    map: TimeOfDay = time(12)
    bracket: TimeOfDay = time(18)
    battles: TimeOfDay = time(21)
    homework: TimeOfDay = time(1)

    @model_validator(mode="after")
    def _one_day(self) -> Self:
        # A time before the map's belongs to the small hours of the same game day.
        bracket, battles = ((moment < self.map, moment) for moment in (self.bracket, self.battles))
        if self.bracket == self.map or battles < bracket:
            raise ValueError("시각은 map, bracket, battles 순서여야 합니다")
        return self


class Homework(Period):
    die: Annotated[str, AfterValidator(_dice)] = "1D100"

    @property
    def tasks(self) -> int | None:
        return (self.last_day - self.first_day).days + 1 if self.first_day and self.last_day else None


class Map(Section):
    cells: int = Field(default=8, ge=1, le=24)
    rewards: dict[str, Annotated[int, Field(ge=0)]] | None = None

    @model_validator(mode="after")
    def _one_reward_a_cell(self) -> Self:
        if self.rewards is not None and (total := sum(self.rewards.values())) != self.cells:
            raise ValueError(f"rewards의 합({total})이 cells({self.cells})와 같아야 합니다")
        return self

    @property
    def pool(self) -> list[str]:
        """One reward for each cell; three orbs in eight unless the settings say otherwise."""
        orbs = round(self.cells * 3 / 8)
        mix = self.rewards or {"기억구슬": orbs, "소모품": self.cells - orbs}
        return [reward for reward, count in mix.items() for _ in range(count)]


class Duel(Section):
    reaction_seconds: float = Field(default=60, ge=0, le=86_400)
    require_link: bool = False
    show_hp: Literal["final", "always"] = "final"
    shield_counts: bool = True
    tie: Literal["roll", "draw"] = "roll"


class Hunt(Section):
    boss_armour_wears: bool = True
    craft_and_give: bool = False


class Worker(Section):
    poll_seconds: float = Field(default=5, gt=0, le=3600)


class Chat(Section):
    aliases: dict[str, str] = {}
    brackets: tuple[Annotated[str, AfterValidator(_pair)], ...] = ()


class Settings(Section):
    operators: tuple[Annotated[str, AfterValidator(_handle)], ...] = ()
    timezone: Annotated[str, AfterValidator(_zone)] = "Asia/Seoul"
    visibility: Literal["public", "unlisted", "private"] = "unlisted"
    remind_minutes: float = Field(default=10, gt=0, le=10_080)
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


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", extra="ignore", str_strip_whitespace=True
    )

    mastodon_base_url: str = ""
    mastodon_access_token: str = Field(default="", repr=False)
    x_api_key: str = Field(default="", repr=False)
    x_api_secret: str = Field(default="", repr=False)
    x_access_token: str = Field(default="", repr=False)
    x_access_token_secret: str = Field(default="", repr=False)
    x_api_base_url: str = ""
    database_url: str = Field(default="", repr=False)
    console_password: str = Field(default="", repr=False)
    josagye_config: str = ""


def load_settings(path: str | os.PathLike[str] = "") -> Settings:
    """The settings in `path`, else in the usual place, else the defaults."""
    file = Path(path or DEFAULT_PATH)
    data = read_toml(file) if path or file.exists() else {}
    try:
        settings = Settings.model_validate(data)
    except ValidationError as error:
        problems = "\n".join(f"- {_explain(problem)}" for problem in error.errors())
        raise UserError(f"설정 파일 {file}에 문제가 있습니다.\n{problems}") from None
    wording = file.parent / (settings.wording or "wording.toml")
    return settings.model_copy(update={"wording": wording if settings.wording or wording.exists() else None})


def read_text(file: Path) -> str:
    try:
        return decode(file.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except FileNotFoundError:
        raise UserError(f"파일이 없습니다: {file}") from None
    except OSError as error:
        raise UserError(f"파일을 열 수 없습니다: {file} ({error.strerror})") from None
    except UnicodeDecodeError:
        raise UserError(f"글자를 읽을 수 없습니다. UTF-8로 다시 저장해 주세요: {file}") from None


def read_toml(file: Path) -> dict[str, Any]:
    text = read_text(file)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.split("\n")
        found = re.search(r"line (\d+)", str(error))
        number = int(found[1]) if found else len(lines)
        raise UserError(
            f"{file} {number}번째 줄을 읽을 수 없습니다: {lines[number - 1].strip()}\n"
            f'글자는 곧은 따옴표(")로 감싸고, 한글로 된 키에도 따옴표를 붙여 주세요. ({error})'
        ) from None


_EXPECTED = {
    "int": "정수로 적어 주세요",
    "float": "숫자로 적어 주세요",
    "finite": "숫자로 적어 주세요",
    "bool": "true 또는 false로 적어 주세요",
    "date": "날짜는 2027-01-04처럼 적어 주세요",
    "string": "따옴표로 감싼 글자로 적어 주세요",
    "tuple": "[ ] 안에 나열해 주세요",
    "greater": "{bound}보다 작은 값은 쓸 수 없습니다",
    "less": "{bound}보다 큰 값은 쓸 수 없습니다",
    "literal": "{bound} 가운데 하나로 적어 주세요",
}


def _explain(problem: ErrorDetails) -> str:
    key = ".".join(str(part) for part in problem["loc"])
    bound = next(iter(problem.get("ctx", {}).values()), "")
    if problem["type"] == "extra_forbidden":
        return f"{key}: 없는 설정입니다. 혹시 {_similar_key(key)}인가요?"
    if problem["type"] == "value_error":
        advice = str(bound)
    elif problem["type"] == "greater_than":
        advice = f"{bound}보다 커야 합니다"
    else:
        advice = _EXPECTED.get(problem["type"].split("_")[0], "값의 꼴이 맞지 않습니다")
        advice = advice.format(bound=str(bound).replace(" or ", ", "))
    value = "" if isinstance(problem["input"], dict) else f" = {problem['input']}"
    return f"{key}{value}: {advice}."


def _similar_key(key: str) -> str:
    known = list(Settings.model_fields)
    for name, section in Settings():
        if isinstance(section, Section):
            known += [f"{name}.{field}" for field in type(section).model_fields]

    def likeness(other: str) -> tuple[float, float]:
        # The last part weighs first, so that a key under the wrong heading is sent to the right one.
        last = difflib.SequenceMatcher(None, key.rpartition(".")[2], other.rpartition(".")[2])
        return last.ratio(), difflib.SequenceMatcher(None, key, other).ratio()

    return max(known, key=likeness)
