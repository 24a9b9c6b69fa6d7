"""Operators' commands that hold for every game."""

from josagye.referee import pauses, switching
from josagye.referee.acts import LOGGED_ACTS
from josagye.referee.feature import Feature
from josagye.referee.operators import control, deliveries, overview, revert, undo
from josagye.referee.records import CANCELLED, FACTIONS, FORMER_IDS

OPERATORS = Feature(
    specs=(*overview.SPECS, *undo.SPECS, *control.SPECS, *revert.SPECS, *deliveries.SPECS),
    needs_games=("전투취소",),
    keeps_verbs=True,
    newer_verbs=("전송확인",),
    record_types=(CANCELLED, FACTIONS, FORMER_IDS, LOGGED_ACTS),
    acts=undo.acts,
    overview=pauses.overview,
    deadlines=(pauses.deadlines, switching.deadlines),
)
