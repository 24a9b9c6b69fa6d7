"""What features supply to holdings and rows, by listing it in `Feature.hooks`. Characters go by id."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from josagye.chat.commands import Reader
from josagye.community.ledger import EntryKind
from josagye.events import Event
from josagye.referee.context import Context
from josagye.workbook.model import Workbook
from josagye.workbook.problems import Problem

if TYPE_CHECKING:
    from josagye.community.changes import Changes


@dataclass(frozen=True)
class GameStats:
    """The stats that a built-in game keeps in its own records. It declares them in `in_workbook`."""

    names: Collection[str]  # folded, as is the name that the functions get
    read: Callable[[Context, str, str], int | None]  # None if the character has no part in the game
    write: Callable[[Context, str, str, int], None]


@dataclass(frozen=True)
class HeldByGame:
    """Whether a running game holds this value of a character, so that nothing else may change it now."""

    holds: Callable[[Context, str, EntryKind, str], bool]  # the last is the folded name


@dataclass(frozen=True)
class Party:
    members: Callable[[Context, str], Sequence[str]]  # 일행, with the character; empty if they are alone


@dataclass(frozen=True)
class OnMove:
    """Carries out `이동(장소)`. Without it the character alone is put there."""

    move: Callable[["Changes", str, str], None]


@dataclass(frozen=True)
class OnFight:
    """Carries out `전투(종류, 적, …)`, or raises Refusal."""

    open: Callable[["Changes", str, str, Sequence[str]], None]


@dataclass(frozen=True)
class OnImport:
    """Runs in an import's transaction, with the new version in force. Returns lines for its answer."""

    run: Callable[[Context], Iterable[Event]]


@dataclass(frozen=True)
class WorkbookWarnings:
    """More warnings for `workbook check` and for an import."""

    find: Callable[[Workbook], Iterable[Problem]]


@dataclass(frozen=True)
class CommandWarnings:
    """Such warnings as depend on which commands are in force with that workbook."""

    find: Callable[[Workbook, Reader], Iterable[Problem]]


@dataclass(frozen=True)
class WorkbookMap:
    """What `workbook map` shows."""

    text: Callable[[], str]
    png: Callable[[], bytes]
