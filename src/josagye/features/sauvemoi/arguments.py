"""Sauvemoi's kinds of argument."""

from josagye.features.sauvemoi.characters import Sheets
from josagye.referee.arguments.kinds import TEXT, Maybe, OneOf

SHEET = OneOf(lambda request: Sheets(request.context).names)  # a character, as Sauvemoi sees them
REMARK = Maybe(TEXT)  # whatever follows the arguments, which is no reason to refuse: [대련/도윤/목검으로]
