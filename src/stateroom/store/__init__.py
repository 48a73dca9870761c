"""Tables on disk. This layer keeps bytes, and knows nothing of what they mean."""

from stateroom.store.records import Change, Conflict, Receipt, StepRow, StoredTable, StoreError
from stateroom.store.store import Store

__all__ = ["Change", "Conflict", "Receipt", "StepRow", "Store", "StoreError", "StoredTable"]
