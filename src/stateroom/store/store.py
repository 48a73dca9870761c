"""Every question that the server asks about its tables."""

from collections.abc import Awaitable, Collection, Iterable, Sequence
from functools import partial
from itertools import chain

from sqlalchemy import Select, bindparam, delete, func, make_url, select, tuple_, update
from sqlalchemy.exc import ArgumentError

from stateroom.engine import Malformed, _
from stateroom.store.batches import Batches
from stateroom.store.database import Database
from stateroom.store.owners import Documents, Owners, Settings
from stateroom.store.queries import Queries
from stateroom.store.records import Attachment, Change, EventRow, Notice, StepRow, StoredTable
from stateroom.store.schema import attachments, events, receipts, steps, tables
from stateroom.store.sqlite import SQLite
from stateroom.store.writer import commit

_last_step = (
    select(func.max(steps.c.number))
    .where(steps.c.table_id == tables.c.id)
    .correlate(tables)
    .scalar_subquery()
)
_LAST_STEPS = select(tables.c.id, _last_step).where(tables.c.id.in_(bindparam("ids")))
_LATEST = select(tables, steps.c.number, steps.c.state).join(
    steps, (steps.c.table_id == tables.c.id) & (steps.c.number == _last_step)
)


def database_at(address: str) -> Database:
    try:
        url = make_url(address)
        if url.get_backend_name() in ("postgresql", "postgres"):
            from stateroom.store.postgres import PostgreSQL

            return PostgreSQL(url)
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            return SQLite(url)
    except (ArgumentError, ValueError):
        pass
    raise Malformed(_("The database must be given as sqlite:///PATH or postgresql://USER@HOST/NAME."))


class Store(Queries):
    def __init__(self, address: str) -> None:
        super().__init__(database := database_at(address))
        database.migrate()
        self.settings, self.owners, self.documents = Settings(database), Owners(database), Documents(database)
        self._commits = Batches[Sequence[Change], None](partial(commit, database))
        self._looks = Batches[Collection[str], dict[str, int]](self._look_up)

    def close(self) -> None:
        self._commits.close()
        self._looks.close()
        self.database.close()

    def save(self, *changes: Change) -> Awaitable[None]:
        """It is done once they are on disk, all or none."""
        return self._commits.submit(changes)

    async def announce(self, notices: Iterable[Notice]) -> None:
        await self._read(lambda connection: self.database.announce(connection, notices))

    def last_steps(self, table_ids: Collection[str]) -> Awaitable[dict[str, int]]:
        """As of now or later. A table that has been deleted has none."""
        return self._looks.submit(table_ids)

    def _look_up(self, requests: Sequence[Collection[str]]) -> list[dict[str, int]]:
        with self._reader.connect() as connection:
            rows = connection.execute(_LAST_STEPS, {"ids": list(set(chain(*requests)))})
            return [dict(rows.all())] * len(requests)

    async def table(self, column: str, value: str) -> StoredTable | None:
        """The table with this `id` or `code`."""
        rows = await self._rows(_LATEST.where(tables.c[column] == value))
        return StoredTable(*rows[0]) if rows else None

    async def newest_tables(self, owner: str, skip: int, count: int) -> list[StoredTable]:
        """A class is listed by its first table."""
        query = _LATEST.where(
            tables.c.owner == owner, func.coalesce(tables.c.class_code, tables.c.code) == tables.c.code
        )
        rows = await self._rows(query.order_by(tables.c.created.desc()).offset(skip).limit(count))
        return [StoredTable(*row) for row in rows]

    async def tables_of_class(self, code: str) -> list[str]:
        return [row.id for row in await self._rows(select(tables.c.id).where(tables.c.class_code == code))]

    async def due_tables(self, before: float) -> list[str]:
        return [row.id for row in await self._rows(select(tables.c.id).where(tables.c.due < before))]

    async def delete_table(self, code: str) -> None:
        """With its whole class."""
        of_class = select(tables.c.class_code).where(tables.c.code == code).scalar_subquery()
        await self._delete(delete(tables).where((tables.c.code == code) | (tables.c.class_code == of_class)))

    async def steps(self, table_id: str, last: int, count: int) -> list[StepRow]:
        """Back from the step numbered `last`."""
        query = select(steps).where(steps.c.table_id == table_id, steps.c.number <= last)
        return [StepRow(*row) for row in await self._rows(query.order_by(steps.c.number.desc()).limit(count))]

    async def history(self, table_id: str, last: int) -> tuple[list[StepRow], list[EventRow]]:
        """Every step and every event, up to the step numbered `last`."""
        taken = (
            select(steps).where(steps.c.table_id == table_id, steps.c.number <= last).order_by(steps.c.number)
        )
        rows = await self._read(lambda connection: [StepRow(*row) for row in connection.execute(taken)])
        told = _events(table_id).where(events.c.step <= last).distinct()
        return rows, await self._rows(told.order_by(events.c.step, events.c.position))

    async def events(
        self, table_id: str, audiences: Sequence[str], first: int, skip: int = 0, count: int | None = None
    ) -> list[EventRow]:
        """From the step numbered `first`. Those that are skipped are counted in the index, and not read."""
        moment = events.c.step, events.c.position
        told = _events(table_id).where(events.c.audience.in_(audiences)).distinct().order_by(*moment)
        page = told.with_only_columns(*moment).where(events.c.step >= first).offset(skip).limit(count)
        return await self._rows(told.where(tuple_(*moment).in_(page.correlate(None))))

    async def latest_events(
        self, table_id: str, audiences: Sequence[str], last: int, count: int
    ) -> list[list[EventRow]]:
        """For each audience, back from the step numbered `last`."""
        query = _events(table_id).where(events.c.audience == bindparam("audience"), events.c.step <= last)
        query = query.order_by(events.c.step.desc(), events.c.position.desc()).limit(count)
        return await self._read(
            lambda connection: [list(connection.execute(query, {"audience": each})) for each in audiences]
        )

    async def steps_told(self, table_id: str, audiences: Sequence[str], last: int) -> list[int]:
        """Those, up to `last`, that had an event for one of these audiences."""
        query = select(events.c.step).where(events.c.table_id == table_id, events.c.audience.in_(audiences))
        return sorted(row.step for row in await self._rows(query.where(events.c.step <= last).distinct()))

    async def events_of_rounds(self, table_id: str, rounds: Sequence[int]) -> list[EventRow]:
        """Whoever was told them."""
        rows = await self._rows(_events(table_id).where(events.c.round.in_(rounds)))
        return sorted(set(map(tuple, rows)))

    async def attachments(self, table_id: str, kind: str, but: Collection[str] = ()) -> dict[str, bytes]:
        query = _attachments(table_id, kind).where(attachments.c.name.not_in(but))
        return dict(sorted(map(tuple, await self._rows(query))))

    async def attachments_but(self, table_id: str, kinds: Sequence[str]) -> list[Attachment]:
        """All of them, but for those whose kind begins as one of these."""
        others = (~attachments.c.kind.startswith(kind) for kind in kinds)
        rows = await self._rows(select(attachments).where(attachments.c.table_id == table_id, *others))
        return [Attachment("", *row[1:]) for row in rows]

    async def attachment(self, table_id: str, kind: str, name: str) -> bytes | None:
        rows = await self._rows(_attachments(table_id, kind).where(attachments.c.name == name))
        return next((row.body for row in rows), None)

    async def attach(self, table_id: str, kind: str, name: str, body: bytes | None) -> None:
        await self.save(Change(attachments=[Attachment(table_id, kind, name, body)]))

    async def swap(self, attachment: Attachment, body: bytes) -> bool:
        """Replaces its body, here and in the store, unless someone else has changed it first."""
        unchanged = (column == getattr(attachment, column.name) for column in attachments.c)
        if swapped := await self._write(update(attachments).where(*unchanged).values(body=body)):
            attachment.body = body
        return bool(swapped)

    async def tables_with(self, kind: str) -> list[str]:
        query = select(attachments.c.table_id).where(attachments.c.kind == kind).distinct()
        return [row.table_id for row in await self._rows(query)]

    async def answer_to(self, table_id: str, key: str) -> bytes | None:
        query = select(receipts.c.answer).where(receipts.c.table_id == table_id, receipts.c.key == key)
        return next((row.answer for row in await self._rows(query)), None)


def _events(table_id: str) -> Select[int, int, bytes]:
    return select(events.c.step, events.c.position, events.c.body).where(events.c.table_id == table_id)


def _attachments(table_id: str, kind: str) -> Select[str, bytes]:
    columns = attachments.c
    return select(columns.name, columns.body).where(columns.table_id == table_id, columns.kind == kind)
