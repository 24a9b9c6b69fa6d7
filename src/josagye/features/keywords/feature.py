from dataclasses import replace
from functools import partial
from importlib.resources import files

from josagye.features.keywords import formula_dice, other_spellings
from josagye.features.keywords.built_ins import built_in_specs
from josagye.features.keywords.manual import Manual
from josagye.features.keywords.pages import buttons
from josagye.features.keywords.staff_keywords import StaffKeywords
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.pages.parts import RehearsalParts
from josagye.referee.reporting import Demo, Reports
from josagye.settings import Settings
from josagye.workbook.model import Keywords, Workbook


def _reports() -> Reports:
    from josagye.features.keywords.reports import REPORTS

    return REPORTS


def _build(settings: Settings, book: Workbook | None) -> Feature:
    keywords = StaffKeywords(book.keywords if book else Keywords())
    specs = built_in_specs(book, keywords)
    casual = Feature(
        specs=(formula_dice.FORMULA, *specs),
        staff_verbs=("선택",),  # a keyword may take it, as it may take 랜덤
        unlisted_commands=(formula_dice.read_bracket,),
        reports=_reports,
    )
    if book is None:
        return casual
    return replace(
        casual,
        staff_specs=tuple(keywords.listed_specs()),
        hidden_specs=tuple(keywords.hidden_specs()),
        unlisted_commands=(formula_dice.read_bracket, keywords.read_bracket, other_spellings.read_status),
        shorthands=(partial(other_spellings.read_bracket, book),),
        help=Manual(book, keywords).lines,
        hints=(keywords.hint_at_typo,),
        rehearsal=RehearsalParts(player_buttons=partial(buttons, specs, keywords.listed)),
    )


KEYWORDS = FeatureDefinition(
    "keywords",
    _build,
    demos=(Demo("community", "운영 시트로 꾸린 커뮤의 하루", files(__package__) / "demo", "basic"),),
)
