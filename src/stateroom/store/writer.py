"""Group commit: changes that arrive during one transaction share the next, and its one sync to disk."""

import asyncio
from collections.abc import Sequence
from itertools import chain

from msgspec import structs
from sqlalchemy import Connection, Engine, bindparam, delete, insert, update
from sqlalchemy.exc import IntegrityError

from stateroom.store import schema
from stateroom.store.records import Change, Conflict, StoreError

_INSERTS = [insert(table) for table in (schema.steps, schema.events, schema.receipts)]
_DETACH = delete(schema.attachments).where(
    *(key == bindparam(key.name) for key in schema.attachments.primary_key)
)


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._queue: list[tuple[Sequence[Change], asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None

    async def save(self, *changes: Change) -> None:
        """Returns once they are on disk, all or none."""
        saved = asyncio.get_running_loop().create_future()
        self._queue.append((changes, saved))
        self._task = self._task or asyncio.create_task(self._drain())
        await saved

    async def _drain(self) -> None:
        while batch := self._queue:
            self._queue = []
            errors = await asyncio.to_thread(self._commit, [change for change, _saved in batch])
            for (_change, saved), error in zip(batch, errors, strict=True):
                if not saved.cancelled():
                    saved.set_exception(error) if error else saved.set_result(None)
        self._task = None

    def _commit(self, changes: Sequence[Sequence[Change]]) -> list[Exception | None]:
        try:
            with self._engine.begin() as connection:
                _write(connection, [*chain(*changes)])
        except IntegrityError:
            # One table's conflict must not fail the others.
            return [Conflict()] if len(changes) == 1 else [self._commit([change])[0] for change in changes]
        except Exception as error:
            # Whatever it is, the queue must go on, or no table would ever save again.
            return [StoreError(repr(getattr(error, "orig", error))) for _change in changes]
        return [None] * len(changes)


def _write(connection: Connection, changes: Sequence[Change]) -> None:
    steps, events, receipts, tables = [], [], [], schema.tables
    for change in changes:
        if change.receipt:
            receipts.append(structs.asdict(change.receipt))
        for attachment in change.attachments:
            row = structs.asdict(attachment)
            connection.execute(_DETACH, row)
            if attachment.body is not None:
                connection.execute(insert(schema.attachments), row)
        if not (step := change.step):
            continue
        steps.append(structs.asdict(step))
        events += [
            {
                "table_id": step.table_id,
                "audience": audience,
                "step": step.number,
                "position": at,
                "round": round,
                "body": body,
            }
            for at, (audiences, round, body) in enumerate(change.events)
            for audience in audiences
        ]
        if step.number == 0:
            connection.execute(insert(tables), {"id": step.table_id, **change.columns})
        elif change.columns:
            connection.execute(update(tables).where(tables.c.id == step.table_id), change.columns)
    for statement, rows in zip(_INSERTS, (steps, events, receipts), strict=True):
        if rows:
            connection.execute(statement, rows)
