"""Refereeing 쥐를 잡자!, the rat hunt."""

from josagye.referee.book import Feature
from josagye.referee.rat_hunt import lobby, mastering, moves, views
from josagye.referee.rat_hunt.table import TABLE, reconcile

RAT_HUNT = Feature(
    specs=(*lobby.SPECS, *moves.SPECS, *views.SPECS, *mastering.SPECS),
    tables=(TABLE,),
    reconcile=reconcile,
    overview=views.overview,
    snapshot=views.snapshot,
)
