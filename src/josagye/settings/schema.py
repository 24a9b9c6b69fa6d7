"""What the settings file may hold."""

import difflib
import re
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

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
AsList = BeforeValidator(_listed)
AnyCase = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
Pair = Annotated[str, AfterValidator(_pair)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True)


class Worker(Section):
    poll_seconds: Number = Field(default=5, gt=0, le=3600)


class WorkbookSettings(Section):
    sources: Annotated[tuple[Annotated[str, Field(min_length=1)], ...], AsList] = ()
    poll_seconds: Number = Field(default=60, gt=0, le=86_400)


class Chat(Section):
    aliases: dict[Word, str] = {}
    brackets: Annotated[tuple[Pair, ...], AsList] = ()


class Settings(Section):
    """The keys that belong to no feature. A feature adds its own in a subclass, and the wiring joins them."""

    games: Annotated[tuple[Annotated[str, AnyCase], ...], AsList] | None = None  # None: the usual ones
    operators: Annotated[tuple[Handle, ...], AsList] = ()
    timezone: Annotated[str, AfterValidator(_zone)] = "Asia/Seoul"
    visibility: Annotated[Literal["public", "unlisted", "private"], AnyCase] = "unlisted"
    remind_minutes: Number = Field(default=10, gt=0, le=10_080)
    wording: Path | None = None
    worker: Worker = Worker()
    chat: Chat = Chat()
    workbook: WorkbookSettings = WorkbookSettings()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def day_starts(self) -> time:
        """When the day of the logs turns. A game with a calendar of its own may move it."""
        return time()

    def game_day(self, moment: datetime) -> date:
        local = moment.astimezone(self.zone)
        return local.date() - timedelta(days=local.time() < self.day_starts)

    def plays(self, game: str) -> bool:
        """Whether these settings leave a built-in game switched on."""
        return self.games is None or game in self.games

    @classmethod
    def of(cls, settings: "Settings") -> Self:
        """The joined settings, typed as one feature's."""
        if not isinstance(settings, cls):
            raise TypeError(f"the wiring has not joined {cls.__name__}")
        return settings
