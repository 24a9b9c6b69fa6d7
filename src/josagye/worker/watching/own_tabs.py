"""The rows of 현황(봇) and 기록(봇)."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.community.ledger import entries_of, history
from josagye.community.ledger_rows import LEDGER_HEADERS, SHARED, ledger_rows
from josagye.formulas import Fault
from josagye.referee.context import Context

_LOG_ROWS = 1000

Table = list[list[Any]]


class OwnTabs:
    """It runs on the worker's thread, so it keeps the log's rows and reads only the postings since."""

    def __init__(self) -> None:
        self._log: Table = []
        self._latest = 0

    def rows(self, context: Context) -> tuple[Table, Table]:
        self._extend_log(context)
        return _status(context), [list(LEDGER_HEADERS), *self._log]

    def _extend_log(self, context: Context) -> None:
        unseen = takewhile(lambda posting: posting.number > self._latest, history(context, None))
        postings = list(islice(unseen, _LOG_ROWS))
        if self._latest and any(posting.original for posting in postings):
            self._log, self._latest = [], 0  # taking one back changes its row too
            self._extend_log(context)
        elif postings:
            rows = (
                row
                for each in postings
                for row in ledger_rows(context, each, entries_of(context, each.number))
            )
            self._log = [*map(list, islice(rows, _LOG_ROWS)), *self._log][:_LOG_ROWS]
            self._latest = postings[0].number


def _status(context: Context) -> Table:
    entries = list(_holders(context))
    headers = list(dict.fromkeys(header for entry in entries for header in entry))
    return [headers, *([entry.get(header) for header in headers] for entry in entries)]


def _holders(context: Context) -> Iterator[dict[str, Any]]:
    holdings = Holdings(context)
    for who in context.people.roster:
        try:
            money: int | None = holdings.money(who.id)
        except Fault:  # a command that reads it names the cell
            money = None
        items = ", ".join(f"{name}: {count}" for name, count in holdings.items(who.id).items())
        fixed = {"이름": who.name, "아이디": who.handle, "소지금": money, "소지품": items}
        yield {**fixed, "현재 장소": holdings.place(who.id), **holdings.stats(who.id)}
    if shared := holdings.stats(COMMUNITY):
        yield {"이름": SHARED, **shared}
