"""Tables on disk. This layer keeps bytes, and knows nothing of what they mean."""

from stateroom.store.records import (
    Attachment,
    Change,
    Conflict,
    EventRow,
    Notice,
    Receipt,
    StepRow,
    StoredTable,
    StoreError,
    Unconfirmed,
)
from stateroom.store.store import Store

__all__ = [
    "Attachment",
    "Change",
    "Conflict",
    "EventRow",
    "Notice",
    "Receipt",
    "StepRow",
    "Store",
    "StoreError",
    "StoredTable",
    "Unconfirmed",
]
