"""The one list of what the referee does. A new game is one more entry."""

from josagye.referee.general import GENERAL
from josagye.referee.operators import OPERATORS
from josagye.referee.rat_hunt import RAT_HUNT
from josagye.referee.sauvemoi import SAUVEMOI

FEATURES = (GENERAL, SAUVEMOI, RAT_HUNT, OPERATORS)
