"""What is stored of holdings. Names are folded, so that respelling one in the workbook loses nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from josagye.store.records import RecordType
from josagye.text import fold

COMMUNITY = ""  # in place of a character's id: it owns 공용 stats, stock and first-come counts
PAID_POSTS = "툿 보상"  # begins the one count that no new season resets


@dataclass(frozen=True)
class HeldItem:
    name: str  # as last spelled, since it may outlast its row
    count: int


@dataclass(frozen=True)
class HeldStatus:
    name: str
    stacks: int
    until: datetime
    modifiers: Mapping[str, int] = field(default_factory=dict)  # for each stack, by stat


@dataclass(frozen=True)
class Holding:
    """One owner's. A stat that is missing, or money that is None, is still at its 기본."""

    money: int | None = None
    stats: Mapping[str, int] = field(default_factory=dict)
    items: Mapping[str, HeldItem] = field(default_factory=dict)
    worn: Mapping[str, str] = field(default_factory=dict)  # by 부위
    statuses: Mapping[str, HeldStatus] = field(default_factory=dict)  # some may have run out
    place: str | None = None


@dataclass(frozen=True)
class FromSheet:
    """What the workbook has last said of a character. A later import applies only what differs from it."""

    money: int | None = None
    stats: Mapping[str, int] = field(default_factory=dict)
    items: Mapping[str, HeldItem] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)
    skills: tuple[str, ...] = ()
    # Each 기본 as it came out at the import, so that an untouched 체력 does not drift with its 최대.
    starting: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Use:
    """Something that is counted: a day's attendance, a character's purchases, an item's stock."""

    what: str
    owner: str = COMMUNITY
    day: date | None = None

    @property
    def name(self) -> str:
        return f"{fold(self.what)}|{self.day or ''}"


# Only the ledger changes these two, and only the ledger takes a change back.
HOLDINGS: RecordType[Holding] = RecordType("holding", Holding, revert="never")
USES: RecordType[int] = RecordType("use", int, is_live=lambda _: False, revert="never")  # by `name|owner`
FROM_SHEET: RecordType[FromSheet] = RecordType("from_sheet", FromSheet)
