"""The time, as the moves bring it."""

from dataclasses import replace
from datetime import date, datetime, timedelta, timezone

from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.statuses import end_timed
from josagye.workbook.model import Workbook


def as_stored(moment: datetime) -> datetime:
    """JSON keeps an offset but no zone, and a battle must play alike before and after it is stored."""
    offset = moment.utcoffset()
    return moment if offset is None else moment.replace(tzinfo=timezone(offset))


def day_of(book: Workbook, moment: datetime) -> date:
    start = book.options.day_start
    return (moment - timedelta(hours=start.hour, minutes=start.minute)).date()


def pass_time(live: LiveBattle, moment: datetime) -> None:
    """It never runs backwards, since posts may be read out of order."""
    battle = live.battle
    battle.now = max(battle.now, as_stored(moment))
    today = day_of(live.book, battle.now)
    for who in battle.fighters:
        end_timed(live, who)
        if today != battle.today:
            who.used_today, who.entered = {}, replace(who.entered, used_today={})
    battle.today = today
