"""Refereeing 쥐를 잡자!, the rat hunt."""

from josagye.features.rat_hunt import lobby, mastering, moves, views
from josagye.features.rat_hunt.game_type import HUNT, reconcile
from josagye.features.rat_hunt.settings import HuntSettings
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.settings import Settings
from josagye.workbook.model import Workbook


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    return Feature(
        specs=(*lobby.SPECS, *moves.SPECS, *views.SPECS, *mastering.SPECS),
        game_types=(HUNT,),
        reconcile=reconcile,
        overview=views.overview,
        snapshot=views.snapshot,
    )


RAT_HUNT = FeatureDefinition("rat_hunt", _build, HuntSettings, is_game=True)
