"""What goes into the store, and what comes out."""

from typing import Any, Self

from msgspec import Struct


class StoreError(Exception):
    """The database could not do it. Nothing was written."""

    @classmethod
    def of(cls, error: Exception) -> Self:
        """Only the driver's first line, since the rest may quote what was being saved."""
        cause = getattr(error, "orig", None)
        return cls(str(cause).partition("\n")[0] if cause else type(error).__name__)


class Unconfirmed(StoreError):
    """The connection broke during the commit, so nobody can say yet whether it was written."""


class Conflict(StoreError):
    """Another writer got there first, or deleted the table."""


EventRow = tuple[int, int, bytes]
"""Its step, its position in that step, and its body."""


class StepRow(Struct):
    table_id: str
    number: int
    at: float
    actor: str
    action: bytes
    rolls: bytes
    state: bytes
    moves: bytes | None = None


class Receipt(Struct):
    """The answer that an idempotency key was first given."""

    table_id: str
    key: str
    answer: bytes


class Attachment(Struct):
    """It replaces any other of its kind and name. With no body, it only removes that."""

    table_id: str
    kind: str
    name: str
    body: bytes | None


class Change(Struct):
    """All that one action writes, wholly or not at all."""

    step: StepRow | None = None
    events: list[tuple[list[str], int, bytes]] = []
    """Each with its audiences and its round."""
    columns: dict[str, object] = {}
    """The table's own row, which step 0 creates. A later step may change its `room` and its `due`."""
    receipt: Receipt | None = None
    attachments: list[Attachment] = []


class StoredTable(Struct):
    """A table with its latest step."""

    id: str
    code: str
    created: float
    owner: str
    class_code: str | None
    options: bytes
    room: bytes
    due: float | None
    step: int
    state: bytes


class Notice(Struct, array_like=True):
    """What one server tells the others that share its database."""

    table_id: str
    step: int = 0
    """One that has just been saved."""
    sighting: Any = None
