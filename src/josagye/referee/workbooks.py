"""The stored versions of the workbook, and which of them is in force."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from josagye.referee.records import ONLY
from josagye.store.records import Records, RecordType

IMPORT_WORKBOOK = "시트가져오기"
TOLD_IMPORT = f"[{IMPORT_WORKBOOK}/알림]"  # one of which every operator is told


@dataclass(frozen=True)
class WorkbookContent:
    """All that a model is built from. The same content always gives the same model."""

    snapshot: dict[str, Any]  # as `Snapshot.to_json` gives it
    imported_on: date
    games: tuple[str, ...]  # the built-in games that were in force with it
    pictures: Mapping[str, str] = field(default_factory=dict)  # by `picture_key`: a stored picture's digest

    def digest(self) -> str:
        content = [self.snapshot, self.imported_on.isoformat(), self.games, dict(self.pictures)]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class WorkbookVersion:
    number: int
    digest: str  # of its content


# By digest. Large, and so read only to build a model.
CONTENTS: RecordType[WorkbookContent] = RecordType(
    "workbook_content", WorkbookContent, is_live=lambda _: False, revert="never"
)
# By number. Taking an import back leaves its version here, as a battle may have opened with it.
VERSIONS: RecordType[WorkbookVersion] = RecordType("workbook_version", WorkbookVersion, revert="never")
IN_FORCE: RecordType[int] = RecordType("workbook", int)


def version_in_force(records: Records) -> WorkbookVersion | None:
    number = records.get(IN_FORCE, ONLY)
    return None if number is None else records.need(VERSIONS, str(number))
