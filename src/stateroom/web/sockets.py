"""Keeps one socket up to date with its table. A slow reader holds up nobody, and skips to the latest news."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect

from stateroom.tables.table import Table
from stateroom.web.replies import explain

Socket = WebSocket[Any, Any, Any]

SIGNED_OUT = 4401


async def if_open(sending: Awaitable[None]) -> None:
    """A socket can close at any moment. When our end has closed it, uvicorn raises a `RuntimeError`."""
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        await sending


async def follow(
    socket: Socket,
    table: Table,
    signed_in: Callable[[], bool],
    news: Callable[[], bytes | None],
    hear: Callable[[str], Awaitable[bool]],
) -> None:
    """Sends `news` after each step, and after each message for which `hear` returns true."""

    async def push() -> None:
        try:
            while signed_in():
                changed.clear()
                if message := news():
                    await if_open(socket.send_text(message))
                await changed.wait()
            await if_open(socket.close(SIGNED_OUT))
        except Exception as error:
            await if_open(socket.close(4000 + explain(error)[0]))

    with table.watch() as changed, suppress(WebSocketDisconnect, OSError):
        pushing = asyncio.create_task(push())
        try:
            while True:
                message = await socket.receive_text()
                if signed_in() and await hear(message):
                    changed.set()
        finally:
            pushing.cancel()
