"""What an investigation stores. Where a character is belongs to their holdings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from josagye.store.records import RecordType


@dataclass(frozen=True)
class Invitation:
    inviter: str
    at: datetime
    in_the_open: bool


@dataclass(frozen=True)
class Description:
    """What a place looked like on arrival, for [조사] to repeat."""

    text: str
    in_the_open: bool


@dataclass(frozen=True)
class Seen:
    """What one character has been shown."""

    # By `place/word`, both folded, whether it was shown in the open. A place's own name is under `/word`.
    words: Mapping[str, bool] = field(default_factory=dict)
    descriptions: Mapping[str, Description] = field(default_factory=dict)  # by folded place


@dataclass(frozen=True)
class OpenThread:
    """Where a narration goes: under this post, or else under the last one of this lane."""

    lane: str
    reply_to: str | None = None


# All by character. A party is those who have one number and stand in one place.
PARTY_NUMBERS: RecordType[int] = RecordType("party", int)
# Whom an operator has started with /DM: nothing of their investigation is said in the open.
IN_SECRET: RecordType[bool] = RecordType("investigation_in_secret", bool)
INVITATIONS: RecordType[Invitation] = RecordType("invitation", Invitation, revert="never")
SEEN: RecordType[Seen] = RecordType("seen", Seen, revert="never", blank=Seen())
THREADS: RecordType[OpenThread] = RecordType("investigation_thread", OpenThread, revert="never")
