"""Saves many tables' changes in one transaction, with one sync to disk."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from msgspec import structs
from sqlalchemy import Executable, bindparam, delete, insert, update
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from stateroom.store.database import Database
from stateroom.store.records import Change, Conflict, Notice, StoreError, Unconfirmed
from stateroom.store.schema import attachments, events, receipts, steps, tables

Rows = list[dict[str, Any]]

# A whole imported game in one statement would leave its transaction idle for as long as a stalled server's.
ROWS_AT_ONCE = 1000
_INSERTS = [insert(table) for table in (tables, steps, receipts, events)]
_UPDATE = update(tables).where(tables.c.id == bindparam("table_id"))
_DETACH = delete(attachments).where(*(key == bindparam(key.name) for key in attachments.primary_key))


def commit(database: Database, groups: list[Sequence[Change]]) -> list[StoreError | None]:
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
    statements = list(_statements(database, changes))
    notices = (Notice(change.step.table_id, change.step.number) for change in changes if change.step)
    with database.engine.connect() as connection:
        for statement, rows in statements:
            for first in range(0, len(rows), ROWS_AT_ONCE):
                connection.execute(statement, rows[first : first + ROWS_AT_ONCE])
        database.announce(connection, notices)
        try:
            connection.commit()
        except DBAPIError as error:
            raise Unconfirmed.of(error) if error.connection_invalidated else error from None


def _statements(database: Database, changes: list[Change]) -> Iterator[tuple[Executable, Rows]]:
    """Every server takes its rows in this one order, so no two can each hold what the other waits for."""
    new_tables, new_steps, new_receipts, new_events, updates = [], [], [], [], []
    for change in changes:
        if change.receipt:
            new_receipts.append(structs.asdict(change.receipt))
        if not (step := change.step):
            continue
        new_steps.append(structs.asdict(step))
        new_events += [
            {
                "table_id": step.table_id,
                "audience": audience,
                "step": step.number,
                "position": position,
                "round": round,
                "body": body,
            }
            for position, (audiences, round, body) in enumerate(change.events)
            for audience in audiences
        ]
        if step.number == 0:
            new_tables.append({"id": step.table_id, **change.columns})
        elif change.columns:
            updates.append({"table_id": step.table_id, **change.columns})
    new_steps.sort(key=itemgetter("table_id"))
    new_receipts.sort(key=itemgetter("table_id"))
    yield from zip(_INSERTS, (new_tables, new_steps, new_receipts, new_events), strict=True)
    yield from ((_UPDATE, [row]) for row in updates)
    attached = (structs.asdict(attachment) for change in changes for attachment in change.attachments)
    for row in sorted(attached, key=itemgetter("table_id", "kind", "name")):
        yield _DETACH if row["body"] is None else database.upsert(attachments), [row]
