"""Which of this feature's own commands are in force."""

from dataclasses import replace

from josagye.features.keywords import daily, formula_dice, picks
from josagye.features.keywords.naming import known_stats
from josagye.features.keywords.staff_keywords import StaffKeywords
from josagye.referee.request import CommandSpec
from josagye.workbook.model import Workbook

_OTHER_SPELLINGS = {"YN": "TF", "운세": "오늘의 운세"}  # the reader joins the two halves of [T/F]


def built_in_specs(book: Workbook | None, keywords: StaffKeywords) -> list[CommandSpec]:
    """A listed keyword takes its first word over. A hidden one does only if that is its one word."""
    specs = list(picks.SPECS)
    if book:
        switches = (
            (daily.ATTENDANCE, book.options.attendance_reward != 0),
            (daily.FORTUNE, book.fortune),
            (formula_dice.CHECK, known_stats(book)),
            (daily.PAY_FOR_POSTS, book.options.post_reward),
        )
        specs += [spec for spec, is_on in switches if is_on]
        specs = [spec for spec in specs if not book.keywords.matching([spec.verb])]
        specs = [_with_other_spelling(book, spec) for spec in specs]
    return [spec for spec in specs if not keywords.listed_under(spec.verb)]


def _with_other_spelling(book: Workbook, spec: CommandSpec) -> CommandSpec:
    word = _OTHER_SPELLINGS.get(spec.verb)
    # The words that no keyword may take are found with a blank workbook, so it gets none of these.
    is_free = word and book.characters and not book.keywords.starting_with(word)
    return replace(spec, aliases=(word,)) if word and is_free else spec
