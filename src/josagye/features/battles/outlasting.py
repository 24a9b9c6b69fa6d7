"""What characters bring into a battle, and what goes back through the ledger when it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from josagye.community.changes import Cause, Changes
from josagye.community.holding_records import COMMUNITY, HeldStatus, Use
from josagye.community.holdings import Holdings
from josagye.community.ledger import POSTINGS, EntryKind
from josagye.community.postings import fault_alert, posting
from josagye.community.taking_back import stands, take_back
from josagye.events import Refusal, to_operators
from josagye.features.battles.records import FightGame, running_fight_of
from josagye.features.battles.rules import state
from josagye.features.battles.rules.lasting import Difference, Differences, lasting, rewards
from josagye.formulas import Fault, Verb
from josagye.referee.context import Context
from josagye.store.records import RecordType
from josagye.text import fold
from josagye.workbook.model import Extent, Stat, Workbook


@dataclass(frozen=True)
class Result:
    differences: tuple[Differences, Differences]  # the battle's own, then its rewards
    sequels: tuple[state.Sequel, ...]


# By game: each result that it has ever had, by the number of its posting. At most one of those stands.
POSTED: RecordType[dict[int, Result]] = RecordType(
    "fight_postings", dict[int, Result], is_live=lambda _: False, revert="never"
)


def daily_use(action: str, holdings: Holdings, character: str) -> Use:
    return Use(f"행동/{action}", character, holdings.today)


def belongings_of(holdings: Holdings, character: str) -> state.Belongings:
    book = holdings.book
    own = (stat for stat in book.stats.values() if stat.extent is not Extent.SHARED and not stat.computed)
    limited = (action.name for action in book.actions.values() if action.daily_limit is not None)
    return state.Belongings(
        {stat.name: holdings.base(character, stat) for stat in own},
        holdings.money(character),
        holdings.items(character),
        tuple(
            state.HeldStatus(held.name, held.stacks, held.modifiers, held.until)
            for held in holdings.statuses(character).values()
        ),
        {name: holdings.used(daily_use(name, holdings, character)) for name in limited},
    )


def is_held(context: Context, character: str, kind: EntryKind, name: str) -> bool:
    """All that a fighter has, and their place. Until it starts, a battle holds nothing."""
    game = running_fight_of(context, character)
    return bool(game and game.state.battle)


def settle_holdings(context: Context, game: FightGame, before: FightGame | None) -> None:
    """Makes the ledger hold this game's result if it has one, and no earlier result of it."""
    if not (game.ended or (before and before.ended)):
        return
    result, posted = _result(context, game), context.records.get(POSTED, game.id) or {}
    if before and result == _result(context, before):
        return
    is_posted = False
    for number, earlier in posted.items():
        if stands(context, found := context.records.need(POSTINGS, str(number))):
            if earlier == result:  # [실행취소] has brought its posting back already
                is_posted = True
            else:
                take_back(context, found)
    if result and not is_posted and (number := _post(context, game, result)):
        context.records.put(POSTED, game.id, {**posted, number: result})


def _result(context: Context, game: FightGame) -> Result | None:
    battle = game.state.battle
    if battle is None or not game.ended:
        return None
    book = context.workbook_numbered(game.state.version)
    return Result((lasting(book, battle), rewards(book, battle)), battle.sequels)


def _post(context: Context, game: FightGame, result: Result) -> int:
    """Returns the posting's number, or 0 if nothing changed."""
    battle = game.state.battle
    assert battle
    book = context.workbook_numbered(game.state.version)
    with posting(context, Cause(f"{game.state.kind} {game.id}", context.now, despite_games=True)) as changes:
        then = Holdings(context, battle.now, book)
        for differences in result.differences:
            for character, difference in differences.characters.items():
                _apply(changes, then, character, difference)
            _add_stats(changes, then, COMMUNITY, _by_stat(book, differences.shared))
        for sequel in result.sequels:
            _carry_out(changes, sequel)
        context.mail.deliver(changes.asides)
    return changes.posted.number if changes.posted else 0


def _by_stat(book: Workbook, gains: Mapping[str, int]) -> list[tuple[Stat, int]]:
    return [(book.stats[fold(name)], gain) for name, gain in gains.items()]


def _apply(changes: Changes, then: Holdings, character: str, difference: Difference) -> None:
    money = [(then.book.money, difference.money)] if difference.money else []
    _add_stats(changes, then, character, [*_by_stat(then.book, difference.stats), *money])
    for item, gain in difference.items.items():
        changes.add_item(character, item, gain)
    for name, held in difference.statuses.items():
        kept = None
        if held and held.until:
            kept = HeldStatus(name, held.stacks, held.until, {fold(k): v for k, v in held.modifiers.items()})
        changes.put_status(character, name, kept)
    for action, times in difference.used_today.items():
        changes.use(daily_use(action, then, character), times)


def _add_stats(changes: Changes, then: Holdings, owner: str, gains: Sequence[tuple[Stat, int]]) -> None:
    """Past 변할 때, which the battle has run. All are read first, as one may be another's bound."""
    for stat, gain, before in [(stat, gain, then.base(owner, stat)) for stat, gain in gains]:
        kind = EntryKind.MONEY if stat is then.book.money else EntryKind.STAT
        changes.writer.write(owner, kind, stat.name, before + gain, gain)


def _carry_out(changes: Changes, sequel: state.Sequel) -> None:
    """An 이동 or a 전투 among the rewards. One that fails leaves the others standing."""
    context, cause, said = changes.context, changes.cause.text, len(changes.lines)
    if running_fight_of(context, sequel.fighter):  # a companion's sequel has taken them along
        return
    try:
        with changes.attempt():
            changes.perform(
                Verb(sequel.verb), [sequel.fighter], sequel.arguments, changes.run(sequel.fighter)
            )
            if lines := changes.lines[said:]:
                context.mail.whisper(context.people.account_of(sequel.fighter), lines)
    except Fault as fault:
        context.mail.deliver([fault_alert(fault, cause)])
    except Refusal as refusal:
        context.mail.deliver([to_operators("row.not_run", cause=cause, why=context.voice.say(refusal.event))])
