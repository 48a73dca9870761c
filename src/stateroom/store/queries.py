"""Runs statements off the event loop."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable
from sqlalchemy.exc import SQLAlchemyError

from stateroom.store.database import Database
from stateroom.store.records import StoreError

T = TypeVar("T")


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

    async def _aside(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.to_thread(work)
        except SQLAlchemyError as error:
            raise StoreError.of(error) from None
