"""Storage: SQLModel tables, Alembic migrations, and the lock that makes one process the writer."""
