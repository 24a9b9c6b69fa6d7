"""What is remembered of the watched sources, so that a restart repeats neither an import nor a warning."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from josagye.messages import Account
from josagye.referee.context import Context
from josagye.referee.records import ONLY
from josagye.store.records import RecordType


@dataclass(frozen=True)
class Refresh:
    """A [새로고침] that has yet to be answered."""

    asker: Account | None  # None from the terminal, which cannot wait: all operators are answered
    reply_to: str
    at: datetime
    forced: bool = False


@dataclass(frozen=True)
class Entered:
    """An import that is in the inbox."""

    post_id: str
    digest: str
    whole: str
    cells: tuple[tuple[str, str, str], ...]  # the first that changed: where, before and after
    more_cells: int
    warnings: tuple[str, ...]
    answers: tuple[Refresh, ...]


@dataclass(frozen=True)
class Trouble:
    message: str  # with its cure
    told: tuple[str, ...] = ()  # the kinds that the operators have heard of since it last worked


@dataclass(frozen=True)
class Watch:
    """Its digests are those of an `Outline`."""

    taken: str = ""  # it stays when that import is undone, which keeps the same cells from coming back
    taken_whole: str = ""  # the `Workbook.digest` of the version that those cells made
    refused: str = ""
    problems: tuple[str, ...] = ()  # of the refused one
    changing: bool = False  # the last read found a change, which the next must confirm
    read_at: datetime | None = None  # the minute of the last read that worked
    entered: Entered | None = None
    refreshes: tuple[Refresh, ...] = ()
    reading: Trouble | None = None
    writing: Trouble | None = None
    written: str = ""  # a digest of the bot's tabs


WATCH: RecordType[Watch] = RecordType("watch", Watch, revert="never")


def watch_of(context: Context) -> Watch:
    return context.records.get(WATCH, ONLY) or Watch()


def update_watch(context: Context, **fields: Any) -> None:
    context.records.put(WATCH, ONLY, replace(watch_of(context), **fields))


def is_set_aside(context: Context) -> bool:
    """Whether an undo, or an import from elsewhere, has replaced what was last taken from the sources."""
    watch, book = watch_of(context), context.workbook
    return bool(watch.taken) and not watch.entered and (book is None or book.digest != watch.taken_whole)
