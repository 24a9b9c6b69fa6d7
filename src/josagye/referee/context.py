"""Everything that one transaction works with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Protocol, TypeVar

from josagye.chat.commands import Reader
from josagye.chat.voice import Voice
from josagye.dice.sources import Chance
from josagye.messages import Receipt
from josagye.referee.history import History
from josagye.referee.mail import Mail
from josagye.referee.people import People
from josagye.referee.records import COUNTERS, ONLY, PAUSE, Pause
from josagye.referee.workbooks import VERSIONS, WorkbookVersion, version_in_force
from josagye.settings import Settings
from josagye.store.database import Transaction
from josagye.store.records import Records, RecordType
from josagye.workbook.model import Workbook

Hook = TypeVar("Hook")

AT_ONCE = datetime.min.replace(tzinfo=UTC)  # due as soon as the state calls for it
COMMON_SCOPE = "common"  # of whatever belongs to no one game


class Lookups(Protocol):
    """The part of the registry that can be described here: features, and so the registry, depend on Context.

    `registry_of(context)` gives all of it.
    """

    reader: Reader

    @property
    def game_types(self) -> Mapping[str, Any]:
        """Each GameType, by its kind."""

    @property
    def record_types(self) -> Mapping[str, RecordType[Any]]: ...

    def hooks(self, kind: type[Hook]) -> list[Hook]: ...

    def has_game(self, game_id: str) -> bool: ...

    def has_cue(self, cue: str) -> bool: ...

    def posted(self, context: "Context", cue: str | None, receipt: Receipt) -> None: ...

    def deadlines(self, context: "Context", faults: list[Exception] | None = None) -> list["Deadline"]: ...


class EditionInForce(Protocol):
    """What holds with one version of the workbook. See `configuration.Edition`."""

    @property
    def settings(self) -> Settings: ...

    @property
    def registry(self) -> Lookups: ...

    @property
    def voice(self) -> Voice: ...

    @property
    def workbook(self) -> Workbook | None: ...

    @property
    def pictures(self) -> Mapping[str, str]: ...


class Editions(Protocol):
    def edition(self, records: Records, version: WorkbookVersion | None) -> EditionInForce: ...


class Context:
    def __init__(self, tx: Transaction, now: datetime, configuration: Editions, chance: Chance) -> None:
        self.tx = tx
        self.now = now
        self.configuration = configuration
        self.chance = chance
        self.records = tx.records
        self.history = History(tx)
        # These stay as they were when the transaction began, so that a post is read and run by one set.
        edition = self.edition
        self.settings, self.registry, self.voice = edition.settings, edition.registry, edition.voice
        self.people = People(tx.records, self.settings.operators)
        self.mail = Mail(self.people, self.settings.visibility)

    @property
    def edition(self) -> EditionInForce:
        return self.configuration.edition(self.records, version_in_force(self.records))

    @property
    def workbook(self) -> Workbook | None:
        return self.edition.workbook

    @property
    def workbook_number(self) -> int | None:
        version = version_in_force(self.records)
        return version.number if version else None

    def workbook_numbered(self, number: int) -> Workbook:
        """Any version that has ever been in force."""
        workbook = self.configuration.edition(self.records, self.records.need(VERSIONS, str(number))).workbook
        assert workbook
        return workbook

    @property
    def pause(self) -> Pause:
        return self.records.get(PAUSE, ONLY) or Pause()

    def next_number(self, counter: str) -> int:
        number = (self.records.get(COUNTERS, counter) or 0) + 1
        self.records.put(COUNTERS, counter, number)
        return number


@dataclass(frozen=True)
class Deadline:
    """Something to do at a time. Deadlines are read off the stored state, so none can be lost or left over.

    Firing must change the state so that the same deadline is not found again.
    """

    due: datetime
    name: str  # its wording is `deadline.<name>`
    fire: Callable[[Context], None]
    scope: str = COMMON_SCOPE  # or a game's id
    hard: bool = False  # posts of its scope that were written after it wait until it has fired
    despite_pause: bool = False
    punctual: bool = False  # it does not wait for the feeds to be read past it, while they are nearly current


@dataclass(frozen=True)
class Postponable:
    """A time that players work towards, and that a pause therefore puts off."""

    due: datetime
    name: str  # that of its deadline
    move: Callable[
        [Context, datetime], None
    ]  # stores the new time; announcing it is the feature's own business
