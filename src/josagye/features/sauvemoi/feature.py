"""Refereeing Sauvemoi: its duels, its days and its characters."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from josagye.features.sauvemoi import (
    calendar,
    day_commands,
    distribution,
    hand_ins,
    homework,
    lineups,
    loot,
    moves,
    new_season,
    opening,
    rescheduling,
    rest_days,
    rulings,
    sheets,
    skill_reading,
    skills,
    status,
    views,
    workbook_stats,
)
from josagye.features.sauvemoi.game_type import DUEL
from josagye.features.sauvemoi.pages.console import CONSOLE
from josagye.features.sauvemoi.pages.duel_view import DuelView
from josagye.features.sauvemoi.pages.rehearsal import rehearsal_parts
from josagye.features.sauvemoi.reconcile import reconcile, why_act_stands
from josagye.features.sauvemoi.records import CALENDAR, DAYS, LOOT, REST_DAYS, TASKS, VERDICT
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.features.sauvemoi.setup import SETUP
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.reporting import Demo, OddsCommand, Reports
from josagye.settings import Settings
from josagye.workbook.model import Workbook

_COMMANDS = (
    moves,
    opening,
    status,
    skills,
    lineups,
    hand_ins,
    homework,
    rulings,
    day_commands,
    loot,
)


def _reports() -> Reports:
    from josagye.features.sauvemoi.reports import REPORTS

    return REPORTS


def _odds() -> Sequence[OddsCommand]:
    from josagye.features.sauvemoi.odds.command import COMMANDS

    return COMMANDS


def _draw(picture: Mapping[str, Any]) -> bytes:
    from josagye.features.sauvemoi.pictures import draw  # Pillow's memory is spent only where there are maps

    return draw(picture)


_EXAMPLES = {
    "도움말": ("[도움말]", "[도움말/전투]"),
    "되돌리기": ("[되돌리기/하린]", "[되돌리기/하린/더]", "[되돌리기/하린/게임밖]", "[되돌리기/duel-1]"),
    "대리": ("[대리/하린/공격]", "[대리/하린/스킬]", "[대리/duel-1/선공]"),
    "공지예약": ("[공지예약/20:30/곧 전투가 시작됩니다]",),
}


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    specs = [spec for module in _COMMANDS for spec in module.SPECS]
    return Feature(
        specs=[*specs, distribution.SPEC] if workbook else specs,
        examples=sheets.EXAMPLES | _EXAMPLES,
        keeps_verbs=True,
        game_types=(DUEL,),
        record_types=(DAYS, CALENDAR, REST_DAYS, VERDICT, TASKS, LOOT),
        deadlines=(rescheduling.deadlines, calendar.deadlines, rest_days.deadlines, homework.deadlines),
        on_posted={"map": calendar.on_map_posted},
        postponable=lambda context: (*calendar.postponable(context), *homework.postponable(context)),
        why_act_stands=why_act_stands,
        reconcile=reconcile,
        hooks=(
            sheets.SheetHooks(SauvemoiSettings.of(settings).homework.tasks),
            *workbook_stats.HOOKS,
            *new_season.HOOKS,
        ),
        overview=views.overview,
        snapshot=views.snapshot,
        reports=_reports,
        pictures={"map": _draw, "recap": _draw},
        questions=(skill_reading.hp_swap_question, opening.challenge_question),
        hints=(hand_ins.hint_at_homework, lineups.hint_at_lineup, skill_reading.hint_at_skill),
        posts_needed=views.posts_needed,
        game_views={DUEL.record_type.kind: DuelView()},
        console=CONSOLE,
        rehearsal=rehearsal_parts(SauvemoiSettings.of(settings)),
    )


SAUVEMOI = FeatureDefinition(
    "sauvemoi",
    _build,
    SauvemoiSettings,
    is_game=True,
    fits_roster=workbook_stats.fits_roster,
    in_workbook=workbook_stats.in_workbook,
    setup=SETUP,
    odds=_odds,
    demos=(Demo("day", "시즌의 하루", files(__package__) / "demo"),),
)
