"""Every question that the server asks of its database."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Select, bindparam, delete, func, insert, select
from sqlalchemy.exc import DBAPIError

from stateroom.store.database import open_database
from stateroom.store.records import Attachment, Change, EventRow, StepRow, StoredTable, StoreError
from stateroom.store.schema import attachments, documents, events, receipts, settings, steps, tables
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
        """A class is listed by its first table."""
        query = _LATEST.where(func.coalesce(tables.c.class_code, tables.c.code) == tables.c.code)
        rows = await self._run(query.order_by(tables.c.created.desc()).offset(skip).limit(count))
        return [StoredTable(*row) for row in rows]

    async def tables_of_class(self, code: str) -> list[str]:
        return [row.id for row in await self._run(select(tables.c.id).where(tables.c.class_code == code))]

    async def due_tables(self) -> list[str]:
        return [row.id for row in await self._run(select(tables.c.id).where(tables.c.due.is_not(None)))]

    async def delete_table(self, table_id: str) -> None:
        children = [
            delete(part).where(part.c.table_id == table_id) for part in (steps, events, receipts, attachments)
        ]
        await self._run(*children, delete(tables).where(tables.c.id == table_id))

    async def steps(self, table_id: str, last: int, count: int) -> list[StepRow]:
        """Back from the step numbered `last`."""
        query = select(steps).where(steps.c.table_id == table_id, steps.c.number <= last)
        return [StepRow(*row) for row in await self._run(query.order_by(steps.c.number.desc()).limit(count))]

    async def history(self, table_id: str, last: int) -> tuple[list[StepRow], list[EventRow]]:
        """Every step and every event, up to the step numbered `last`."""
        taken = select(steps).where(steps.c.table_id == table_id, steps.c.number <= last)
        told = _events(table_id).where(events.c.step <= last).distinct()

        def read(connection: Connection) -> list[Any]:
            return [
                [StepRow(*row) for row in connection.execute(taken.order_by(steps.c.number))],
                list(connection.execute(told.order_by(events.c.step, events.c.position))),
            ]

        step_rows, event_rows = await self._transact(read)
        return step_rows, event_rows

    async def events(
        self, table_id: str, audiences: Sequence[str], first: int, skip: int, count: int
    ) -> list[EventRow]:
        """From the step numbered `first`."""
        query = _events(table_id).where(events.c.audience.in_(audiences), events.c.step >= first).distinct()
        return await self._run(query.order_by(events.c.step, events.c.position).offset(skip).limit(count))

    async def latest_events(
        self, table_id: str, audiences: Sequence[str], last: int, count: int
    ) -> list[list[EventRow]]:
        """For each audience, back from the step numbered `last`."""
        query = _events(table_id).where(events.c.audience == bindparam("audience"), events.c.step <= last)
        query = query.order_by(events.c.step.desc(), events.c.position.desc()).limit(count)
        return await self._transact(
            lambda connection: [list(connection.execute(query, {"audience": each})) for each in audiences]
        )

    async def steps_told(self, table_id: str, audiences: Sequence[str], last: int) -> list[int]:
        """Those, up to `last`, that had an event for one of these audiences."""
        query = select(events.c.step).where(events.c.table_id == table_id, events.c.audience.in_(audiences))
        return sorted(row.step for row in await self._run(query.where(events.c.step <= last).distinct()))

    async def events_of_rounds(self, table_id: str, rounds: Sequence[int]) -> list[EventRow]:
        """Whoever was told them."""
        rows = await self._run(_events(table_id).where(events.c.round.in_(rounds)))
        return sorted(set(map(tuple, rows)))

    async def attachments(self, table_id: str, kind: str) -> dict[str, bytes]:
        return dict(await self._run(_attachments(table_id, kind).order_by(attachments.c.name)))

    async def attachments_but(self, table_id: str, kinds: Sequence[str]) -> list[Attachment]:
        """All of them, but for those whose kind begins as one of these."""
        others = (~attachments.c.kind.startswith(kind) for kind in kinds)
        rows = await self._run(select(attachments).where(attachments.c.table_id == table_id, *others))
        return [Attachment("", *row[1:]) for row in rows]

    async def attachment(self, table_id: str, kind: str, name: str) -> bytes | None:
        rows = await self._run(_attachments(table_id, kind).where(attachments.c.name == name))
        return next((row.body for row in rows), None)

    async def attach(self, table_id: str, kind: str, name: str, body: bytes | None) -> None:
        await self.save(Change(attachments=[Attachment(table_id, kind, name, body)]))

    async def detach(self, table_id: str, kind: str, name: str) -> None:
        await self.attach(table_id, kind, name, None)

    async def tables_with(self, kind: str) -> list[str]:
        """Those that have an attachment whose kind begins so."""
        query = select(attachments.c.table_id).where(attachments.c.kind.startswith(kind)).distinct()
        return [row.table_id for row in await self._run(query)]

    async def answer_to(self, table_id: str, key: str) -> bytes | None:
        query = select(receipts.c.answer).where(receipts.c.table_id == table_id, receipts.c.key == key)
        return next((row.answer for row in await self._run(query)), None)

    async def settings(self) -> dict[str, str]:
        return dict(await self._run(select(settings)))

    async def set(self, name: str, value: str) -> None:
        forget = delete(settings).where(settings.c.name == name)
        await self._run(forget, insert(settings).values(name=name, value=value))

    async def document_titles(self, game: str) -> dict[str, str]:
        query = select(documents.c.id, documents.c.title).where(documents.c.game == game)
        return dict(await self._run(query.order_by(documents.c.title)))

    async def document(self, game: str, document_id: str) -> bytes | None:
        query = select(documents.c.body).where(_document(game, document_id))
        return next((row.body for row in await self._run(query)), None)

    async def keep_document(self, game: str, document_id: str, title: str, body: bytes) -> None:
        row = insert(documents).values(game=game, id=document_id, title=title, body=body)
        await self._run(delete(documents).where(_document(game, document_id)), row)

    async def delete_document(self, game: str, document_id: str) -> None:
        await self._run(delete(documents).where(_document(game, document_id)))

    async def _run(self, *statements: Executable) -> list[Any]:
        """Returns the rows of the last."""

        def run(connection: Connection) -> list[Any]:
            last = [connection.execute(statement) for statement in statements][-1]
            return list(last) if last.returns_rows else []

        return await self._transact(run)

    async def _transact(self, work: Callable[[Connection], list[Any]]) -> list[Any]:
        """In one transaction, off the event loop."""

        def run() -> list[Any]:
            with self._engine.begin() as connection:
                return work(connection)

        try:
            return await asyncio.to_thread(run)
        except DBAPIError as error:
            raise StoreError(str(error.orig)) from None


def _events(table_id: str) -> Select[int, int, bytes]:
    return select(events.c.step, events.c.position, events.c.body).where(events.c.table_id == table_id)


def _attachments(table_id: str, kind: str) -> Select[str, bytes]:
    columns = attachments.c
    return select(columns.name, columns.body).where(columns.table_id == table_id, columns.kind == kind)


def _document(game: str, document_id: str) -> ColumnElement[bool]:
    return (documents.c.game == game) & (documents.c.id == document_id)
