"""A server's open tables. Memory is only a cache of the store, so those that nobody uses leave it."""

import asyncio
import time
from collections.abc import Collection
from weakref import WeakValueDictionary

from stateroom.store import Store
from stateroom.tables.hosting.classroom import Classroom
from stateroom.tables.server import Server
from stateroom.tables.table import Table

IDLE_SECONDS = 300


class Hall:
    def __init__(self, store: Store) -> None:
        self.store, self.server = store, Server(store)
        # Weak, so that a table never has two copies, however long a request or a socket holds it.
        self._open = WeakValueDictionary[tuple[str, str], Table]()
        self._classes = WeakValueDictionary[str, Classroom]()
        self._used: dict[Table | Classroom, float] = {}
        self._opening = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    @property
    def tables(self) -> set[Table]:
        return set(self._open.values())

    def if_open(self, table_id: str) -> Table | None:
        return self._open.get(("id", table_id))

    async def find(self, column: str, value: str) -> Table | None:
        """The table with this `id` or `code`, with every step that any server has acknowledged."""
        if not (table := self._open.get((column, value))):
            table = await self._load(column, value)
        if table and self.store.database.is_shared:
            await self.refresh([table])
        if not table or table.closed:
            return None
        self._used[table] = time.monotonic()
        return table

    async def _load(self, column: str, value: str) -> Table | None:
        async with self._opening.setdefault((column, value), asyncio.Lock()):  # a crowd reads it once
            if table := self._open.get((column, value)):
                return table
            if not (table := await Table.load(self.server, column, value)):
                return None
        table = self._open["code", table.code] = self._open.setdefault(("id", table.id), table)
        table.wake()
        return table

    async def refresh(self, tables: Collection[Table]) -> None:
        """Brings them level with the store, and closes any that has been deleted."""
        last = await self.store.last_steps([table.id for table in tables])
        for table in tables:
            if table.id not in last:
                self._close(table)
            elif last[table.id] > table.now.step:
                await table.catch_up(last[table.id])

    async def with_classmates(self, table: Table, up_to_date: bool = True) -> Classroom:
        """Its class. A table outside any is a class of one."""
        in_class = table.now.room.in_class
        code = in_class.code if in_class else table.code
        if not (classroom := self._classes.get(code)):
            ids = await self.store.tables_of_class(code) if in_class else []
            tables = [found for table_id in ids if (found := await self.find("id", table_id))]
            classroom = self._classes.setdefault(code, Classroom(tables or [table]))
        elif in_class and up_to_date and self.store.database.is_shared:
            await self.refresh(classroom.tables)
        self._used[classroom] = time.monotonic()
        return classroom

    async def delete(self, code: str) -> None:
        """With its class, and without opening it, so that even a table whose game is gone can be deleted."""
        await self.store.delete_table(code)
        await self.refresh(self.tables)

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._used |= {table: now for table in self.tables if table.is_watched}
        self._used = {each: used for each, used in self._used.items() if used > now - IDLE_SECONDS}
        for table in self.tables - self._used.keys():
            table.forget()

    def close(self) -> None:
        for table in self.tables:
            self._close(table)

    def _close(self, table: Table) -> None:
        table.close()
        self._open.pop(("id", table.id), None)
        self._open.pop(("code", table.code), None)
        self._classes.pop(table.code, None)
