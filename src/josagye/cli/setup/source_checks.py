"""What `josagye doctor` looks at in the workbook's sources. It reads them, and writes to none."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from josagye.community.watching.records import Watch
from josagye.community.workbook_checking import CheckedWorkbook, check_workbook
from josagye.community.workbook_pictures import fetch_pictures
from josagye.errors import UserError
from josagye.findings import Finding
from josagye.referee.configuration import Configuration
from josagye.workbook.anywhere import read_anywhere
from josagye.workbook.google.client import Google
from josagye.workbook.google.links import is_link, parse_link
from josagye.workbook.model import Workbook
from josagye.workbook.problems import BadWorkbook
from josagye.workbook.snapshot import Snapshot
from josagye.worker.watching.outline import fed_back, outline_of

_IF_MOVED = "파일을 옮겼다면 제자리에 두거나 josagye init으로 다시 골라 주세요."
_OPEN_TO_ANYONE = Finding(
    "warning",
    "링크 공유로 읽고 있어, 주소를 아는 사람은 누구나 모든 답과 비밀을 볼 수 있습니다.",
    "주소를 운영진 밖에 알리지 마세요. 서비스 계정을 쓰면 시트를 비공개로 둘 수 있습니다.",
)


def check_sources(
    configuration: Configuration, google: Google, watch: Watch, pictures: Mapping[str, str]
) -> Generator[Finding, None, CheckedWorkbook | None]:
    """Returns the workbook if it will do. `watch` and `pictures` are what the worker has stored."""
    snapshot = yield from _read(configuration.settings.workbook.sources, google)
    if snapshot is None:
        return None
    try:
        checked = check_workbook(configuration, snapshot, datetime.now(configuration.settings.zone).date())
    except BadWorkbook as error:
        yield from (Finding("problem", str(problem)) for problem in error.problems)
        return None
    book = checked.book
    if not book.tabs:
        unread = "봇이 읽을 수 있는 탭이 없습니다."
        yield Finding(
            "problem", unread, "맞는 시트인지 확인하고, 머리글을 josagye workbook new의 본보기와 맞춰 주세요."
        )
        return None
    yield Finding("ok", f"캐릭터 {len(book.characters)}명, 탭: {', '.join(tab.name for tab in book.tabs)}")
    yield from (Finding("warning", str(warning)) for warning in checked.warnings)
    yield from _examples_left(configuration, book)
    yield from (Finding("problem", str(problem)) for problem in fed_back(snapshot))
    try:
        fetch_pictures(book, lambda picture: "", stored=pictures)
    except UserError as error:
        yield Finding("problem", str(error))
    # Perhaps for a reason that only the records show, such as a vanished tab.
    if watch.refused == outline_of(snapshot).digest:
        yield Finding("warning", "\n".join(["봇이 지난번에 이 시트를 적용하지 않았습니다.", *watch.problems]))
    if watch.writing:
        yield Finding("warning", f"봇이 지난번에 자기 탭을 쓰지 못했습니다. {watch.writing.message}")
    return checked


def _read(sources: Sequence[str], google: Google) -> Generator[Finding, None, Snapshot | None]:
    """One by one, so that a failure does not hide the next. Raises BadKey."""
    if google.has_account and any(map(is_link, sources)):
        yield Finding("ok", f"서비스 계정의 키를 읽었습니다: {google.email()}")
    snapshots: dict[str | Path, Snapshot] = {}
    failed = False
    for source in sources:
        try:
            link = parse_link(source) if is_link(source) else None
            snapshots[link.address if link else Path(source).absolute()] = read_anywhere([source], google)
        except UserError as error:
            failed = True
            yield Finding("problem", str(error), "" if is_link(source) else _IF_MOVED)
            continue
        yield Finding("ok", f"읽었습니다: {link or source}")
        if link and not google.has_account:
            yield _OPEN_TO_ANYONE
    return None if failed else sum(snapshots.values(), Snapshot())


def _examples_left(configuration: Configuration, book: Workbook) -> Iterator[Finding]:
    """Their handles may be strangers'."""
    rosters = (tab for template in configuration.templates.values() for tab in template.tabs)
    examples = {(row.get("이름"), row.get("아이디")) for tab in rosters for row in tab.rows}
    if left := [who.name for who in book.characters.values() if (who.name, who.handle) in examples]:
        yield Finding(
            "warning",
            f"본보기의 캐릭터가 남아 있습니다: {', '.join(left)}",
            "봇을 켜기 전에 그 행을 지우거나 우리 캐릭터로 고쳐 주세요.",
        )
