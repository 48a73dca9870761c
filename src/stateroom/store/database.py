"""What the store needs of a database, and how its schema is brought up to date."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any, ClassVar

from sqlalchemy import URL, Connection, Insert, Table, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from stateroom.engine import Malformed, _
from stateroom.store import schema
from stateroom.store.records import Notice, StoreError

MIGRATIONS = "stateroom.store:migrations"

Row = tuple[Any, ...]


class Database:
    is_shared: ClassVar[bool] = False
    """Other servers may be playing its tables."""
    insert: ClassVar[Any]
    """Its dialect's own, which can say what to do on a conflict."""
    name: str
    """For messages, so it has no password."""
    is_purged = False

    def __init__(self, url: URL, configure: Callable[[Any, object], None], **pool: int) -> None:
        # SQLite drops a connection's cache whenever another has written, so the last one used comes first.
        self.engine = create_engine(url, hide_parameters=True, pool_use_lifo=True, **pool)
        event.listen(self.engine, "connect", configure)

    def upsert(self, table: Table) -> Insert:
        row = self.insert(table)
        values = {column.name: row.excluded[column.name] for column in table.c if not column.primary_key}
        statement: Insert = row.on_conflict_do_update(index_elements=table.primary_key, set_=values)
        return statement

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Refuses a server that could not safely run beside another."""
        yield

    def close(self) -> None:
        self.engine.dispose()

    def write_at_once(self, statements: dict[str, list[Row]]) -> bool:
        """Runs each for its rows, all or none, if it has a quicker way than a transaction."""
        return False

    def announce(self, connection: Connection, notices: Iterable[Notice]) -> None:
        """Other servers hear them if the transaction commits."""

    async def notices(self) -> AsyncIterator[Notice]:
        """Those of other servers. Some may be missed."""
        for notice in list[Notice]():
            yield notice

    def purge(self) -> bool:
        """Leaves no trace of what has been deleted. Returns False if it must be tried again."""
        return True

    def _lock_schema(self, connection: Connection, revision: str | None) -> None:
        """Begins the transaction of a migration from that revision."""
        raise NotImplementedError

    def migrate(self) -> None:
        try:
            with self.engine.connect() as connection:
                if (revision := self._revision(connection)) != schema.REVISION:
                    self._upgrade(connection, revision)
        except DBAPIError as error:
            raise self.cannot_open(StoreError.of(error)) from None
        finally:
            self.engine.dispose()

    def cannot_open(self, cause: object) -> Malformed:
        return Malformed(_("Cannot open the database {path}: {cause}").format(path=self.name, cause=cause))

    def _revision(self, connection: Connection) -> str | None:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
        if not re.fullmatch(r"\d{4}", revision):
            raise self.cannot_open(_("it belongs to another program."))
        if revision > schema.REVISION:
            message = _("{path} was made by a newer Stateroom. Upgrade to open it.")
            raise Malformed(message.format(path=self.name))
        return revision

    def _upgrade(self, connection: Connection, revision: str | None) -> None:
        connection.rollback()
        self._lock_schema(connection, revision)
        if self._revision(connection):
            run_migrations(connection)
        else:  # at once, since importing Alembic would add a quarter to the first start
            schema.metadata.create_all(connection, checkfirst=False)
            connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
            connection.execute(text("INSERT INTO alembic_version VALUES (:now)"), {"now": schema.REVISION})
        connection.commit()


def in_one_statement(sql: str, rows: list[Row]) -> tuple[str, Row]:
    """An insert, for many rows.

    Otherwise sqlite3 trades the interpreter's lock with the event loop at every row, and psycopg uses a
    pipeline, in which no timeout runs.
    """
    return _repeating_values(sql, len(rows)), tuple(chain(*rows))


@lru_cache
def _repeating_values(sql: str, count: int) -> str:
    return re.sub(r"(?<=VALUES )\(.*?\)", lambda row: ",".join([row[0]] * count), sql)


def run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", MIGRATIONS)
    command.upgrade(config, "head")
