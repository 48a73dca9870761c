"""Saves many tables' changes in one transaction, with one sync to disk."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from msgspec.structs import astuple
from sqlalchemy import Connection, Table, bindparam, delete, insert, update
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from stateroom.store.database import Database
from stateroom.store.records import Attachment, Change, Conflict, Notice, StoreError, Unconfirmed
from stateroom.store.schema import attachments, events, receipts, steps, tables

# A whole imported game in one statement would leave its transaction idle for as long as a stalled server's.
ROWS_AT_ONCE = 1000
_FOUND = insert(tables)
_UPDATE = update(tables).where(tables.c.id == bindparam("table_id"))
_REPLACING = " ON CONFLICT (table_id, kind, name) DO UPDATE SET body = excluded.body"
_DETACH = delete(attachments).where(*(key == bindparam(key.name) for key in attachments.primary_key))


def commit(database: Database, groups: Sequence[Sequence[Change]]) -> list[StoreError | None]:
    """Each group is written whole, or gets the reason why not."""
    try:
        _write(database, [*chain(*groups)])
    except (IntegrityError, DataError) as error:
        if len(groups) > 1:  # one table's fault must not fail the others
            return [_alone(database, group) for group in groups]
        return [Conflict() if isinstance(error, IntegrityError) else StoreError.of(error)]
    except Unconfirmed as error:
        return [Unconfirmed(*error.args) for _group in groups]
    return [None] * len(groups)


def _alone(database: Database, group: Sequence[Change]) -> StoreError | None:
    try:
        return commit(database, [group])[0]
    except Exception as error:  # those before it are on disk, and must hear so
        return StoreError.of(error)


def _write(database: Database, changes: list[Change]) -> None:
    """Every server takes its rows in this one order, so no two can each hold what the other waits for."""
    stepping = [(change.step, change) for change in changes if change.step]
    new_steps = sorted([astuple(step) for step, _change in stepping], key=itemgetter(0))
    new_receipts = sorted([astuple(change.receipt) for change in changes if change.receipt])
    new_events = [
        (step.table_id, audience, step.number, position, round, body)
        for step, change in stepping
        for position, (audiences, round, body) in enumerate(change.events)
        for audience in audiences
    ]
    with database.engine.connect() as connection:
        for step, change in stepping:
            if not step.number:
                connection.execute(_FOUND, {"id": step.table_id, **change.columns})
        for table, rows in ((steps, new_steps), (receipts, new_receipts), (events, new_events)):
            _insert(connection, table, rows)
        for step, change in stepping:
            if step.number and change.columns:
                connection.execute(_UPDATE, {"table_id": step.table_id, **change.columns})
        _attach(connection, [attachment for change in changes for attachment in change.attachments])
        database.announce(connection, (Notice(step.table_id, step.number) for step, _change in stepping))
        try:
            connection.commit()
        except DBAPIError as error:
            raise Unconfirmed.of(error) if error.connection_invalidated else error from None


def _attach(connection: Connection, attached: list[Attachment]) -> None:
    latest = {row[:3]: row for row in map(astuple, attached)}
    for are_removed, rows in groupby(sorted(latest.values()), key=lambda row: row[3] is None):
        if are_removed:
            for row in rows:
                connection.execute(_DETACH, dict(zip(attachments.c.keys(), row, strict=True)))
        else:
            _insert(connection, attachments, list(rows), _REPLACING)


def _insert(connection: Connection, table: Table, rows: list[tuple[Any, ...]], clause: str = "") -> None:
    """Straight to the driver, since SQLAlchemy would take longer over each row than the database does."""
    for first in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[first : first + ROWS_AT_ONCE]
        sql = _inserting(table, len(some), "?" if connection.dialect.paramstyle == "qmark" else "%s")
        connection.exec_driver_sql(sql + clause, tuple(chain(*some)))


@lru_cache
def _inserting(table: Table, count: int, mark: str) -> str:
    """One statement for many rows.

    Otherwise sqlite3 trades the interpreter's lock with the event loop at every row, and psycopg uses a
    pipeline, in which no timeout runs.
    """
    row = f"({','.join([mark] * len(table.c))})"
    return f"INSERT INTO {table.name} ({','.join(table.c.keys())}) VALUES {','.join([row] * count)}"
