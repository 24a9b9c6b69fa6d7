"""What the workbook gives each character, and the community as a whole, as the console shows it."""

from collections.abc import Iterator

from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.formulas import Secrecy
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.pages.display import CharacterCard, Fact, Facts, Gauge, Section, Tag
from josagye.text import fold
from josagye.web.games import gauges_in_games
from josagye.workbook.model import Extent


def character_card(context: Context, who: Character) -> CharacterCard:
    if context.workbook is None:
        return CharacterCard()
    holdings, book = Holdings(context), context.workbook
    gauges, secrets, in_games = [], [], gauges_in_games(context, who)
    facts = [Fact(book.money.name, f"{holdings.money(who.id):,}{book.options.currency}")]
    for name, value in holdings.stats(who.id).items():
        stat = book.stats[fold(name)]
        if stat.of_game:  # on its game's part of the card
            continue
        most = holdings.maximum(who.id, stat)
        if name in in_games:
            gauges.append(in_games[name])
        elif in_games and stat.extent is Extent.BATTLE:  # the battle's own value is in its gauge's note
            continue
        elif stat.secrecy is Secrecy.SECRET:
            secrets.append(Fact("비밀 스탯", f"{name} {value:,}"))
        elif most and fold(name) == fold(book.health):
            gauges.append(Gauge(who.name, value, most, measure=name))
        else:
            facts.append(Fact(name, f"{value:,}/{most:,}" if most else f"{value:,}"))
    if place := holdings.place(who.id):
        facts.append(Fact("장소", place))
    if bag := list(_bag(holdings, who)):
        facts.append(Fact("가방", ", ".join(bag)))
    statuses = holdings.statuses(who.id).values()
    tags = [Tag(f"{each.name} ×{each.stacks}" if each.stacks > 1 else each.name, "warn") for each in statuses]
    return CharacterCard(tags=tags, gauges=gauges, facts=facts, secrets=secrets)


def shared_stats(context: Context) -> Iterator[Section]:
    if context.workbook and (stats := Holdings(context).stats(COMMUNITY)):
        yield Section("공용 스탯", [Facts([Fact(name, f"{value:,}") for name, value in stats.items()])])


def _bag(holdings: Holdings, who: Character) -> Iterator[str]:
    worn = {item.name for item in holdings.worn(who.id)}
    for name, count in holdings.items(who.id).items():
        yield f"{name} {count:,}개{'(장착)' if name in worn else ''}"
