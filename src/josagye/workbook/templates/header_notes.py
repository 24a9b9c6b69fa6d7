"""What a template says of each column: a comment for its header, and the values of its drop-down list."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from josagye.workbook.columns import TabKind

_SHARED = "행"  # the table of the columns that several kinds have
_OTHER = "*"  # a column that staff name themselves


@dataclass(frozen=True)
class HeaderNote:
    text: str
    choices: tuple[str, ...] = ()


def note_on(kind: TabKind, header: str | None) -> HeaderNote:
    """None stands for a column that the kind does not declare."""
    notes = {**_notes()[_SHARED], **_notes()[kind.name]}
    entry = notes[header or _OTHER]
    return HeaderNote(entry) if isinstance(entry, str) else HeaderNote(entry[0], tuple(entry[1]))


@cache
def _notes() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "header_notes.toml").read_text("utf-8"))
