"""Investigations. Their commands exist only while the workbook has places."""

from collections.abc import Iterable
from functools import partial
from importlib.resources import files

from josagye.chat.commands import Reader
from josagye.community.holding_hooks import CommandWarnings, OnImport, OnMove, Party, WorkbookMap
from josagye.features.investigation import companions, edits, exploring, mastering, pages, shorthand
from josagye.features.investigation.parties import party_of
from josagye.features.investigation.records import IN_SECRET, PARTY_NUMBERS
from josagye.features.investigation.travel import carry
from josagye.referee.acts import Affected
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.reporting import Demo, Reports, RulebookSection, RulebookSources
from josagye.settings import Settings
from josagye.workbook.model import Workbook
from josagye.workbook.problems import Problem


def _rulebook_values(sources: RulebookSources) -> dict[str, object]:
    """No name of a place or a point: anybody may read the rulebook."""
    assert sources.workbook
    return {
        "daily_searches": sources.workbook.options.daily_searches,
        "day_start": f"{sources.workbook.options.day_start:%H:%M}",
        "invitation_minutes": companions.INVITATION_MINUTES,
        "most_members": companions.MOST_MEMBERS,
    }


def _reports() -> Reports:
    return Reports(rulebook=RulebookSection(files(__package__) / "rulebook.md.jinja", _rulebook_values))


def _warnings(book: Workbook, reader: Reader) -> Iterable[Problem]:
    from josagye.features.investigation.plan.warnings import find_warnings

    return find_warnings(book, reader)


def _map_text(book: Workbook) -> str:
    from josagye.features.investigation.plan.outline import outline
    from josagye.features.investigation.plan.text_tree import text_tree

    return text_tree(outline(book))


def _map_png(book: Workbook) -> bytes:
    from josagye.features.investigation.plan.outline import outline
    from josagye.features.investigation.plan.picture import draw

    return draw(outline(book))


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    if not (workbook and workbook.places):
        return Feature(record_types=(PARTY_NUMBERS, IN_SECRET))
    return Feature(
        specs=(*exploring.SPECS, *companions.SPECS, *mastering.SPECS),
        record_types=(PARTY_NUMBERS, IN_SECRET),
        reconcile=edits.tell_those_moved,
        hooks=(
            Party(party_of),
            OnMove(carry),
            Affected(edits.companions_in),
            OnImport(edits.follow_places),
            CommandWarnings(_warnings),
            WorkbookMap(partial(_map_text, workbook), partial(_map_png, workbook)),
        ),
        overview=mastering.overview,
        questions=(companions.invitation_question,),
        shorthands=(shorthand.read_shorthand,),
        hints=(shorthand.answer_miss,),
        console=pages.CONSOLE,
        rehearsal=pages.REHEARSAL,
        reports=_reports,
    )


INVESTIGATION = FeatureDefinition(
    "investigation",
    _build,
    demos=(Demo("investigation", "조사: 자정의 종소리", files(__package__) / "demo", template="basic"),),
)
