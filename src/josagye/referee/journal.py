"""Writing down who changed what and why."""

from collections.abc import Iterable, Sequence
from typing import Any

from josagye.chat.commands import Command
from josagye.referee.context import Context
from josagye.referee.records import CANCELLED
from josagye.referee.request import Request
from josagye.store.records import Change
from josagye.store.tables import JournalRow

CLOCK = "clock"  # the actor of whatever a deadline does
_MAX_TEXT = 500


def record(request: Request, command: Command, mark: int, undoable: bool) -> None:
    """Journal one command, if it changed anything. The post's own words are the reason."""
    changes = _lasting(request.context, mark)
    noteworthy, request.noteworthy = request.noteworthy, False
    if not changes and not noteworthy:
        return
    number = request.context.tx.journal.add(
        at=request.post.at,
        actor=request.post.author.handle,
        by_operator=undoable,
        command=str(command)[:_MAX_TEXT],
        reason=(request.post.reason or request.reading.prose)[:_MAX_TEXT] if undoable else "",
        touched=_touched(changes),
        changes=[as_json(change) for change in changes] if undoable else None,
    )
    if undoable:
        request.say("operator.recorded", number=number)


def record_deadline(context: Context, name: str, mark: int) -> None:
    if changes := _lasting(context, mark):
        command = context.voice.word("deadline", name)
        entry = {"actor": CLOCK, "by_operator": False, "reason": "", "changes": None}
        context.tx.journal.add(at=context.now, command=command, touched=_touched(changes), **entry)


def summarise(context: Context, entries: Iterable[JournalRow]) -> list[dict[str, Any]]:
    """Entries as the wording shows them: each once, oldest first."""
    by_number = {entry.seq or 0: entry for entry in entries}
    return [
        {
            "number": n,
            "at": e.at,
            "actor": e.actor,
            "command": e.command,
            "reason": e.reason,
            "undone": str(n) in context.records.live(CANCELLED),
        }
        for n, e in sorted(by_number.items())
    ]


def _lasting(context: Context, mark: int) -> list[Change]:
    return [change for change in context.records.changes(mark) if change.record_type.revert != "never"]


def _touched(changes: Sequence[Change]) -> str:
    return f" {' '.join(f'{change.record_type.kind}:{change.key}' for change in changes)} "


def as_json(change: Change) -> dict[str, Any]:
    record_type = change.record_type
    before, after = record_type.plain(change.before), record_type.plain(change.after)
    return {
        "kind": record_type.kind,
        "key": change.key,
        "version": record_type.version,
        "before": before,
        "after": after,
    }
