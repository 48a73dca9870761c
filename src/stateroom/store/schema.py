"""The schema as it is today. Each change to it needs a migration, and a new `REVISION`."""

from sqlalchemy import Column, Double, Index, Integer, LargeBinary, MetaData, String, Table

REVISION = "0001"

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("code", String, nullable=False, unique=True),
    Column("created", Double, nullable=False, index=True),
    Column("class_code", String, index=True),
    Column("options", LargeBinary, nullable=False),
    Column("room", LargeBinary, nullable=False),
    Column("due", Double, index=True),
)

# Inserting (table_id, number) is the lock: of two writers, one loses and reloads.
steps = Table(
    "steps",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("actor", String, nullable=False),
    Column("action", LargeBinary, nullable=False),
    Column("rolls", LargeBinary, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("moves", LargeBinary),
)

events = Table(
    "events",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("audience", String, primary_key=True),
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
    Column("table_id", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

receipts = Table(
    "receipts",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("answer", LargeBinary, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("game", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("body", LargeBinary, nullable=False),
)
