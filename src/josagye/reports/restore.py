"""Putting a backup back.

The bot has usually gone on after a backup was made. Started on that backup as it stands, it would answer
every mention since then a second time, so a restore first cuts the backup off from what came after it.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from josagye.errors import UserError
from josagye.referee.commitments import COMMITMENTS
from josagye.referee.records import HOME, ONLY, PAUSE, Pause
from josagye.reports import backup
from josagye.store.database import Store, Transaction
from josagye.store.outbox import Status

_WHY_HELD = "백업을 만들 때 보내기 전이던 글입니다. 그 뒤에 이미 올라갔을 수 있습니다"


@dataclass(frozen=True)
class Restored:
    held_posts: int
    former_data: Path | None  # the backup of what was replaced


def restore_backup(
    database_url: str, file: Path, now: datetime, replace_data: bool = False, catch_up: bool = False
) -> Restored:
    """`catch_up` says that the bot has not run since the backup, which is then restored exactly."""
    with backup.opened(file) as source, Store(database_url) as store, backup.explaining_trouble():
        if not store.try_lock():
            raise UserError("봇이 이 데이터베이스를 쓰고 있습니다. 봇을 끈 뒤에 복원해 주세요.")
        former_data = None
        if not backup.is_empty(store):
            if not replace_data:
                raise UserError(
                    "데이터베이스에 이미 기록이 있어 복원하지 않았습니다.\n"
                    "백업으로 바꾸려면 --replace를 붙여 주세요. 지금의 기록은 먼저 따로 백업해 둡니다."
                )
            former_data = backup.new_name(file.parent, "before-restore")
            backup.save(store, former_data)
        with source.transaction() as tx:
            held = 0 if catch_up else _cut_off(tx, now)
        with source.transaction(write=False) as tx, store.transaction() as target:
            backup.copy_tables(tx.connection, target.connection)
    return Restored(held, former_data)


def _cut_off(tx: Transaction, now: datetime) -> int:
    """Returns how many posts now wait for an operator's word."""
    if home := tx.records.get(HOME, ONLY):
        tx.records.put(HOME, ONLY, replace(home, first_start=now))  # older mentions are not read
    for item in tx.inbox.waiting():
        tx.inbox.mark_handled(item.post.id)
    # Deadlines since the backup have fired once already. An operator says when they may again.
    tx.records.put(PAUSE, ONLY, replace(tx.records.get(PAUSE, ONLY) or Pause(), wanted=True))
    # A running game may have ended since, and published its secret. It commits to a new one.
    for game_id, (*earlier, commitment) in tx.records.live(COMMITMENTS).items():
        tx.records.put(COMMITMENTS, game_id, (*earlier, replace(commitment, published=True)))
    unsent = tx.outbox.unsent()
    for row in unsent:
        tx.outbox.update(row, status=Status.HELD, problem=_WHY_HELD)
    return len(unsent)
