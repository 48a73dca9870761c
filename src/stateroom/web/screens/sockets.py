"""Keeps one socket up to date with its tables. A slow reader holds up nobody, and skips to the latest."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from functools import partial
from typing import Any

from litestar import WebSocket
from litestar.exceptions import TooManyRequestsException, WebSocketDisconnect

from stateroom.engine import _
from stateroom.engine.limits import MOST_SOCKETS, SOCKETS_EACH
from stateroom.tables.table import Table
from stateroom.web.replies import explain
from stateroom.web.screens.protocol import Line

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
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        await sending


class Feed:
    """What one socket is told of its tables, and what it says to them."""

    def __init__(self, socket: Socket, tables: Sequence[Table]) -> None:
        self.socket, self.tables = socket, tables
        self.line: Line = socket.scope["state"]["line"]
        self.is_prompt = len(tables) == 1
        """Its news can go out the moment that there is any."""
        self._behind = asyncio.Event()

    def is_welcome(self) -> bool:
        raise NotImplementedError

    def news(self) -> bytes | None:
        raise NotImplementedError

    async def hear(self, message: str) -> None:
        raise NotImplementedError

    async def vouch(self) -> None:
        """Looks up whatever the welcome needs from the store. A feed that does so is not prompt."""

    async def follow(self) -> None:
        with ExitStack() as watching:
            for table in self.tables:
                # The context holds the reader's language.
                watching.enter_context(table.watch(partial(copy_context().run, self.push)))
            watching.callback(asyncio.create_task(self._push_in_turn()).cancel)
            await asyncio.create_task(self._listen())  # or each message would wake every middleware above it

    def push(self) -> None:
        """Its news, at once if it can."""
        try:
            if self.is_prompt and not self.line.transport.get_write_buffer_size() and self.is_welcome():
                self.line.push(self.news())
                return
        except Exception:
            pass  # it will happen again, where it can be answered
        self._behind.set()

    async def _push_in_turn(self) -> None:
        try:
            while await self._may_tell():
                self.line.push(self.news())
                if len(self.tables) > 1:
                    await asyncio.sleep(GATHERING_SECONDS)
                await self._behind.wait()
            await if_open(self.socket.close(SIGNED_OUT))
        except Exception as error:
            await if_open(self.socket.close(4000 + explain(error)[0]))

    async def _may_tell(self) -> bool:
        await self.line.writable.wait()
        self._behind.clear()
        await self.vouch()
        return self.is_welcome()

    async def _listen(self) -> None:
        while (message := await self.line.receive())["type"] == "websocket.receive":
            if self.is_welcome():
                await self.hear(message.get("text") or "")
            if self.line.transport.get_write_buffer_size():  # or answers that are never read would pile up
                await self.line.writable.wait()
