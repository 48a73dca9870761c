"""Keeps one socket up to date with its tables. A slow reader holds up nobody, and skips to the latest."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from litestar import WebSocket
from litestar.exceptions import TooManyRequestsException, WebSocketDisconnect

from stateroom.engine import _
from stateroom.engine.limits import MOST_SOCKETS, SOCKETS_EACH
from stateroom.tables.table import Table
from stateroom.web.replies import explain

Socket = WebSocket[Any, Any, Any]

SIGNED_OUT = 4401
# A class's page is drawn once for all that happens in this time, or it would slow the tables down.
GATHERING_SECONDS = 0.1


class Sockets:
    """Counts those that are open, by the token that holds each or, without one, by its address."""

    def __init__(self) -> None:
        self._open, self._total = Counter[str](), 0

    @contextmanager
    def held_by(self, holder: str) -> Iterator[None]:
        if self._total >= MOST_SOCKETS or self._open[holder] >= SOCKETS_EACH:
            raise TooManyRequestsException(_("Too many sockets are open."))
        self._open[holder] += 1
        self._total += 1
        try:
            yield
        finally:
            self._open[holder] -= 1
            self._total -= 1
            if not self._open[holder]:
                del self._open[holder]


async def if_open(sending: Awaitable[None]) -> None:
    """A socket can close at any moment. When our end has closed it, uvicorn raises a `RuntimeError`."""
    try:  # noqa: SIM105 (`suppress` would cost three calls for each push)
        await sending
    except (WebSocketDisconnect, OSError, RuntimeError):
        pass


async def follow(
    socket: Socket,
    tables: Sequence[Table],
    signed_in: Callable[[], Awaitable[bool]],
    news: Callable[[], bytes | None],
    hear: Callable[[str], Awaitable[bool]],
) -> None:
    """Sends `news` after each step, and after each message for which `hear` returns true."""

    async def push() -> None:
        try:
            while await signed_in():
                changed.clear()
                if message := news():
                    await if_open(socket.send_text(message))
                if len(tables) > 1:
                    await asyncio.sleep(GATHERING_SECONDS)
                await changed.wait()
            await if_open(socket.close(SIGNED_OUT))
        except Exception as error:
            await if_open(socket.close(4000 + explain(error)[0]))

    changed = asyncio.Event()
    with ExitStack() as watching, suppress(WebSocketDisconnect, OSError):
        for table in tables:
            watching.enter_context(table.watch(changed))
        pushing = asyncio.create_task(push())
        try:
            while True:
                message = await socket.receive_text()
                if await signed_in() and await hear(message):
                    changed.set()
        finally:
            pushing.cancel()
