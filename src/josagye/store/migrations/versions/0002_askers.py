"""An answer counts against its asker and may expire. Players' answers rank before side games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("outbox", sa.Column("asker", sa.String))
    op.add_column("outbox", sa.Column("expires_at", sa.DateTime(timezone=True)))
    op.execute("UPDATE outbox SET priority = priority + 1 WHERE priority > 0")
