"""What a server does unasked. Every server does all of it, so none is missed when it dies."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress

from msgspec import convert

from stateroom.store import Attachment, Change, Notice, StoreError
from stateroom.tables.hosting.hall import Hall
from stateroom.tables.mail.outbox import LETTER
from stateroom.tables.presence import Sighting
from stateroom.tables.rows import SEEN
from stateroom.tables.table import Table

LOOK_SECONDS = 1
TIDY_SECONDS = 15

log = logging.getLogger(__name__)


class Caretaker:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._store = hall, hall.store
        self._tasks: set[asyncio.Task[None]] = set()
        self._unreadable: set[str] = set()

    @asynccontextmanager
    async def at_work(self, _app: object = None) -> AsyncIterator[None]:
        await self._hall.server.recall()
        self._start(_every(LOOK_SECONDS, self.look_round))
        self._start(_every(TIDY_SECONDS, self.tidy))
        if self._store.database.is_shared:
            self._start(self._listen())
            self._start(_every(LOOK_SECONDS, self.compare_notes))
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            with suppress(StoreError):
                await self._record()
            self._hall.close()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def look_round(self) -> None:
        """Wakes the tables at which a bot or a clock is due, and that no server has played on."""
        for table_id in await self._store.due_tables(before=time.time()):
            if table := await self._open(table_id):
                table.wake()

    async def compare_notes(self) -> None:
        """Finds the steps whose notices were missed, and tells other servers who is here."""
        tables, notices = self._hall.tables, []
        for table in tables:
            untold, table.presence.untold = table.presence.untold, {}
            notices += [Notice(table.id, sighting=sighting) for sighting in untold.values()]
        if notices:
            await self._store.announce(notices)
        if watched := [table for table in tables if table.is_watched]:
            await self._hall.refresh(watched)

    async def tidy(self) -> None:
        await self._record()
        self._hall.forget_idle()
        await self._store.purge()
        for table_id in await self._store.tables_with(LETTER):
            if table := await self._open(table_id):
                await table.outbox.resume(table)

    async def _record(self) -> None:
        """What is not worth a write of its own: who has seen what, and that deadlines are being watched."""
        changes = []
        for table in self._hall.tables:
            unsaved, table.presence.unsaved = table.presence.unsaved, {}
            if seen := [Attachment(table.id, SEEN, member, b"%d" % step) for member, step in unsaved.items()]:
                changes.append(Change(attachments=seen))
        await asyncio.gather(*map(self._store.save, changes), return_exceptions=True)
        await self._hall.server.beat()

    async def _open(self, table_id: str) -> Table | None:
        try:
            return None if table_id in self._unreadable else await self._hall.find("id", table_id)
        except StoreError:
            raise
        except Exception as error:
            # Its game is gone, or has changed, and the other tables must not wait for it.
            log.error("A table cannot be resumed", exc_info=error, extra={"table": table_id})
            self._unreadable.add(table_id)
            return None

    async def _listen(self) -> None:
        async for notice in self._store.database.notices():
            if table := self._hall.if_open(notice.table_id):
                self._start(_hear(table, notice))


async def _hear(table: Table, notice: Notice) -> None:
    if notice.sighting and table.presence.hear_of(convert(notice.sighting, Sighting)):
        table.notify()
    # A table that nobody watches here catches up when it is next asked for.
    if table.is_watched and notice.step > table.now.step:
        with suppress(StoreError):
            await table.catch_up(notice.step)


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    was_failing = False
    while True:
        try:
            await work()
            was_failing = False
        except StoreError as error:
            if not was_failing:
                log.error("The database failed", exc_info=error)
            was_failing = True
        except Exception:
            log.exception("The server's own work failed")
        await asyncio.sleep(seconds)
