"""What a feature may look up of earlier posts, dice and commands. It changes nothing."""

from typing import Any

from josagye.store.database import Transaction
from josagye.store.records import RecordType
from josagye.store.tables import DieRow, JournalRow, OutboxRow


class History:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def bot_post(self, post_id: str) -> OutboxRow | None:
        """None if that post is not the bot's."""
        return self._tx.outbox.by_post(post_id)

    def is_posting(self, game_id: str) -> bool:
        """Whether a post of the game's thread is still on its way."""
        return self._tx.outbox.is_busy(game_id)

    def die(self, game_id: str, name: str, sides: int) -> DieRow | None:
        return self._tx.dice_log.find(game_id, name, sides)

    def changes_to(self, record_type: RecordType[Any], key: str, after: int = 0) -> list[JournalRow]:
        """The journal's entries that touched a record, from the one numbered `after` on, without it."""
        return self._tx.journal.touching(f"{record_type.kind}:{key}", after=after)
