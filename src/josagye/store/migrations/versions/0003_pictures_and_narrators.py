"""Pictures are stored. A post may have a narrator and a content warning, or be a favourite instead."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "picture",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    for name in ("narrator", "warning", "favourite"):
        op.add_column("outbox", sa.Column(name, sa.String))
