"""Keeps one socket up to date with its tables. A slow reader holds up nobody, and skips to the latest."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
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


def line_of(socket: Socket) -> Line:
    line: Line = socket.scope["state"]["line"]
    return line


async def if_open(sending: Awaitable[None]) -> None:
    """A socket can close at any moment. When our end has closed it, uvicorn raises a `RuntimeError`."""
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        await sending


async def follow(
    socket: Socket,
    tables: Sequence[Table],
    is_welcome: Callable[[], bool],
    news: Callable[[], bytes | None],
    hear: Callable[[str], Awaitable[bool]],
    vouch: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Sends `news` after each step, and after each message for which `hear` returns true.

    `vouch` is for a reader whose welcome must be looked up in the store each time.
    """
    line, behind = line_of(socket), asyncio.Event()
    is_simple = len(tables) == 1 and not vouch

    def push_at_once() -> None:
        try:
            if is_simple and line.writable.is_set() and is_welcome():
                line.push(news())
                return
        except Exception:
            pass  # it will happen again, where it can be answered
        behind.set()

    async def may_hear() -> bool:
        await line.writable.wait()
        behind.clear()
        if vouch:
            await vouch()
        return is_welcome()

    async def push_in_turn() -> None:
        try:
            while await may_hear():
                line.push(news())
                if len(tables) > 1:
                    await asyncio.sleep(GATHERING_SECONDS)
                await behind.wait()
            await if_open(socket.close(SIGNED_OUT))
        except Exception as error:
            await if_open(socket.close(4000 + explain(error)[0]))

    async def listen() -> None:
        while (message := await line.receive())["type"] == "websocket.receive":
            if is_welcome() and await hear(message.get("text") or ""):
                push_at_once()
            if not line.writable.is_set():  # or answers that are never read would pile up
                await line.writable.wait()

    with ExitStack() as watching:
        for table in tables:
            # The context holds the reader's language.
            watching.enter_context(table.watch(partial(copy_context().run, push_at_once)))
        watching.callback(asyncio.create_task(push_in_turn()).cancel)
        await asyncio.create_task(listen())  # or each message would wake every middleware above it
