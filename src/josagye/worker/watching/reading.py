"""One look at the sources. It blocks and touches no database, so it runs beside the worker."""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from josagye.community.workbook_checking import CheckedWorkbook, check_workbook, warnings_of
from josagye.community.workbook_pictures import BadPictures, fetch_pictures
from josagye.referee.configuration import Configuration, Edition
from josagye.workbook.differences import Difference, differences
from josagye.workbook.google.client import Google
from josagye.workbook.google.links import is_link
from josagye.workbook.problems import BadWorkbook, Problem
from josagye.workbook.snapshot import Snapshot
from josagye.worker.memory import give_back
from josagye.worker.watching.child_process import call_in_child
from josagye.worker.watching.fetching import fetch
from josagye.worker.watching.outline import Outline, fed_back, vanished

_SECONDS_A_SOURCE = 120


@dataclass(frozen=True)
class Look:
    """What the worker knows when it sends for a read."""

    today: date
    edition: Edition  # in force
    cells: dict[str, Any] | None  # its stored snapshot; loaded only once a change has been seen
    settled: frozenset[str]  # digests that need no check
    at_once: bool  # without waiting for a second read to agree
    forced: bool
    tidy: bool  # versions have been dropped since the last look


@dataclass(frozen=True)
class Seen:
    """As itself: nothing new, or a change that the next read must confirm."""

    outline: Outline


@dataclass(frozen=True)
class Bad(Seen):
    problems: Sequence[str]
    may_pass: bool = False  # with the same cells, as when a picture's host is down


@dataclass(frozen=True)
class Good(Seen):
    checked: CheckedWorkbook
    picture_digests: dict[str, str]
    pictures: Sequence[bytes]
    differences: Sequence[Difference]  # from the version in force
    warnings: Sequence[Problem]  # that the version in force does not have


class SourceReader:
    """For one thread at a time."""

    def __init__(self, configuration: Configuration, google: Google) -> None:
        self._configuration = configuration
        # In the order of `read_snapshot`, so that an import of the same sources has the same digest.
        self._sources = sorted(configuration.settings.workbook.sources, key=is_link)
        self._google = google
        self._previous: Outline | None = None  # of the last read, if that worked
        self._stamps: object = None
        self._tabs = 0

    @property
    def requests(self) -> int:
        """To Google, in the next look."""
        return sum(self._google.requests_to_read(self._tabs) for each in self._sources if is_link(each))

    def may_examine(self, settled: frozenset[str]) -> bool:
        """Whether the last read found a change, which the next may confirm."""
        return self._previous is not None and not self._previous.is_among(settled)

    def look(self, look: Look) -> Seen:
        """Raises UserError if a source cannot be read."""
        if look.tidy:
            give_back()
        previous, self._previous = self._previous, None
        stamps = _stamps(self._sources)
        untouched = stamps and stamps == self._stamps and not look.at_once
        if previous and untouched and previous.is_among(look.settled):
            self._previous = previous
            return Seen(previous)
        to_agree = None if look.at_once else previous.digest if previous else ""
        work = partial(fetch, self._sources, self._google, look.settled, to_agree)
        outline, snapshot = call_in_child(work, _SECONDS_A_SOURCE * len(self._sources))
        self._previous, self._stamps, self._tabs = outline, stamps, outline.tabs
        if snapshot is None:
            return Seen(outline)
        with _giving_way():
            return self._examine(snapshot, outline, look)

    def _examine(self, snapshot: Snapshot, outline: Outline, look: Look) -> Seen:
        problems, old = list(fed_back(snapshot)), look.edition.workbook
        try:
            checked = check_workbook(self._configuration, snapshot, look.today)
        except BadWorkbook as error:
            return Bad(outline, [str(each) for each in (*error.problems, *problems)])
        if old and not look.forced:
            problems += vanished(old, checked.book, snapshot)
        if problems:
            return Bad(outline, [str(each) for each in problems])
        pictures: list[bytes] = []

        def keep(picture: bytes) -> str:
            pictures.append(picture)
            return hashlib.sha256(picture).hexdigest()

        try:
            digests = fetch_pictures(checked.book, keep, stored={} if look.forced else look.edition.pictures)
        except BadPictures as error:
            return Bad(outline, error.failures, may_pass=True)
        changed = differences(Snapshot.from_json(look.cells), snapshot) if look.cells else ()
        read = [each for each in changed if each.where.tab not in outline.unread]
        return Good(outline, checked, digests, pictures, read, _new_warnings(look.edition, checked.edition))


@contextmanager
def _giving_way() -> Iterator[None]:
    """The referee's thread waits this long for the interpreter's lock after each query. 5 ms would add up."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def _new_warnings(old: Edition, new: Edition) -> list[Problem]:
    """One whose row has only moved is not new."""
    before, after = (
        warnings_of(each.registry, each.workbook) if each.workbook else [] for each in (old, new)
    )
    known = {(each.where.tab, each.value, each.advice) for each in before}
    return [each for each in after if (each.where.tab, each.value, each.advice) not in known]


def _stamps(sources: Sequence[str]) -> object:
    """Equal for as long as no file is touched, which spares parsing them. None if only a read can tell."""
    if any(map(is_link, sources)):
        return None
    try:
        paths = map(Path, sources)
        files = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
        stats = {file: file.stat() for file in files}
    except OSError:
        return None
    return {file: (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size) for file, stat in stats.items()}
