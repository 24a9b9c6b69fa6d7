"""Operators' commands that hold for every game."""

from josagye.referee.book import Feature
from josagye.referee.operators import control, deliveries, notices, overview, revert
from josagye.referee.state import CANCELLED, FACTIONS, FORMER_IDS

OPERATORS = Feature(
    specs=(*overview.SPECS, *control.SPECS, *revert.SPECS, *notices.SPECS, *deliveries.SPECS),
    shelves=(notices.NOTICES, CANCELLED, FACTIONS, FORMER_IDS),
    deadlines=(notices.deadlines,),
)
