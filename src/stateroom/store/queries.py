"""Runs statements off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import SQLAlchemyError

from stateroom.store.database import Database
from stateroom.store.records import StoreError

T = TypeVar("T")

# Fewer than a database has connections, so that one is always left for saving moves.
_threads = ThreadPoolExecutor(6)


class Queries:
    def __init__(self, database: Database) -> None:
        self.database = database
        # Steps never change, so a reader needs no transaction, and saves two trips.
        self._reader = database.engine.execution_options(isolation_level="AUTOCOMMIT")

    async def _rows(self, query: Executable) -> list[Any]:
        return await self._read(lambda connection: list(connection.execute(query)))

    async def _value(self, query: Executable) -> Any:
        return await self._read(lambda connection: connection.scalar(query))

    async def _read(self, work: Callable[[Connection], T]) -> T:
        def read() -> T:
            with self._reader.connect() as connection:
                return work(connection)

        return await self._aside(read)

    async def _write(self, *statements: Executable) -> int:
        """In one transaction. Returns how many rows the last of them changed."""

        def write() -> int:
            with self.database.engine.begin() as connection:
                return [connection.execute(statement) for statement in statements][-1].rowcount

        return await self._aside(write)

    async def _delete(self, *statements: Executable) -> None:
        await self._write(*statements)
        self.database.is_purged = False
        await self.purge()

    async def purge(self) -> None:
        if not self.database.is_purged:
            self.database.is_purged = await self._aside(self.database.purge)

    async def _aside(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(_threads, work)
        except SQLAlchemyError as error:
            raise StoreError.of(error) from None
