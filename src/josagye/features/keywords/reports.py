"""The rulebook's part on casual draws, stats, the daily commands and keywords."""

from importlib.resources import files
from typing import Any

from josagye.events import reply
from josagye.features.keywords.built_ins import built_in_specs
from josagye.features.keywords.manual import terms
from josagye.features.keywords.naming import known_stats
from josagye.features.keywords.staff_keywords import StaffKeywords
from josagye.formulas import Secrecy, describe
from josagye.referee.reporting import Reports, RulebookSection, RulebookSources
from josagye.workbook.blank import blank_workbook
from josagye.workbook.model import Extent, Stat, Workbook


def _stat(book: Workbook, stat: Stat) -> dict[str, Any]:
    cells = {"최소": stat.minimum, "최대": stat.maximum, "계산": stat.computed}
    remarks = [f"{label} {describe(cell.tree, book.names)}" for label, cell in cells.items() if cell]
    return {
        "name": stat.name,
        "remarks": remarks,
        "own": stat.secrecy is Secrecy.OWNER,
        "shared": stat.extent is Extent.SHARED,
    }


def _values(sources: RulebookSources) -> dict[str, Any]:
    book = sources.workbook or blank_workbook()
    keywords = StaffKeywords(book.keywords)
    entries = (reply("keywords.entry", **terms(book, keyword)) for keyword in keywords.listed)
    return {
        "verbs": {spec.verb for spec in built_in_specs(sources.workbook, keywords)},
        "options": book.options,
        "has_workbook": sources.workbook is not None,
        "stats": [_stat(book, stat) for stat in known_stats(book) if not stat.of_game],
        "keywords": [sources.voice.say(entry) for entry in entries],
        "notes": book.help,
    }


REPORTS = Reports(RulebookSection(files(__package__) / "rulebook.md.jinja", _values))
