"""Writing down who changed what and why."""

from collections.abc import Iterable, Sequence
from typing import Any

from josagye.chat.commands import Command
from josagye.referee.desk import Desk
from josagye.referee.request import Request
from josagye.referee.state import CANCELLED
from josagye.store.records import Change
from josagye.store.tables import JournalRow

CLOCK = "clock"  # the actor of whatever a deadline does
_MAX_TEXT = 500


def record(request: Request, command: Command, mark: int, undoable: bool) -> None:
    """Journal one command, if it changed anything. The post's own words are the reason."""
    changes = _lasting(request.desk, mark)
    noteworthy, request.noteworthy = request.noteworthy, False
    if not changes and not noteworthy:
        return
    number = request.desk.tx.journal.add(
        at=request.post.at,
        actor=request.post.author.handle,
        by_operator=undoable,
        command=str(command)[:_MAX_TEXT],
        reason=request.reading.prose[:_MAX_TEXT] if undoable else "",
        touched=_touched(changes),
        changes=[as_json(change) for change in changes] if undoable else None,
    )
    if undoable:
        request.say("operator.recorded", number=number)


def record_deadline(desk: Desk, name: str, mark: int) -> None:
    if changes := _lasting(desk, mark):
        command = desk.voice.word("deadline", name)
        entry = {"actor": CLOCK, "by_operator": False, "reason": "", "changes": None}
        desk.tx.journal.add(at=desk.now, command=command, touched=_touched(changes), **entry)


def summarise(desk: Desk, entries: Iterable[JournalRow]) -> list[dict[str, Any]]:
    """Entries as the wording shows them: each once, oldest first."""
    by_number = {entry.seq or 0: entry for entry in entries}
    return [
        {
            "number": n,
            "at": e.at,
            "actor": e.actor,
            "command": e.command,
            "reason": e.reason,
            "undone": str(n) in desk.records.live(CANCELLED),
        }
        for n, e in sorted(by_number.items())
    ]


def _lasting(desk: Desk, mark: int) -> list[Change]:
    return [change for change in desk.records.changes(mark) if change.shelf.revert != "never"]


def _touched(changes: Sequence[Change]) -> str:
    return f" {' '.join(f'{change.shelf.kind}:{change.key}' for change in changes)} "


def as_json(change: Change) -> dict[str, Any]:
    shelf = change.shelf
    before, after = shelf.plain(change.before), shelf.plain(change.after)
    return {"kind": shelf.kind, "key": change.key, "version": shelf.version, "before": before, "after": after}
