"""Operators' commands that hold for every game."""

from josagye.referee.book import Feature
from josagye.referee.operators import control, deliveries, notices, overview, revert

OPERATORS = Feature(
    specs=(*overview.SPECS, *control.SPECS, *revert.SPECS, *notices.SPECS, *deliveries.SPECS),
    shelves=(notices.NOTICES,),
    deadlines=(notices.deadlines,),
)
