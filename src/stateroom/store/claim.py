"""One server to a SQLite file: a second would not hear of the first's steps, and would judge stale games."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from stateroom.engine import Malformed
from stateroom.engine.words import _


@contextmanager
def sole_server_of(path: str) -> Iterator[None]:
    # SQLite's own lock works on every system, and ends with the process, however that ends.
    with closing(sqlite3.connect(f"{path}-server", timeout=1)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            message = _(
                "Another Stateroom is already serving {path}. Use that one, or add: --db sqlite:///other.db"
            )
            raise Malformed(message.format(path=path)) from None
        yield
