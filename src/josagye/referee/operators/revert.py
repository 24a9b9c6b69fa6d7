"""The journal, and taking back any operator's command from what it recorded."""

from itertools import takewhile

from josagye.chat.commands import Command
from josagye.events import Refusal
from josagye.referee.context import Context
from josagye.referee.journal import summarise
from josagye.referee.records import CANCELLED
from josagye.referee.request import Request, operator_command
from josagye.referee.restoring import Conflict, restore
from josagye.referee.workbooks import TOLD_IMPORT
from josagye.store.tables import JournalRow
from josagye.text import bare

REVERT = "실행취소"
_LISTED = 10


def _list(request: Request, command: Command) -> None:
    entries = request.context.tx.journal.latest(_LISTED, operators_only=True)
    request.say("journal.latest", entries=summarise(request.context, entries))


def _revert(request: Request, command: Command) -> None:
    context = request.context
    entry = _numbered(context, command.args[0]) if command.args else _latest(request)
    assert entry.seq
    if context.records.get(CANCELLED, str(entry.seq)):
        raise Refusal("revert.already", number=entry.seq)
    if not entry.changes:
        raise Refusal("revert.nothing_stored", command=entry.command)
    try:
        restore(context, entry.changes)
    except Conflict as conflict:
        since = context.tx.journal.touching(conflict.record, after=entry.seq)
        raise Refusal("revert.overtaken", entries=summarise(context, since)[-_LISTED:]) from None
    context.records.put(CANCELLED, str(entry.seq), True)
    request.say("revert.done", number=entry.seq, command=entry.command)


def _numbered(context: Context, text: str) -> JournalRow:
    number = bare(text).strip("#번")
    entry = context.tx.journal.get(int(number)) if number.isdecimal() and len(number) < 10 else None
    if entry is None or not entry.by_operator:
        raise Refusal("revert.no_entry")
    return entry


def _latest(request: Request) -> JournalRow:
    """Only the sender's own: someone else's may be a roster import, or a command that they never saw."""
    entries = request.context.tx.journal.latest(_LISTED, operators_only=True)
    if not entries:
        raise Refusal("revert.no_entry")
    # Of a command that was sent twice, it is the first that changed something.
    repeats = takewhile(lambda other: other.command == entries[0].command, entries)
    entry = next((other for other in repeats if other.changes), entries[0])
    if entry.command.startswith(f"[{REVERT}"):
        raise Refusal("revert.again", number=entry.seq)
    if entry.actor != request.post.author.handle and entry.command != TOLD_IMPORT:
        raise Refusal("revert.not_yours", number=entry.seq, actor=entry.actor, command=entry.command)
    return entry


SPECS = (
    operator_command(REVERT, _revert, f"[{REVERT}]", f"[{REVERT}/12]"),
    operator_command("운영기록", _list),
)
