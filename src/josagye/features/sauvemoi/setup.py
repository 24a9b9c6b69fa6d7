"""What `josagye init` asks about a season, and what `josagye doctor` checks of it."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime
from functools import partial

from josagye.errors import UserError
from josagye.features.sauvemoi.settings import Period, SauvemoiSettings
from josagye.findings import Finding
from josagye.referee.setup import Answers, Ask, Setup
from josagye.settings import Settings
from josagye.text import parse_date


def _questions(ask: Ask) -> Answers:
    season = _ask_period(ask, "맵을 여는")
    rests = season.first_day and ask("맵을 쉬는 날 (여럿이면 쉼표로, 없으면 Enter)", partial(_days, season))
    homework = _ask_period(ask, "과제를 받는")
    return {
        "schedule.first_day": season.first_day,
        "schedule.last_day": season.last_day,
        "schedule.rest_days": rests or None,
        "homework.first_day": homework.first_day,
        "homework.last_day": homework.last_day,
    }


def _ask_period(ask: Ask, purpose: str) -> Period:
    first = ask(f"{purpose} 첫날 (예: 2027-01-04, 없으면 Enter)", partial(_day, date.min))
    last = first and ask(f"{purpose} 마지막 날 (미정이면 Enter)", partial(_day, first))
    return Period(first_day=first, last_day=last)


def _day(earliest: date, answer: str) -> date | None:
    day = parse_date(answer)
    if answer and not day:
        raise UserError(f"날짜로 읽을 수 없습니다: {answer}. 2027-01-04처럼 연도부터 적어 주세요.")
    if day and day < earliest:
        raise UserError(f"첫날({earliest})보다 앞설 수 없습니다.")
    return day


def _days(season: Period, answer: str) -> tuple[date, ...]:
    days = {day for word in re.split("[,，]", answer) if (day := _day(date.min, word.strip()))}
    if outside := [day for day in days if not season.covers(day)]:
        raise UserError(f"맵을 여는 기간 밖의 날입니다: {min(outside)}")
    return tuple(sorted(days))


def _checks(settings: Settings) -> Iterator[Finding]:
    own = SauvemoiSettings.of(settings)
    schedule, wanted, rewards = own.schedule, own.map.consumable, dict.fromkeys(own.map.pool)
    if schedule.first_day is None:
        yield Finding(
            "warning", "일정이 없어 맵을 열지 않습니다.", "맵을 쓰려면 [schedule]에 first_day를 적어 주세요."
        )
    elif schedule.last_day and schedule.last_day < settings.game_day(datetime.now(UTC)):
        over = f"시즌의 마지막 날({schedule.last_day})이 지났습니다."
        yield Finding("warning", over, "[schedule]에 적은 날짜의 연도를 확인해 주세요.")
    if schedule.first_day and wanted not in rewards:
        yield Finding(
            "warning",
            f"맵의 보상({', '.join(rewards)})에 소모품탐지가 찾을 것({wanted})이 없습니다.",
            '[map]에 consumable = "보상 이름"을 적어 주세요. 그대로 두면 그 스킬은 늘 없다고 답합니다.',
        )
    if stray := [str(day) for day in schedule.rest_days if not schedule.covers(day)]:
        yield Finding("warning", f"시즌 밖의 쉬는 날: {', '.join(stray)}", "rest_days를 확인해 주세요.")


SETUP = Setup(_questions, _checks, title="Sauvemoi")
