"""The stored state that belongs to no one game."""

from dataclasses import dataclass
from datetime import datetime

from josagye.messages import Account
from josagye.referee.character import Character, attributes_by_feature
from josagye.store.records import RecordType

ONLY = "only"  # the key on a record type that holds one record


@dataclass(frozen=True)
class Pause:
    wanted: bool = False  # what the operators last asked for
    since: datetime | None = None  # when it took effect
    ended_at: datetime | None = None  # of the latest pause that is over


@dataclass(frozen=True)
class FactionRecord:
    id: str  # the name under which it was first stored; characters, days and loot hold this
    name: str


@dataclass(frozen=True)
class FeedState:
    cursor: str | None
    read_to: datetime  # every post dated before this is in the inbox


@dataclass(frozen=True)
class Home:
    """The account that this database belongs to. Ids mean nothing on another server."""

    account: str
    first_start: datetime


@dataclass(frozen=True)
class Health:
    """The worker's last word on itself, for the operators."""

    at: datetime
    problem: str = ""
    posts_left: int | None = None
    quota_resets_at: datetime | None = None


CHARACTERS: RecordType[Character] = RecordType("character", Character, upgrades=(attributes_by_feature,))
# By id. A faction without a record goes by its id.
FACTIONS: RecordType[FactionRecord] = RecordType("faction", FactionRecord)
# By the handle as the roster or the settings give it. Once tied to an id, a handle stays with that id.
ACCOUNTS: RecordType[Account] = RecordType("account", Account, revert="never")
# By player id: how to reach whoever has joined a game that needs no character.
GUESTS: RecordType[Account] = RecordType("guest", Account, is_live=lambda _: False, revert="never")
# A guest's id, to the character who played under it and has since left that account.
FORMER_IDS: RecordType[str] = RecordType("former_id", str)
OPTED_OUT: RecordType[bool] = RecordType("opted_out", bool, revert="never")
COUNTERS: RecordType[int] = RecordType("counter", int, revert="never")
# The journal entries that have been taken back, by number. As records, they follow a cancelled cancel.
CANCELLED: RecordType[bool] = RecordType("cancelled", bool)
PAUSE: RecordType[Pause] = RecordType("pause", Pause, blank=Pause())
FEEDS: RecordType[FeedState] = RecordType("feed", FeedState, revert="never")
HOME: RecordType[Home] = RecordType("home", Home, revert="never")
HEALTH: RecordType[Health] = RecordType("health", Health, revert="never")
