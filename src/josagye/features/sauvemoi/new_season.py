"""What a new season can reset of Sauvemoi. The old season's days and duels stay, for the logs."""

from dataclasses import replace
from functools import partial
from typing import Any

from josagye.community.seasons import OnNewSeason, SeasonPart
from josagye.events import Refusal, private
from josagye.features.sauvemoi.calendar import update_calendar
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.loot import held_by
from josagye.features.sauvemoi.records import CALENDAR, DAYS, LOOT, TASKS, VERDICT, LootEntry, Verdict
from josagye.features.sauvemoi.rules.sheet import BASE_POINTS, MAX_HP
from josagye.referee.context import Context
from josagye.referee.mail import TERMINAL
from josagye.referee.records import ONLY


def _begin(context: Context) -> None:
    records = context.records
    if records.live(TASKS) or not all(day.finished for day in records.live(DAYS).values()):
        raise Refusal("new_season.day_running")
    _set_on_every_sheet(context, last_duel=None)  # so that points can be moved until the first battle
    if records.get(VERDICT, ONLY):
        records.put(VERDICT, ONLY, Verdict())
    context.mail.whisper(TERMINAL, [private("new_season.dates")])


def _set_on_every_sheet(context: Context, **values: Any) -> None:
    sheets = Sheets(context)
    for sheet in sheets.roster:
        sheets.put(replace(sheet, **values))


def _reset_homework(context: Context) -> None:
    _set_on_every_sheet(context, homework=0, allowance=0)
    if names := [who.name for who in Sheets(context).roster if who.stats.points > BASE_POINTS]:
        context.mail.whisper(TERMINAL, [private("new_season.overspent", names=names)])


def _reset_cells(context: Context) -> None:
    if (calendar := context.records.get(CALENDAR, ONLY)) and calendar.latest_map:
        update_calendar(context, latest_map=None, tally_after=calendar.latest_map, tally_owed=False)


def _reset_loot(context: Context) -> None:
    """Loot is read off the maps, so it is written off with entries of its own."""
    for faction in dict.fromkeys(who.faction for who in Sheets(context).roster):
        for item, count in held_by(context, faction).items():
            context.records.put(LOOT, str(context.next_number("loot")), LootEntry(faction, item, -count))


HOOKS = (
    OnNewSeason(_begin),
    SeasonPart("hp", partial(_set_on_every_sheet, hp=MAX_HP, shield=0, out=False, revived_on=None)),
    SeasonPart("badges", partial(_set_on_every_sheet, badge_used=False, revived_on=None)),
    SeasonPart("cells", _reset_cells),
    SeasonPart("loot", _reset_loot),
    SeasonPart("homework", _reset_homework),
)
