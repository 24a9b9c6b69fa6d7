"""The stats and items that a player may name. Any other is answered as if it did not exist."""

from contextlib import suppress

from josagye.community.cell_faults import in_cell
from josagye.community.holdings import Holdings
from josagye.formulas import Fault, Secrecy
from josagye.referee.names import Names, Spellings
from josagye.text import fold
from josagye.workbook.model import Extent, Stat, Workbook


def known_stats(book: Workbook) -> list[Stat]:
    """Those whose value their owner may see. A 공용 stat has no owner."""
    return [
        stat
        for stat in book.stats.values()
        if not stat.of_enemies
        and (
            stat.secrecy is Secrecy.PUBLIC
            or (stat.secrecy is Secrecy.OWNER and stat.extent is not Extent.SHARED)
        )
    ]


def stat_named(book: Workbook, text: str, public_only: bool = False) -> Stat:
    """Raises Refusal."""
    stats = (stat for stat in known_stats(book) if stat.secrecy is Secrecy.PUBLIC or not public_only)
    return Names(stats, lambda stat: Spellings(stat.name)).need(text)


def item_named(holdings: Holdings, who: str, text: str) -> str:
    """Any item by its whole name, unless its 조건 hides it; one in the bag also by a word. Raises Refusal."""
    book = holdings.book
    item = book.items.get(fold(text))
    with suppress(Fault):  # the shop tells the operators of a 조건 that fails
        if item and (not item.condition or in_cell(book, item.condition, holdings.run(who).holds)):
            return item.name
    return Names((name for name in holdings.items(who) if fold(name) in book.items), Spellings).need(text)
