"""Saves many tables' changes in one transaction, with one sync to disk."""

from collections.abc import Sequence
from itertools import chain, groupby
from operator import itemgetter

from msgspec.structs import astuple
from sqlalchemy import Connection, Table, insert
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from stateroom.store.database import Database, Row, in_one_statement
from stateroom.store.records import Attachment, Change, Conflict, Notice, StoreError, Unconfirmed
from stateroom.store.schema import attachments, events, receipts, steps, tables

# A whole imported game in one statement would leave its transaction idle for as long as a stalled server's.
ROWS_AT_ONCE = 1000


def _inserting(table: Table) -> str:
    return f"INSERT INTO {table.name} ({','.join(table.c.keys())}) VALUES ({','.join('?' * len(table.c))})"


# For the driver itself, since SQLAlchemy would take longer over each row than the database does.
_STEP, _RECEIPT, _EVENT = map(_inserting, (steps, receipts, events))
_SET = {column: f"UPDATE tables SET {column} = ? WHERE id = ?" for column in ("room", "due")}
_ATTACH = _inserting(attachments) + " ON CONFLICT (table_id, kind, name) DO UPDATE SET body = excluded.body"
_DETACH = "DELETE FROM attachments WHERE table_id = ? AND kind = ? AND name = ?"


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
    moves = _rows_of_moves(changes)
    founded = [
        {"id": each.step.table_id, **each.columns} for each in changes if each.step and not each.step.number
    ]
    attached = [attachment for change in changes for attachment in change.attachments]
    if not (founded or attached) and database.write_at_once(moves):
        return
    with database.engine.connect() as connection:
        for row in founded:
            connection.execute(insert(tables), row)
        for sql, rows in moves.items():
            _execute(connection, sql, rows)
        _attach(connection, attached)
        database.announce(connection, (Notice(*row[:2]) for row in moves[_STEP]))
        try:
            connection.commit()
        except DBAPIError as error:
            raise Unconfirmed.of(error) if error.connection_invalidated else error from None


def _rows_of_moves(changes: list[Change]) -> dict[str, list[Row]]:
    """Every server takes its rows in this one order, so no two can each hold what the other waits for."""
    rows: dict[str, list[Row]] = {sql: [] for sql in (_STEP, _RECEIPT, _EVENT, *_SET.values())}
    for change in changes:
        if change.receipt:
            rows[_RECEIPT].append(astuple(change.receipt))
        if step := change.step:
            rows[_STEP].append(astuple(step))
            for position, (audiences, round, body) in enumerate(change.events):
                rows[_EVENT] += [
                    (step.table_id, each, step.number, position, round, body) for each in audiences
                ]
            for column in change.columns if step.number else ():
                rows[_SET[column]].append((change.columns[column], step.table_id))
    rows[_STEP].sort(key=itemgetter(0))
    rows[_RECEIPT].sort()
    return rows


def _attach(connection: Connection, attached: list[Attachment]) -> None:
    latest = {row[:3]: row for row in map(astuple, attached)}
    for are_removed, rows in groupby(sorted(latest.values()), key=lambda row: row[3] is None):
        if are_removed:
            _execute(connection, _DETACH, [row[:3] for row in rows])
        else:
            _execute(connection, _ATTACH, list(rows))


def _execute(connection: Connection, sql: str, rows: list[Row]) -> None:
    if connection.dialect.paramstyle != "qmark":
        sql = sql.replace("?", "%s")
    if sql.startswith("INSERT"):
        for first in range(0, len(rows), ROWS_AT_ONCE):
            connection.exec_driver_sql(*in_one_statement(sql, rows[first : first + ROWS_AT_ONCE]))
    else:
        for row in rows:
            connection.exec_driver_sql(sql, row)
