"""The hunt's part of the settings file."""

from pydantic import Field

from josagye.settings.schema import Number, Section, Settings


class Hunt(Section):
    boss_armour_wears: bool = True
    craft_and_give: bool = False
    auto_pass: bool = True
    lobby_minutes: Number = Field(default=120, gt=0, le=10_080)


class HuntSettings(Settings):
    hunt: Hunt = Hunt()
