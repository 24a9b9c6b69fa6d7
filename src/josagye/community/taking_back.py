"""Taking a posting back, by adding the opposite of what it really changed."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from josagye.community.change_line import OPERATORS, change_line
from josagye.community.changes import Cause, Changes
from josagye.community.ledger import POSTINGS, Entry, EntryKind, Posting, entries_of
from josagye.events import Refusal, private
from josagye.formulas import Fault
from josagye.referee.context import Context
from josagye.text import fold

_MOST_TOLD = 60  # entries; a first import has one for every cell of the roster


def stands(context: Context, posting: Posting) -> bool:
    """False once it has been taken back, by whichever command."""
    return _original(context, posting).undone == posting.undoes


def take_back(context: Context, posting: Posting) -> Changes:
    """Raises Refusal, and then changes nothing. No 변할 때 runs: what one did is among the entries."""
    if not stands(context, posting):
        raise Refusal("ledger.already_undone", number=posting.number)
    text = context.voice.word("ledger", "taking_back") + f" #{posting.number}"
    changes = Changes(context, Cause(text, context.now, despite_games=posting.despite_games), _no_dice)
    entries, original = entries_of(context, posting.number), _original(context, posting)
    try:
        with changes.attempt():
            _refuse_if_short(changes, entries)
            # What is worn comes last, once the items are back.
            worn_first = sorted(entries, key=lambda entry: entry.kind is not EntryKind.WORN)
            for entry in reversed(worn_first):
                _reverse(changes, entry)
            context.records.put(POSTINGS, str(original.number), replace(original, undone=not posting.undoes))
            changes.post(original=original.number, undoes=not posting.undoes)
    except Fault as fault:
        raise Refusal("ledger.cannot_undo", message=fault.message) from None
    return changes


def take_back_journalled(
    context: Context, key: str, before: Posting | None, after: Posting
) -> Collection[str]:
    """For [실행취소] and [되돌리기]. Returns the games' records, which must not be restored a second time."""
    if before:  # it was only marked as undone, by a posting that is being taken back with it
        return ()
    posting = context.records.need(POSTINGS, key)
    lines = [private("ledger.already_undone", number=posting.number)]
    if stands(context, posting):
        changes = take_back(context, posting)
        lines = change_line(changes, OPERATORS) if len(changes.entries) <= _MOST_TOLD else []
    if lines and (asked := context.mail.cause):
        context.mail.whisper(asked.author, lines, reply_to=asked.reply_target or asked.id)
    return after.game_records


def _original(context: Context, posting: Posting) -> Posting:
    return context.records.need(POSTINGS, str(posting.original or posting.number))


def _no_dice(sides: int) -> int:
    raise Fault("주사위를 굴릴 수 없습니다.")


def _refuse_if_short(changes: Changes, entries: Sequence[Entry]) -> None:
    gained: Counter[tuple[str, EntryKind, str]] = Counter()
    for entry in entries:
        if entry.kind in (EntryKind.MONEY, EntryKind.ITEM):
            gained[entry.owner, entry.kind, entry.name] += entry.change
    for (owner, kind, name), amount in (+gained).items():
        is_money = kind is EntryKind.MONEY
        held = changes.money(owner) if is_money else changes.count(owner, name)
        floor = (changes.minimum(owner, changes.book.money) or 0) if is_money else 0
        if held - amount < floor:
            raise Refusal("ledger.short", name=changes.name_of(owner), what=name, needed=amount, held=held)


def _reverse(changes: Changes, entry: Entry) -> None:
    owner, kind, name, writer = entry.owner, entry.kind, entry.name, changes.writer
    now = writer.stored(owner, kind, name)
    if kind is EntryKind.USE:
        left = max(now - entry.change, 0)
        writer.write(owner, kind, name, left, left - now)
    elif kind is EntryKind.WORN and entry.before and not changes.count(owner, entry.before):
        if now == entry.after:
            writer.write(owner, kind, name, None)
    elif now == entry.after:
        writer.write(owner, kind, name, entry.before, -entry.change)
    elif kind is EntryKind.ITEM:
        writer.write(owner, kind, name, now - entry.change, -entry.change)
    elif kind is EntryKind.MONEY:
        writer.write(owner, kind, name, changes.money(owner) - entry.change, -entry.change)
    elif kind is EntryKind.STAT:
        stat = changes.book.stats.get(fold(name))
        base = changes.base(owner, stat) if stat else now or 0
        value = changes.bounded(owner, stat, base - entry.change) if stat else base - entry.change
        writer.write(owner, kind, name, value, value - base)
    elif kind is EntryKind.STATUS and (held := changes.statuses(owner).get(fold(name))):
        stacks = held.stacks - entry.change
        changes.put_status(owner, name, replace(held, stacks=stacks) if stacks > 0 else None)
    # A place or a 부위 that has changed again since stays as it is.
