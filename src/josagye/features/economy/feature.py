"""Money and items. Without a workbook it has no commands."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from josagye.features.economy import bag, boxes, corrections, gifts, grants, shop, unread_brackets
from josagye.features.economy.pages import REHEARSAL
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.reporting import Reports
from josagye.referee.request import CommandSpec
from josagye.settings import Settings
from josagye.text import fold
from josagye.workbook.model import Workbook

# What other bots call these commands. Staff may want such a word for a keyword, and then it is theirs.
_OTHER_SPELLINGS = {
    "가방": ("주머니", "인벤토리"),
    "구매": ("아이템 구매", "구입"),
    "판매": ("아이템 판매",),
    "사용": ("아이템 사용",),
    "양도": ("아이템 양도", "소지금 양도"),
    "해제": ("장착 해제",),
    boxes.VERB: ("뽑기", "가챠"),
}


def _reports() -> Reports:
    from josagye.features.economy.reports import REPORTS

    return REPORTS


def _players_specs(book: Workbook) -> Iterator[CommandSpec]:
    def is_free(word: str) -> bool:
        # The words that no keyword may take are found with a blank workbook, so it gets none of these.
        taken = book.keywords.starting_with(word) or fold(word) == fold(book.options.box_command)
        return bool(book.characters or book.items) and not taken

    gift = gifts.SPEC if book.options.gifts else replace(gifts.SPEC, topic="")
    of_boxes = [boxes.spec(book, shop.TOPIC)] if book.boxes else []
    for spec in (*bag.SPECS, gift, *shop.SPECS, *of_boxes):
        words = _OTHER_SPELLINGS.get(spec.verb, ()) if spec.topic else ()
        yield replace(spec, aliases=(*spec.aliases, *filter(is_free, words)))
    if is_free(shop.SELL_ALL.verb):
        yield shop.SELL_ALL


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    if workbook is None:
        return Feature()
    players_specs = tuple(_players_specs(workbook))
    return Feature(
        specs=(*players_specs, *grants.specs(workbook), *corrections.SPECS),
        staff_verbs=(boxes.VERB,),  # the 설정 tab may name it
        unlisted_commands=(unread_brackets.read_item_as_verb,),
        hints=(partial(unread_brackets.hint_at_typo, players_specs),),
        reconcile=corrections.refuse_if_oversold,
        rehearsal=REHEARSAL,
        reports=_reports,
    )


ECONOMY = FeatureDefinition("economy", _build)
