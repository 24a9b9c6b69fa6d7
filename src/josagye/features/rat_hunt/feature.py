"""Refereeing 쥐를 잡자!, the rat hunt."""

from collections.abc import Sequence
from importlib.resources import files

from josagye.features.rat_hunt import lobby, mastering, moves, views, words
from josagye.features.rat_hunt.game_type import HUNT, reconcile
from josagye.features.rat_hunt.pages import REHEARSAL, HuntView
from josagye.features.rat_hunt.settings import HuntSettings
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.reporting import Demo, OddsCommand, Reports
from josagye.settings import Settings
from josagye.workbook.model import Workbook


def _reports() -> Reports:
    from josagye.features.rat_hunt.reports import REPORTS

    return REPORTS


def _odds() -> Sequence[OddsCommand]:
    from josagye.features.rat_hunt.odds.command import COMMANDS

    return COMMANDS


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    return Feature(
        specs=(*lobby.SPECS, *moves.SPECS, *views.SPECS, *mastering.SPECS),
        keeps_verbs=True,
        newer_verbs=(words.SET_RAT,),
        game_types=(HUNT,),
        reconcile=reconcile,
        overview=views.overview,
        snapshot=views.snapshot,
        game_views={HUNT.record_type.kind: HuntView()},
        rehearsal=REHEARSAL,
        reports=_reports,
    )


RAT_HUNT = FeatureDefinition(
    "rat_hunt",
    _build,
    HuntSettings,
    is_game=True,
    odds=_odds,
    demos=(Demo("hunt", "쥐를 잡자!", files(__package__) / "demo"),),
)
