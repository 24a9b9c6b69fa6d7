"""The players' rulebook, from the settings in force. It gives away nothing that play is to reveal."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from josagye.referee.configuration import Configuration, Edition
from josagye.referee.reporting import RulebookSection, RulebookSources
from josagye.reports.parts import parts

HOUSE = "(하우스 룰)"
_OPENING = files("josagye.reports") / "rulebook.md.jinja"
_EXAMPLE_POST = "(주사위를 던진다.) [D50]"


def rulebook(configuration: Configuration, edition: Edition | None = None) -> str:
    """Markdown that also reads as plain text. An `edition` adds a workbook and its features."""
    edition = edition or Edition(configuration.settings, configuration.registry, configuration.voice)
    jinja = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters.update(
        day=lambda day: f"{day.year}년 {day.month}월 {day.day}일",
        clock=lambda time: f"{time:%H:%M:%S}".removesuffix(":00"),
        number=lambda value: f"{value:g}",
    )
    sources = RulebookSources(edition.settings, edition.voice, edition.workbook)

    def render(section: RulebookSection) -> str:
        template = jinja.from_string(section.template.read_text("utf-8"))
        return template.render({**dict(sources.settings), "house": HOUSE, **section.values(sources)}).strip()

    sections = [part.rulebook for part in parts(edition.registry) if part.rulebook]
    example = next((section.example_post for section in sections if section.example_post), _EXAMPLE_POST)
    values = {"example_post": example, "aliases": edition.registry.aliases.working}
    opening = RulebookSection(_OPENING, lambda sources: values)
    return "\n\n".join(filter(None, map(render, [opening, *sections])))
