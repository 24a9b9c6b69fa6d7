"""Making or upgrading the database in a child process, since Alembic once imported stays: 11 MB of it."""

import os
import subprocess
import sys
from contextlib import suppress

from sqlalchemy import inspect, text

from josagye.store.database import Store
from josagye.store.engines import database_url, open_engine
from josagye.store.migrate import MIGRATIONS
from josagye.worker.child_python import child_environment, child_python


def open_upgraded(url: str) -> Store:
    """Whatever keeps the child from its work, opening the store meets again and explains."""
    with suppress(Exception):
        if not _is_current(url):
            subprocess.run(
                child_python(__name__),
                input=os.fsencode(url),  # by pipe, since it may hold a password
                capture_output=True,
                env=child_environment(),
                check=False,
            )
    return Store(url)


def _is_current(url: str) -> bool:
    latest = max(file.name.partition("_")[0] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    engine = open_engine(database_url(url), durable=True)
    try:
        with engine.connect() as connection:
            is_made = inspect(connection).has_table("alembic_version")
            return is_made and connection.scalar(text("SELECT version_num FROM alembic_version")) == latest
    finally:
        engine.dispose()


if __name__ == "__main__":
    with Store(os.fsdecode(sys.stdin.buffer.read())):
        pass
