"""A database that several servers share. They hear of each other's steps through LISTEN and NOTIFY."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from typing import Any

import psycopg
from msgspec import json
from sqlalchemy import URL, Connection, text
from sqlalchemy.dialects.postgresql import insert

from stateroom.store.database import Database
from stateroom.store.records import Notice

# A link that has gone silent is given up in about ten seconds.
CONNECTING = {
    "application_name": "stateroom",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "10000",
}
# A server that stalls in mid-transaction must lose its locks before the others tire of waiting.
SETTINGS = "SET synchronous_commit=on; SET idle_in_transaction_session_timeout='2s'; SET lock_timeout='5s'"
CONNECTIONS = 8
RECONNECT_SECONDS = 1
_NOTIFY = text("SELECT pg_notify('stateroom', notice) FROM unnest(CAST(:notices AS text[])) AS notice")


class PostgreSQL(Database):
    is_shared = True
    insert = staticmethod(insert)

    def __init__(self, url: URL) -> None:
        self.name = url.set(query={}).render_as_string()
        url = url.set(drivername="postgresql+psycopg", query=CONNECTING | dict(url.query))
        super().__init__(url, _configure, pool_size=CONNECTIONS, max_overflow=0)
        self._sender = secrets.token_hex(4)

    def _lock_schema(self, connection: Connection, revision: str | None) -> None:
        """Of servers that start together, the first migrates, and the rest find it done."""
        connection.exec_driver_sql(
            "SET LOCAL lock_timeout=0; SET LOCAL idle_in_transaction_session_timeout=0;"
            "SELECT pg_advisory_xact_lock(hashtext('stateroom'))"
        )

    def announce(self, connection: Connection, notices: Iterable[Notice]) -> None:
        latest = {(notice.table_id, str(notice.sighting)): notice for notice in notices}.values()
        if latest:
            connection.execute(
                _NOTIFY, {"notices": [json.encode((self._sender, each)).decode() for each in latest]}
            )

    async def notices(self) -> AsyncIterator[Notice]:
        _arguments, keywords = self.engine.dialect.create_connect_args(self.engine.url)
        while True:
            with suppress(psycopg.Error):
                async with await psycopg.AsyncConnection.connect(autocommit=True, **keywords) as listener:
                    await listener.execute("LISTEN stateroom")
                    async for heard in listener.notifies():
                        sender, notice = json.decode(heard.payload, type=tuple[str, Notice])
                        if sender != self._sender:
                            yield notice
            await asyncio.sleep(RECONNECT_SECONDS)


def _configure(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.execute(SETTINGS)
    connection.commit()
