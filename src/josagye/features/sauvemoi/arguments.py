"""Sauvemoi's kinds of argument."""

from josagye.features.sauvemoi.characters import Sheets
from josagye.referee.arguments.kinds import OneOf

SHEET = OneOf(lambda request: Sheets(request.context).names)  # a character, as Sauvemoi sees them
