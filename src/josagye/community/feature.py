"""The characters' own commands, which are in force whatever games are."""

from josagye.community import edit_commands, enrolment, renames, seasons
from josagye.community.character_state import snapshot
from josagye.community.editing import check_roster
from josagye.community.status import STATUS
from josagye.referee.feature import Feature

CHARACTERS = Feature(
    specs=(*edit_commands.SPECS, *enrolment.SPECS, *renames.SPECS, *seasons.SPECS),
    fallback_specs=(STATUS,),
    keeps_verbs=True,
    newer_verbs=("진영이름", seasons.NEW_SEASON),
    record_types=(enrolment.IMPORTED,),
    reconcile=check_roster,
    snapshot=snapshot,
)
