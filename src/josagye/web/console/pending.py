"""What one operator has in hand between two pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from josagye.community.workbook_checking import CheckedWorkbook
from josagye.messages import Incoming
from josagye.referee.terminal import Answer
from josagye.roster.sheet import Cells


@dataclass(frozen=True)
class Sent:
    post: Incoming
    fields: Mapping[str, str]  # of its form, to be put back if it is refused
    answer: Answer | None = None  # None while the worker has yet to reach it


@dataclass(frozen=True)
class RosterPreview:
    key: str  # of the page that showed it
    rows: list[Cells]


@dataclass(frozen=True)
class WorkbookPreview:
    key: str
    checked: CheckedWorkbook
    digests: Mapping[str, str]  # as `fetch_pictures` gave them
    pictures: list[bytes]
    replaces: int | None  # the version that it was compared with


@dataclass
class Pending:
    sent: dict[str, Sent] = field(default_factory=dict)  # by post id, until its answer has been shown
    pasted: str = ""  # a roster's cells, as last given
    link: str = ""  # the workbook's, as last given
    roster: RosterPreview | None = None
    workbook: WorkbookPreview | None = None

    def take_answered(self) -> list[Sent]:
        return [self.sent.pop(key) for key, sent in list(self.sent.items()) if sent.answer]
