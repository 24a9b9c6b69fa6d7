"""The workbook on the rehearsal page: where it comes from, reading it again, and what was wrong with it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath

from josagye.community.workbook_checking import read_snapshot
from josagye.errors import UserError
from josagye.rehearsal.recording import Recording
from josagye.workbook.differences import differences
from josagye.workbook.google.links import parse_link
from josagye.workbook.problems import BadWorkbook, Problem, Where
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.sources import read_bytes

_CELLS_NAMED = 3


class WorkbookSource:
    """Each method returns a notice. What cannot be taken changes nothing, and is kept in `problems`."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.templates = recording.setup.configuration.templates
        self.problems: Sequence[Problem] = ()
        self.warnings: Sequence[Problem] = checked.warnings if (checked := recording.setup.checked) else ()
        self.sources = recording.setup.workbook_sources  # with none, it is read again by an upload
        self.name = _name_of(recording.setup.workbook)
        self.launched_with = self.name if self.sources else ""  # on the command line
        self.is_open = True  # False while the one that was picked has yet to be free of problems

    def open_launched(self) -> str:
        sources = self._recording.setup.workbook_sources
        return self._open(self.launched_with, sources, lambda: read_snapshot(sources))

    def open_link(self, address: str) -> str:
        link = parse_link(address)
        return self._open(str(link), [link.address], lambda: read_snapshot([link.address]))

    def open_upload(self, data: bytes, name: str) -> str:
        return self._open(name, [], lambda: read_bytes(data, name))

    def open_template(self, name: str) -> str:
        if name not in self.templates:
            raise UserError("열 예시 시트를 골라 주세요.")
        return self._open(f"예시 시트 {name}", [], lambda: self.templates[name].snapshot)

    def reload(self) -> str:
        if not self.sources:
            raise UserError("고친 파일을 골라 주세요.")
        return self._take(lambda: read_snapshot(self.sources))

    def reload_upload(self, data: bytes, name: str) -> str:
        self.name, self.sources = name, []
        return self._take(lambda: read_bytes(data, name))

    def _open(self, name: str, sources: Sequence[str], read: Callable[[], Snapshot]) -> str:
        self.name, self.sources, self.is_open = name, sources, False
        return self._take(read)

    def _take(self, read: Callable[[], Snapshot]) -> str:
        recording, before = self._recording, self._recording.workbook
        with self._keeping_problems():
            snapshot = read()
            setup = replace(recording.setup, workbook=snapshot)
            assert setup.checked
            if not (self.is_open and before):
                recording.start_over(setup=setup)
                notice = "운영 시트를 열었습니다."
            elif snapshot.digest == before.digest:
                notice = "바뀐 칸이 없습니다. 고친 내용을 저장했는지 확인해 주세요."
            else:
                recording.reload(snapshot)
                notice = f"다시 읽었습니다. {_changes(before, snapshot)}"
            self.warnings, self.is_open = setup.checked.warnings, True
            return notice
        return ""

    @contextmanager
    def _keeping_problems(self) -> Iterator[None]:
        self.problems = ()
        try:
            yield
        except UserError as error:
            cause = error.__cause__ if isinstance(error.__cause__, UserError) else error
            whole = [Problem(Where(""), str(cause))]
            self.problems = cause.problems if isinstance(cause, BadWorkbook) else whole


def _name_of(snapshot: Snapshot | None) -> str:
    tabs = snapshot.tabs if snapshot else ()
    return ", ".join(dict.fromkeys(PurePath(tab.source).name for tab in tabs))


def _changes(before: Snapshot, after: Snapshot) -> str:
    changed = [str(each.where) for each in differences(before, after)]
    more = f" 외 {len(changed) - _CELLS_NAMED:,}곳" if len(changed) > _CELLS_NAMED else ""
    return f"바뀐 곳: {', '.join(changed[:_CELLS_NAMED])}{more}" if changed else ""
