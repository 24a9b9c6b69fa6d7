"""What can be told of a read without checking it: whether it matters, and slips that only watching has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from josagye.text import fold
from josagye.workbook.layout import Table, find_tables
from josagye.workbook.model import Workbook
from josagye.workbook.problems import Findings, Problem, Where
from josagye.workbook.snapshot import BOT_TABS, Snapshot
from josagye.workbook.tabs.kinds import KINDS

_BOT_TAB_IN_FORMULA = re.compile("|".join(f"{re.escape(title)}'?!" for title in BOT_TABS))
_READS_BOT_TAB = (
    "봇이 읽는 탭에서는 봇이 쓰는 탭의 값을 가져올 수 없습니다. 같은 변동이 거듭 적용되기 때문입니다. "
    "이 수식은 이름이 #으로 시작하는 탭으로 옮겨 주세요."
)


@dataclass(frozen=True)
class Outline:
    digest: str  # of the tabs that the bot reads, so that staff's notes and dice make no new version
    whole: str  # as `Workbook.digest`
    tabs: int
    unread: tuple[str, ...]  # the names of tabs that have cells and no known header

    def is_among(self, digests: frozenset[str]) -> bool:
        return self.digest in digests or self.whole in digests


def outline_of(snapshot: Snapshot) -> Outline:
    read = Snapshot(tuple(table.tab for table in _tables(snapshot)))
    known = {id(tab) for tab in read.tabs}
    unread = tuple(tab.grid.name for tab in snapshot.tabs if tab.grid.rows and id(tab) not in known)
    whole = read if len(read.tabs) == len(snapshot.tabs) else snapshot
    return Outline(read.digest, whole.digest, len(snapshot.tabs), unread)


def fed_back(snapshot: Snapshot) -> Iterator[Problem]:
    """A 소지금 cell that looked up 현황(봇) would charge each purchase again after every write."""
    for table in _tables(snapshot):
        for number, row in table.tab.grid.rows.items():
            for column, cell in row.items():
                if _BOT_TAB_IN_FORMULA.search(cell.formula):
                    yield Problem(Where(table.label, number, column), _READS_BOT_TAB)


def vanished(old: Workbook, new: Workbook, snapshot: Snapshot) -> Iterator[Problem]:
    """Tabs with rows that are gone, unless marked as drafts or replaced by a new tab of their kind."""
    drafts = {fold(tab.grid.name).lstrip("#") for tab in snapshot.tabs if tab.is_draft}
    before, after = ({(tab.name, tab.kind) for tab in book.tabs} for book in (old, new))
    new_kinds = [kind for _, kind in after - before]
    for tab in old.tabs:
        if tab.rows and (tab.name, tab.kind) not in after and fold(tab.name) not in drafts:
            if tab.kind in new_kinds:
                new_kinds.remove(tab.kind)
            else:
                advice = "실수라면 되살려 주시고, 일부러 지웠다면 [새로고침/강제]를 보내 주세요."
                yield Problem(Where(tab.name), f"없어졌거나 머리글을 읽을 수 없습니다. {advice}")


def _tables(snapshot: Snapshot) -> list[Table]:
    return find_tables(snapshot, KINDS, Findings())
