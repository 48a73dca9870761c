"""Opens the database, and brings its schema up to date."""

import re
import sqlite3
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from stateroom.engine import Malformed
from stateroom.engine.words import _
from stateroom.store.schema import REVISION


def open_database(url: str) -> Engine:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = None
    if not address or address.drivername != "sqlite" or address.database in (None, "", ":memory:"):
        raise Malformed(_("The database must be given as sqlite:///PATH."))
    path = Path(str(address.database)).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds the seeds of dice that are still to come
        engine = create_engine(address.set(database=str(path)), hide_parameters=True)
        event.listen(engine, "connect", _make_durable)
        try:
            with engine.begin() as connection:
                _migrate(connection, path)
        finally:
            engine.dispose()
    except (OSError, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error.strerror
        raise _cannot_open(path, cause) from None
    return engine


def _cannot_open(path: Path, cause: object) -> Malformed:
    return Malformed(_("Cannot open the database {path}: {cause}").format(path=path, cause=cause))


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    # macOS needs fullfsync before a sync reaches the disk itself.
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")


def _migrate(connection: Connection, path: Path) -> None:
    known = inspect(connection).has_table("alembic_version")
    revision = connection.scalar(text("SELECT version_num FROM alembic_version")) if known else None
    if revision == REVISION:
        return
    if revision and not re.fullmatch(r"\d{4}", str(revision)):
        raise _cannot_open(path, _("it belongs to another program."))
    if revision and str(revision) > REVISION:
        raise Malformed(_("{path} was made by a newer Stateroom. Upgrade to open it.").format(path=path))

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "stateroom.store:migrations")
    # Python's sqlite3 opens no transaction for DDL, and a half-made schema would never open again.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(config, "head")
