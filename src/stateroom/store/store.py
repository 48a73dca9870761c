"""Every question that the server asks of its database."""

import asyncio
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Executable, Select, delete, func, insert, select
from sqlalchemy.exc import DBAPIError

from stateroom.store.database import open_database
from stateroom.store.records import EventRow, StepRow, StoredTable, StoreError
from stateroom.store.schema import events, receipts, settings, steps, tables
from stateroom.store.writer import Writer

_last_step = select(func.max(steps.c.number)).where(steps.c.table_id == tables.c.id).correlate(tables)
_LATEST = select(tables, steps.c.number, steps.c.state).join(
    steps, (steps.c.table_id == tables.c.id) & (steps.c.number == _last_step.scalar_subquery())
)


class Store:
    def __init__(self, url: str) -> None:
        self._engine = open_database(url)
        self.path = str(self._engine.url.database)
        self.save = Writer(self._engine).save

    def close(self) -> None:
        self._engine.dispose()

    async def table(self, column: str, value: str) -> StoredTable | None:
        """The table with this `id` or `code`."""
        rows = await self._run(_LATEST.where(tables.c[column] == value))
        return StoredTable(*rows[0]) if rows else None

    async def newest_tables(self, skip: int, count: int) -> list[StoredTable]:
        rows = await self._run(_LATEST.order_by(tables.c.created.desc()).offset(skip).limit(count))
        return [StoredTable(*row) for row in rows]

    async def due_tables(self) -> list[str]:
        return [row.id for row in await self._run(select(tables.c.id).where(tables.c.due.is_not(None)))]

    async def delete_table(self, table_id: str) -> None:
        children = [delete(part).where(part.c.table_id == table_id) for part in (steps, events, receipts)]
        await self._run(*children, delete(tables).where(tables.c.id == table_id))

    async def steps(self, table_id: str, last: int, count: int) -> list[StepRow]:
        """Back from the step numbered `last`."""
        query = select(steps).where(steps.c.table_id == table_id, steps.c.number <= last)
        return [StepRow(*row) for row in await self._run(query.order_by(steps.c.number.desc()).limit(count))]

    async def events(self, table_id: str, audiences: Sequence[str], skip: int, count: int) -> list[EventRow]:
        """From the first on."""
        query = _events(table_id, audiences).order_by(events.c.step, events.c.position)
        return await self._run(query.offset(skip).limit(count))

    async def latest_events(
        self, table_id: str, audiences: Sequence[str], last: int, count: int
    ) -> list[EventRow]:
        """Back from the step numbered `last`."""
        query = _events(table_id, audiences).where(events.c.step <= last)
        return await self._run(query.order_by(events.c.step.desc(), events.c.position.desc()).limit(count))

    async def answer_to(self, table_id: str, key: str) -> bytes | None:
        query = select(receipts.c.answer).where(receipts.c.table_id == table_id, receipts.c.key == key)
        return next((row.answer for row in await self._run(query)), None)

    async def settings(self) -> dict[str, str]:
        return dict(await self._run(select(settings)))

    async def set(self, name: str, value: str) -> None:
        forget = delete(settings).where(settings.c.name == name)
        await self._run(forget, insert(settings).values(name=name, value=value))

    async def _run(self, *statements: Executable) -> list[Any]:
        """Runs them in one transaction, off the event loop, and returns the rows of the last."""

        def run() -> list[Any]:
            with self._engine.begin() as connection:
                last = [connection.execute(statement) for statement in statements][-1]
                return list(last) if last.returns_rows else []

        try:
            return await asyncio.to_thread(run)
        except DBAPIError as error:
            raise StoreError(str(error.orig)) from None


def _events(table_id: str, audiences: Sequence[str]) -> Select[int, int, bytes]:
    return select(events.c.step, events.c.position, events.c.body).where(
        events.c.table_id == table_id, events.c.audience.in_(audiences)
    )
