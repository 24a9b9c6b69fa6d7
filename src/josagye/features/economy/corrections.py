"""The operators read the ledger, take a trade back and give uses back."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice, takewhile

from josagye.chat.commands import Command
from josagye.community.change_line import OPERATORS, change_line
from josagye.community.holding_records import COMMUNITY, Use
from josagye.community.holdings import Holdings
from josagye.community.ledger import Entry, EntryKind, Posting, entries_of, find_posting, history
from josagye.community.postings import answering
from josagye.community.rows import row_uses
from josagye.community.taking_back import stands, take_back
from josagye.events import Event, Refusal, private, reply
from josagye.features.economy.offers import purchases_use, stock_use
from josagye.referee.arguments.characters import CHARACTER, CHARACTERS
from josagye.referee.arguments.kinds import TEXT, Maybe, Number
from josagye.referee.arguments.resolver import Fit, read_arguments, takes
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.request import Request, operator_command
from josagye.text import fold

_PAGE = 10
_MOST_ENTRIES_SHOWN = 8
_LONGEST_CAUSE = 60
_LONGER_THAN_A_DAY = timedelta(days=2)


@takes(CHARACTER, Maybe(Number(1, 9_999)))
def _history(request: Request, who: Character, asked: int | None) -> None:
    context, page = request.context, asked or 1
    postings = list(islice(history(context, who.id), (page - 1) * _PAGE, page * _PAGE + 1))
    if not postings:
        request.say("trade.none", name=who.name, page=page)
        return
    lines = (_line(context, posting, who) for posting in postings[:_PAGE])
    more = private("trade.more", name=who.name, page=page + 1 if postings[_PAGE:] else None)
    request.whisper(private("trade.title", name=who.name), *lines, more)


def _line(context: Context, posting: Posting, who: Character) -> Event:
    own = [
        e for e in entries_of(context, posting.number) if e.owner == who.id and e.kind is not EntryKind.USE
    ]
    by = context.people.name_of(posting.by) if posting.by and posting.by != who.id else ""
    return private(
        "trade.line",
        number=posting.number,
        at=posting.at,
        by=by,
        cause=posting.cause[:_LONGEST_CAUSE],
        entries=own[:_MOST_ENTRIES_SHOWN],
        more=len(own[_MOST_ENTRIES_SHOWN:]),
        undone=not stands(context, posting),
    )


def _cancel(request: Request, command: Command) -> None:
    context, text = request.context, command.rest(0)
    digits = fold(text).removeprefix("#").removesuffix("번")
    if digits.isdecimal():
        number = Number(1).read(request, [digits])
        if (posting := find_posting(context, number)) is None:
            raise Refusal("trade.unknown", number=number)
    else:
        posting = _latest(context, context.people.named(text))
    changes = take_back(context, posting)
    refuse_if_oversold(context)
    cancelled = private("trade.cancelled", number=posting.number, cause=posting.cause[:_LONGEST_CAUSE])
    request.whisper(cancelled, *change_line(changes, OPERATORS))


def refuse_if_oversold(context: Context) -> None:
    """Taking a cancellation back buys the goods again, and somebody else may have bought them since."""
    latest = next(history(context, COMMUNITY), None)
    if latest is None or latest.original is None or latest.at != context.now:
        return
    holdings = Holdings(context)
    sold = {entry.name for entry in entries_of(context, latest.number) if entry.change > 0}
    for item in holdings.book.items.values():
        use = stock_use(item)
        if item.stock is not None and use.name in sold and holdings.used(use) > item.stock:
            raise Refusal("trade.sold_since", name=item.name)


def _latest(context: Context, who: Character) -> Posting:
    """An import and a game's result are no trades. Only their numbers reach them."""
    for posting in history(context, who.id):
        if posting.original is None and not posting.despite_games and stands(context, posting):
            return posting
    raise Refusal("trade.nothing_to_cancel", name=who.name)


def _reset(request: Request, command: Command) -> None:
    args = command.args
    if len(args) == 2 and [CHARACTERS.fit(request, text) is Fit.SURE for text in args] == [False, True]:
        args = args[::-1]
    people, what = read_arguments(request, args, (CHARACTERS, Maybe(TEXT)))
    with answering(request, command) as changes:
        reset = []
        for who in people:
            uses = [*_uses_today(changes, who.id, what), *(_uses_ever(changes, who.id, what) if what else ())]
            if counted := [use for use in dict.fromkeys(uses) if changes.used(use)]:
                reset.append(who.name)
            for use in counted:
                changes.use(use, -changes.used(use))
        if not reset:
            raise Refusal("trade.nothing_to_reset", what=(what or "")[:_LONGEST_CAUSE])
        changes.lines.append(reply("trade.reset", names=reset, what=(what or "")[:_LONGEST_CAUSE]))


def _uses_today(holdings: Holdings, who: str, what: str | None) -> Iterator[Use]:
    """Read from the ledger, so that the daily counts of every feature are among them."""
    context, since = holdings.context, holdings.at - _LONGER_THAN_A_DAY
    for posting in takewhile(lambda each: each.at > since, history(context, who)):
        for entry in entries_of(context, posting.number):
            use = _as_use(holdings, entry)
            if use and use.owner == who and (not what or f"/{fold(what)}/" in f"/{use.what}/"):
                yield use


def _as_use(holdings: Holdings, entry: Entry) -> Use | None:
    use = Use(entry.name.rpartition("|")[0], entry.owner, holdings.today)
    return use if entry.kind is EntryKind.USE and use.name == entry.name else None


def _uses_ever(holdings: Holdings, who: str, what: str) -> Iterator[Use]:
    """The 1인 한도 of whatever has this name."""
    book, key = holdings.book, fold(what)
    if item := book.items.get(key):
        yield purchases_use(item, who)
    keywords = (each.command for each in book.keywords.starting_with(what.partition("/")[0]))
    commands = [each for each in keywords if f"{fold(each.name)}/".startswith(f"{key}/")]
    commands += [book.boxes[key].command] if key in book.boxes else []
    commands += [book.places[key].entry] if key in book.places else []
    commands += [place.points[key] for place in book.places.values() if key in place.points]
    for command in commands:
        yield from row_uses(holdings, command, who)


SPECS = (
    operator_command("내역", _history, "[내역/하린]", "[내역/하린/2]", arguments=1),
    operator_command("거래취소", _cancel, "[거래취소/12]", "[거래취소/하린]", arguments=1),
    operator_command("횟수초기화", _reset, "[횟수초기화/하린/출석]", "[횟수초기화/전원]", arguments=1),
)
