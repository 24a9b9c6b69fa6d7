"""Bringing a database's schema up to date."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from josagye.errors import UserError

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x6A6F7362


def migrate(connection: Connection) -> None:
    """Runs inside the caller's transaction, which on SQLite already keeps other processes out."""
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    revisions = sorted(file.name.partition("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    current = None
    if inspect(connection).has_table("alembic_version"):
        current = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if current == revisions[-1]:
        return
    if current and current not in revisions:
        raise UserError("더 새로운 josagye가 만든 데이터베이스입니다. josagye를 업데이트해 주세요.")

    # Imported late: most starts have nothing to migrate, and Alembic is slow to load.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
