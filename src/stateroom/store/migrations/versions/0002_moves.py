"""Each step keeps what it did to the game, which its action alone does not always say."""

from alembic import op
from sqlalchemy import Column, LargeBinary

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("steps", Column("moves", LargeBinary))
