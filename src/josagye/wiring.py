"""The one list of features. Nothing else imports one."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from josagye.community.feature import CHARACTERS
from josagye.community.holdings_feature import HOLDINGS
from josagye.community.watching.feature import WATCHING
from josagye.features.battles.feature import BATTLES
from josagye.features.economy.feature import ECONOMY
from josagye.features.investigation.feature import INVESTIGATION
from josagye.features.keywords.feature import KEYWORDS
from josagye.features.rat_hunt.feature import RAT_HUNT
from josagye.features.sauvemoi.feature import SAUVEMOI
from josagye.features.schedule.feature import SCHEDULE
from josagye.referee.configuration import Configuration
from josagye.referee.feature import FeatureDefinition
from josagye.referee.general import GENERAL
from josagye.referee.operators import OPERATORS
from josagye.settings import Settings, load_settings

# In the order of the help, the rulebook and the console.
FEATURES = (
    FeatureDefinition("general", lambda settings, workbook: GENERAL),
    SAUVEMOI,
    RAT_HUNT,
    HOLDINGS,
    ECONOMY,
    KEYWORDS,
    INVESTIGATION,
    BATTLES,
    FeatureDefinition("characters", lambda settings, workbook: CHARACTERS),
    FeatureDefinition("operators", lambda settings, workbook: OPERATORS),
    SCHEDULE,
    WATCHING,
)


def configure(
    values: Mapping[str, Any] | None = None, features: Sequence[FeatureDefinition] = ()
) -> Configuration:
    """From what a settings file would hold, with all the features unless others are given."""
    features = features or FEATURES
    return Configuration(_joined_settings(tuple(features)).model_validate(values or {}), features)


def load_configuration(path: str | os.PathLike[str] = "") -> Configuration:
    """From the settings file at `path`, else in the usual place, else the defaults."""
    return Configuration(load_settings(_joined_settings(tuple(FEATURES)), path), FEATURES)


@cache
def _joined_settings(features: tuple[FeatureDefinition, ...]) -> type[Settings]:
    parts = [feature.settings for feature in features if feature.settings is not Settings]
    keys = [key for part in parts for key in part.model_fields if key not in Settings.model_fields]
    if clashes := {key for key in keys if keys.count(key) > 1}:
        raise ValueError(f"two features claim the settings {sorted(clashes)}")
    return type("Settings", (*parts, Settings), {"__module__": __name__})
