"""The schema as it is today. Each change to it needs a migration, and a new `REVISION`."""

from sqlalchemy import (
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    TypeDecorator,
)

REVISION = "0001"


class _WithoutNul(TypeDecorator[str]):
    """PostgreSQL's text cannot hold one, though a title or a mistyped code can."""

    impl, cache_ok = String, True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\N{SYMBOL FOR NULL}")


Text = String().with_variant(_WithoutNul(), "postgresql")
metadata = MetaData()


def _of_table() -> Column[str]:
    """Such rows go with their table, and a server that has not yet heard so cannot add one."""
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

teachers = Table(
    "teachers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

# An owner is the host or a teacher.
keys = Table(
    "keys",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("created", Double, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("created", Double, nullable=False),
    Column("owner", Text, nullable=False),
    Column("class_code", Text, index=True),
    Column("options", LargeBinary, nullable=False),
    Column("room", LargeBinary, nullable=False),
    Column("due", Double, index=True),
    Index("ix_tables_owner", "owner", "created"),
)

# Inserting (table_id, number) is the lock: of two writers, one loses and reloads.
steps = Table(
    "steps",
    metadata,
    _of_table(),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("actor", Text, nullable=False),
    Column("action", LargeBinary, nullable=False),
    Column("rolls", LargeBinary, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("moves", LargeBinary),
)

events = Table(
    "events",
    metadata,
    _of_table(),
    Column("audience", Text, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("round", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("ix_events_round", "table_id", "round"),
)

# What belongs to a table but to none of its steps, such as a map, a draft or a letter still to be sent.
attachments = Table(
    "attachments",
    metadata,
    _of_table(),
    Column("kind", Text, primary_key=True, index=True),
    Column("name", Text, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

receipts = Table(
    "receipts",
    metadata,
    _of_table(),
    Column("key", Text, primary_key=True),
    Column("answer", LargeBinary, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)
