"""Refereeing 쥐를 잡자!, the rat hunt."""

from josagye.features.rat_hunt import lobby, mastering, moves, views
from josagye.features.rat_hunt.game_type import HUNT, reconcile
from josagye.referee.registry import Feature

RAT_HUNT = Feature(
    specs=(*lobby.SPECS, *moves.SPECS, *views.SPECS, *mastering.SPECS),
    game_types=(HUNT,),
    reconcile=reconcile,
    overview=views.overview,
    snapshot=views.snapshot,
)
