"""Tables, with their steps, events, attachments and receipts; settings, teachers, keys and documents."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, LargeBinary, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "settings",
        Column("name", String, primary_key=True),
        Column("value", String, nullable=False),
    )
    op.create_table(
        "teachers",
        Column("id", String, primary_key=True),
        Column("name", String, nullable=False),
    )
    op.create_table(
        "keys",
        Column("digest", String, primary_key=True),
        Column("owner", String, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "tables",
        Column("id", String, primary_key=True),
        Column("code", String, nullable=False, unique=True),
        Column("created", Double, nullable=False),
        Column("owner", String, nullable=False),
        Column("class_code", String, index=True),
        Column("options", LargeBinary, nullable=False),
        Column("room", LargeBinary, nullable=False),
        Column("due", Double, index=True),
    )
    op.create_index("ix_tables_owner", "tables", ["owner", "created"])
    op.create_table(
        "steps",
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("at", Double, nullable=False),
        Column("actor", String, nullable=False),
        Column("action", LargeBinary, nullable=False),
        Column("rolls", LargeBinary, nullable=False),
        Column("state", LargeBinary, nullable=False),
        Column("moves", LargeBinary),
    )
    op.create_table(
        "events",
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("audience", String, primary_key=True),
        Column("step", Integer, primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("round", Integer, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_index("ix_events_round", "events", ["table_id", "round"])
    op.create_table(
        "attachments",
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("kind", String, primary_key=True, index=True),
        Column("name", String, primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_table(
        "receipts",
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("key", String, primary_key=True),
        Column("answer", LargeBinary, nullable=False),
    )
    op.create_table(
        "documents",
        Column("owner", String, primary_key=True),
        Column("game", String, primary_key=True),
        Column("id", String, primary_key=True),
        Column("title", String, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
