"""Which post of each lane is next, and which answers are no longer worth sending."""

from datetime import datetime, timedelta

from josagye.store.outbox import Outbox, Status
from josagye.store.tables import OutboxRow

BACKLOG = 100  # of answers that may expire, for each lane; those before its newest so many are dropped
_FRESH = timedelta(minutes=2)


def next_in_each_lane(outbox: Outbox, unsent: list[OutboxRow], now: datetime) -> list[OutboxRow]:
    """The most pressing first. Drops what has expired."""
    lanes: dict[str, list[OutboxRow]] = {}
    for row in unsent:
        if _may_be_dropped(row) and row.expires_at and row.expires_at <= now:
            outbox.update(row, status=Status.DROPPED)
        else:
            lanes.setdefault(row.lane, []).append(row)
    heads = []
    for lane, rows in lanes.items():
        if rows[0].game != lane:
            # Outside a game's thread each post stands alone, so one that matters need not queue.
            surplus = sorted(filter(_may_be_dropped, rows), key=lambda row: -row.priority)[:-BACKLOG]
            for row in surplus:
                outbox.update(row, status=Status.DROPPED)
            dropped = {row.seq for row in surplus}
            rows = [row for row in rows if row.seq not in dropped]
            rows.sort(key=lambda row: (row.status != Status.SENDING, not row.part_of, _urgency(row, now)))
        heads.append(rows[0])
    return sorted(heads, key=lambda row: _urgency(row, now))


def _may_be_dropped(row: OutboxRow) -> bool:
    return row.expires_at is not None and row.status == Status.QUEUED


def _urgency(row: OutboxRow, now: datetime) -> tuple[int, bool]:
    """Someone is still waiting for a fresh answer."""
    return row.priority, row.expires_at is not None and now - row.created_at > _FRESH
