"""The players' rulebook, from the settings in force. It gives away nothing that play is to reveal."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from josagye.chat.voice import Voice
from josagye.features.sauvemoi.rules import character
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.settings import Settings

HOUSE = "(하우스 룰)"


def rulebook(settings: Settings) -> str:
    """Markdown that also reads as plain text."""
    jinja = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters.update(
        day=lambda day: f"{day.year}년 {day.month}월 {day.day}일",
        clock=lambda time: f"{time:%H:%M:%S}".removesuffix(":00"),
        number=lambda value: f"{value:g}",
    )
    voice = Voice(settings.zone, settings.wording)
    template = jinja.from_string(files("josagye.reports").joinpath("rulebook.md.jinja").read_text("utf-8"))
    return template.render(
        dict(settings),
        house=HOUSE,
        cells=SauvemoiSettings.of(settings).map.cells,
        max_hp=character.MAX_HP,
        base_points=character.BASE_POINTS,
        max_bonus=character.MAX_BONUS,
        skills=[
            (skill, isinstance(skill, BattleSkill), voice.word(skill.id, "rule")) for skill in SKILLS.values()
        ],
    )
