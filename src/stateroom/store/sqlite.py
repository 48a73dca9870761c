"""One file, for one server."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection
from sqlalchemy.dialects.sqlite import insert

from stateroom.engine import Malformed, _
from stateroom.store.database import Database, Row, in_one_statement

PRIVATE = 0o600  # it holds the seeds of dice that are still to come
PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # macOS needs it before a sync reaches the disk itself
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",  # or each statement of many rows would keep its undo log in a file
)
FUNNEL_ROWS = 500
_SLOTS = [f"value{number}" for number in range(8)]
_POUR = f"INSERT INTO funnel VALUES (?{',?' * len(_SLOTS)})"
_NULLS = (None,) * len(_SLOTS)


class SQLite(Database):
    insert = staticmethod(insert)
    _funnel: Connection | None = None

    def __init__(self, url: URL) -> None:
        self.path = Path(str(url.database)).expanduser()
        self.name = str(self.path)
        super().__init__(url.set(database=self.name), _configure)

    def close(self) -> None:
        if self._funnel:
            self._funnel.close()
            self._funnel = None
        super().close()

    def write_at_once(self, statements: dict[str, list[Row]]) -> bool:
        """As one statement, since after each this thread must wait its turn with the event loop."""
        if sum(map(len, statements.values())) > FUNNEL_ROWS:
            return False
        self._funnel = self._funnel or self._open_funnel(statements)
        rows = [
            (kind, *row, *_NULLS[len(row) :]) for kind, some in enumerate(statements.values()) for row in some
        ]
        self._funnel.exec_driver_sql(*in_one_statement(_POUR, rows))
        return True

    def _open_funnel(self, statements: Iterable[str]) -> Connection:
        """A view that only this connection has. Each row put into it runs the statement that it numbers."""
        connection = self.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        connection.detach()
        connection.exec_driver_sql(
            f"CREATE TEMP VIEW funnel AS SELECT 0 AS kind, 0 AS {', 0 AS '.join(_SLOTS)}"
        )
        for kind, sql in enumerate(statements):
            connection.exec_driver_sql(
                f"CREATE TEMP TRIGGER funnel{kind} INSTEAD OF INSERT ON funnel WHEN new.kind = {kind} "
                f"BEGIN {sql.replace('?', 'new.{}').format(*_SLOTS)}; END"
            )
        return connection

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
