"""One file, for one server."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection
from sqlalchemy.dialects.sqlite import insert

from stateroom.engine import Malformed, _
from stateroom.store.database import Database, Row
from stateroom.store.funnel import FUNNEL_ROWS, Funnel

PRIVATE = 0o600  # it holds the seeds of dice that are still to come
PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # macOS needs it before a sync reaches the disk itself
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",  # or each statement of many rows would keep its undo log in a file
)


class SQLite(Database):
    insert = staticmethod(insert)
    _funnel: Funnel | None = None

    def __init__(self, url: URL) -> None:
        self.path = Path(str(url.database)).expanduser()
        self.name = str(self.path)
        super().__init__(url.set(database=self.name), _configure)

    def close(self) -> None:
        if self._funnel:
            self._funnel.connection.close()
            self._funnel = None
        super().close()

    def write_at_once(self, statements: dict[str, list[Row]]) -> bool:
        if not 0 < sum(map(len, statements.values())) <= FUNNEL_ROWS:
            return False
        self._funnel = self._funnel or Funnel(self.engine)
        self._funnel.pour(statements)
        return True

    def migrate(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=PRIVATE)
        except OSError as error:
            raise self.cannot_open(error.strerror) from None
        super().migrate()

    def _lock_schema(self, connection: Connection, revision: str | None) -> None:
        if revision:
            with self.serving():  # or an older server would find its schema changed
                self.back_up(Path(f"{self.path}.{revision}.backup"))
        # Python's sqlite3 opens no transaction for DDL, and a half-made schema would never open again.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def back_up(self, target: Path) -> None:
        """Copies it as it stands at one moment, while play goes on. A copy that fails replaces nothing."""
        if not self.path.is_file():
            raise self.cannot_open(_("there is no such file."))
        try:
            if target.exists() and target.samefile(self.path):
                raise Malformed(_("{path} is the database itself. Name another file.").format(path=target))
            with TemporaryDirectory(dir=target.parent) as folder:
                copy = Path(folder, "copy")
                copy.touch(mode=PRIVATE)
                with closing(sqlite3.connect(self.path)) as live, closing(sqlite3.connect(copy)) as backup:
                    live.backup(backup)
                copy.replace(target)
        except (OSError, sqlite3.Error) as error:
            message = _("Cannot copy {path} to {target}: {cause}")
            cause = getattr(error, "strerror", error)
            raise Malformed(message.format(path=self.path, target=target, cause=cause)) from None

    @contextmanager
    def serving(self) -> Iterator[None]:
        """A second server would not hear of the first's steps, and would judge stale games."""
        # SQLite's own lock works on every system, and ends with the process, however that ends.
        with closing(sqlite3.connect(f"{self.path}-server", timeout=1)) as lock:
            try:
                lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                message = _(
                    "Another Stateroom is already serving {path}. Use that one, or add: "
                    "--db sqlite:///other.db. Only PostgreSQL can be shared."
                )
                raise Malformed(message.format(path=self.path)) from None
            yield

    def purge(self) -> bool:
        # Moves wait while it does, so it gives way to a long reader such as a backup.
        with closing(sqlite3.connect(self.path, timeout=0.05)) as connection, suppress(sqlite3.Error):
            is_busy, *_pages = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not is_busy
        return False


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
