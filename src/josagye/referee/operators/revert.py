"""The journal, and taking back any operator's command from what it recorded."""

from itertools import takewhile

from josagye.chat.commands import Command
from josagye.games.core import Refusal
from josagye.referee.desk import Desk
from josagye.referee.journal import summarise
from josagye.referee.operators.notices import NOTICES
from josagye.referee.request import Request, order
from josagye.referee.restoring import Conflict, restore
from josagye.referee.state import CANCELLED
from josagye.store.tables import JournalRow
from josagye.text import bare

REVERT = "실행취소"
_LISTED = 10


def _list(request: Request, command: Command) -> None:
    entries = request.desk.tx.journal.latest(_LISTED, operators_only=True)
    request.say("journal.latest", entries=summarise(request.desk, entries))


def _revert(request: Request, command: Command) -> None:
    desk = request.desk
    entry = _numbered(desk, command.args[0]) if command.args else _latest(request)
    assert entry.seq
    if desk.records.get(CANCELLED, str(entry.seq)):
        raise Refusal("revert.already", number=entry.seq)
    if not entry.changes:
        raise Refusal("revert.nothing_stored", command=entry.command)
    try:
        restore(desk, entry.changes)
    except Conflict as conflict:
        if conflict.record.startswith(f"{NOTICES.kind}:"):
            raise Refusal("notice.already_posted") from None
        since = desk.tx.journal.touching(conflict.record, after=entry.seq)
        raise Refusal("revert.overtaken", entries=summarise(desk, since)[-_LISTED:]) from None
    desk.records.put(CANCELLED, str(entry.seq), True)
    request.say("revert.done", number=entry.seq, command=entry.command)


def _numbered(desk: Desk, text: str) -> JournalRow:
    number = bare(text).strip("#번")
    entry = desk.tx.journal.get(int(number)) if number.isdecimal() and len(number) < 10 else None
    if entry is None or not entry.by_operator:
        raise Refusal("revert.no_entry")
    return entry


def _latest(request: Request) -> JournalRow:
    """Only the sender's own: someone else's may be a roster import, or a command that they never saw."""
    entries = request.desk.tx.journal.latest(_LISTED, operators_only=True)
    if not entries:
        raise Refusal("revert.no_entry")
    # Of a command that was sent twice, it is the first that changed something.
    repeats = takewhile(lambda other: other.command == entries[0].command, entries)
    entry = next((other for other in repeats if other.changes), entries[0])
    if entry.command.startswith(f"[{REVERT}"):
        raise Refusal("revert.again", number=entry.seq)
    if entry.actor != request.post.author.handle:
        raise Refusal("revert.not_yours", number=entry.seq, actor=entry.actor, command=entry.command)
    return entry


SPECS = (
    order(REVERT, _revert, f"[{REVERT}]", f"[{REVERT}/12]"),
    order("운영기록", _list),
)
