"""The players' rulebook, from the settings in force. It gives away nothing that play is to reveal."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from josagye.referee.configuration import Configuration
from josagye.referee.reporting import RulebookSection, RulebookSources

HOUSE = "(하우스 룰)"
_OPENING = RulebookSection(files("josagye.reports") / "rulebook.md.jinja")


def rulebook(configuration: Configuration) -> str:
    """Markdown that also reads as plain text."""
    jinja = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters.update(
        day=lambda day: f"{day.year}년 {day.month}월 {day.day}일",
        clock=lambda time: f"{time:%H:%M:%S}".removesuffix(":00"),
        number=lambda value: f"{value:g}",
    )
    sources = RulebookSources(configuration.settings, configuration.voice)

    def render(section: RulebookSection) -> str:
        template = jinja.from_string(section.template.read_text("utf-8"))
        return template.render({**dict(sources.settings), "house": HOUSE, **section.values(sources)}).strip()

    sections = [_OPENING, *(feature.reports().rulebook for feature in configuration.registry.features)]
    return "\n\n".join(text for section in sections if section and (text := render(section)))
