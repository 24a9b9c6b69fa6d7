"""The one list of what the referee does. A new game is one more entry."""

from josagye.features.rat_hunt import RAT_HUNT
from josagye.features.sauvemoi import SAUVEMOI
from josagye.referee.general import GENERAL
from josagye.referee.operators import OPERATORS

FEATURES = (GENERAL, SAUVEMOI, RAT_HUNT, OPERATORS)
