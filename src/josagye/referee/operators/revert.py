"""The journal, and taking back any operator's command from what it recorded."""

from collections.abc import Mapping
from typing import Any

from josagye.chat.commands import Command
from josagye.games.core import Refusal, public
from josagye.referee.corrections import announce, rewrite
from josagye.referee.desk import Desk
from josagye.referee.journal import summarise
from josagye.referee.play import Play, find_play
from josagye.referee.request import Request, order
from josagye.referee.table import A, Game, Move, S
from josagye.store.records import Shelf
from josagye.store.tables import JournalRow
from josagye.text import bare

REVERT = "실행취소"
_LISTED = 10
_ABSENT = object()


class _Conflict(Exception):
    """What the command changed has changed again since."""


def _list(request: Request, command: Command) -> None:
    entries = request.desk.tx.journal.latest(_LISTED, operators_only=True)
    request.say("journal.latest", entries=summarise(entries))


def _revert(request: Request, command: Command) -> None:
    desk = request.desk
    entry = _chosen(desk, command)
    assert entry.seq and entry.changes
    # Games first: restoring one also restores what it wrote to characters and maps.
    for change in sorted(entry.changes, key=lambda change: change["kind"] not in desk.book.tables):
        try:
            _take_back(desk, change)
        except _Conflict:
            since = desk.tx.journal.touching(f"{change['kind']}:{change['key']}", after=entry.seq)
            raise Refusal("revert.overtaken", entries=summarise(since)[-_LISTED:]) from None
    for feature in desk.book.features:
        feature.reconcile(desk)
    desk.tx.journal.mark_undone(entry.seq)
    request.noteworthy = True
    request.say("revert.done", number=entry.seq, command=entry.command)


def _chosen(desk: Desk, command: Command) -> JournalRow:
    if command.args:
        number = bare(command.args[0]).strip("#번")
        entry = desk.tx.journal.get(int(number)) if number.isdecimal() and len(number) < 10 else None
    else:
        entry = next(iter(desk.tx.journal.latest(1, operators_only=True)), None)
        if entry and entry.command.startswith(f"[{REVERT}"):
            raise Refusal("revert.again", number=entry.seq)
    if entry is None or not entry.by_operator:
        raise Refusal("revert.no_entry")
    if entry.undone:
        raise Refusal("revert.already", number=entry.seq)
    if not entry.changes:
        raise Refusal("revert.nothing_stored", command=entry.command)
    return entry


def _take_back(desk: Desk, change: Mapping[str, Any]) -> None:
    kind, key = change["kind"], change["key"]
    shelf: Shelf[Any] = desk.book.tables[kind].shelf if kind in desk.book.tables else desk.book.shelves[kind]
    before, after = (
        shelf.blank if change[side] is None else shelf.load(change[side], change["version"])
        for side in ("before", "after")
    )
    if shelf.revert == "whole":
        assert after  # no game is ever deleted
        _restore_game(find_play(desk, key), before, after)
        return
    merged = _merge(*(shelf.plain(value) for value in (before, after, desk.records.get(shelf, key))))
    desk.records.put(shelf, key, None if merged is None else shelf.load(merged, shelf.version))


def _restore_game(play: Play[S, A], before: Game[S, A] | None, after: Game[S, A]) -> None:
    now, table = play.game, play.table
    table.check_correction(play)
    if before is None:
        rewrite(play, now.opening, [Move(table.void, play.desk.now, shown=True)])
    else:
        common, since = now.moves[: len(after.moves)], now.moves[len(after.moves) :]
        if (now.opening, common) != (after.opening, after.moves) or not all(
            table.is_aside(m.action) for m in since
        ):
            raise _Conflict
        play.store(before)
    play.set_pace(just_undone=False)
    if _public_course(play.game) != _public_course(now):
        announce(play, public("revert.notice"))


def _public_course(game: Game[S, A]) -> object:
    return game.opening, game.ended, [move for move in game.moves if move.shown and move.played]


def _merge(before: Any, after: Any, now: Any) -> Any:
    """`now` with the change from `before` to `after` taken back, and every other change left alone."""
    if before == after:
        return now
    if now in (before, after):
        return before
    values = (before, after, now)
    if all(isinstance(value, dict) for value in values):
        merged = {key: _merge(*(value.get(key, _ABSENT) for value in values)) for key in now | before | after}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if all(isinstance(value, list) and len(value) == len(now) for value in values[::-1]):
        return [_merge(*items) for items in zip(*values, strict=True)]
    raise _Conflict


SPECS = (
    order(REVERT, _revert, f"[{REVERT}]", f"[{REVERT}/12]"),
    order("운영기록", _list),
)
