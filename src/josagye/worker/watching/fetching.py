"""The part of a look that runs in a child process, and so imports as little as it can."""

from collections.abc import Sequence

from josagye.workbook.anywhere import read_anywhere
from josagye.workbook.google.client import Google
from josagye.workbook.snapshot import Snapshot
from josagye.worker.watching.outline import Outline, outline_of


def fetch(
    sources: Sequence[str], google: Google, settled: frozenset[str], previous: str | None
) -> tuple[Outline, Snapshot | None]:
    """With the cells, if they are not settled and agree with the `previous` digest. None agrees with any."""
    snapshot = read_anywhere(sources, google)
    outline = outline_of(snapshot)
    is_wanted = not outline.is_among(settled) and previous in (None, outline.digest)
    return outline, snapshot if is_wanted else None
