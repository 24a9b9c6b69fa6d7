"""What the workbook gives a character, for their card."""

from contextlib import suppress
from dataclasses import dataclass, field

from josagye.community.change_line import Reader
from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.formulas import Fault
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.pages.display import Fact, Gauge, Tag
from josagye.text import fold
from josagye.web.games import gauges_in_games
from josagye.workbook.model import Extent


@dataclass
class Belongings:
    gauges: list[Gauge] = field(default_factory=list)  # the stats that have a maximum
    stats: list[Fact] = field(default_factory=list)
    shared: list[Fact] = field(default_factory=list)  # the community's stats
    statuses: list[Tag] = field(default_factory=list)
    bag: list[Tag] = field(default_factory=list)
    money: str = ""
    place: str = ""


def belongings_of(context: Context, who: Character) -> Belongings | None:
    """With the stats that the player would not see, marked: a rehearsal is for whoever wrote them."""
    if context.workbook is None:
        return None
    holdings, card, in_games = Holdings(context), Belongings(), gauges_in_games(context, who)
    for owner in (who.id, COMMUNITY):
        for name, value in holdings.stats(owner).items():
            stat = holdings.book.stats[fold(name)]
            if stat.of_game:
                continue
            note = "" if Reader(who.id).may_see(owner, stat) else "숨김"
            if owner == COMMUNITY:
                card.shared.append(Fact(name, value, f"공용 · {note}" if note else "공용"))
            elif name in in_games:
                card.gauges.append(in_games[name])
            elif in_games and stat.extent is Extent.BATTLE:  # the battle's own value is in its gauge's note
                continue
            elif most := holdings.maximum(owner, stat):
                card.gauges.append(Gauge(who.name, value, most, note=note, measure=name))
            else:
                card.stats.append(Fact(name, value, note))
    with suppress(Fault):  # as with a stat, one whose 기본값 fails is left out
        card.money = f"{holdings.money(who.id):,}{holdings.book.options.currency}"
    worn = {item.name for item in holdings.worn(who.id)}
    card.bag = [
        Tag(f"{name} ×{count}{' · 장착' if name in worn else ''}", "good" if name in worn else "")
        for name, count in holdings.items(who.id).items()
    ]
    card.statuses = [Tag(status.name, "warn") for status in holdings.statuses(who.id).values()]
    card.place = holdings.place(who.id) or ""
    return card
