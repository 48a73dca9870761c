"""Two of uvicorn's protocols, with what we need of them that ASGI does not give."""

from asyncio import AbstractEventLoop, Future, Transport
from collections import deque
from collections.abc import Awaitable
from functools import lru_cache
from itertools import chain

from uvicorn._types import ASGIReceiveEvent
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import TEXT, Frame
from websockets.http11 import Request

from stateroom.engine.limits import HEADER_BYTES, HEADER_SECONDS


class Inbox:
    """Uvicorn's queue stops reading at every message. This stops only at one that has to wait."""

    def __init__(self, transport: Transport, loop: AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._unread = deque[ASGIReceiveEvent]()
        self._reader: Future[ASGIReceiveEvent] | None = None

    def put_nowait(self, message: ASGIReceiveEvent) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(message)
        else:
            self._unread.append(message)
            if message["type"] == "websocket.receive" and not self._transport.is_closing():
                self._transport.pause_reading()

    def get(self) -> Future[ASGIReceiveEvent]:
        self._reader = self._loop.create_future()
        if self._unread:
            self._reader.set_result(self._unread.popleft())
            if not (self._unread or self._transport.is_closing()):
                self._transport.resume_reading()
        return self._reader


class Line(WebSocketsSansIOProtocol):
    """A socket that is written to without waiting, so that a push need wake no task."""

    def handle_connect(self, event: Request) -> None:
        self.app_state = self.app_state | {"line": self}
        self.queue = Inbox(self.transport, self.loop)  # type: ignore[assignment]
        self.read_paused = True  # as far as uvicorn knows, so that it leaves that to the inbox
        super().handle_connect(event)

    def receive(self) -> Awaitable[ASGIReceiveEvent]:  # type: ignore[override]
        return self.queue.get()

    def push(self, text: bytes | None) -> None:
        if text:
            if not _unsent:
                self.loop.call_soon(_send_all)
            _unsent.append((self, _frame_head(len(text)) + text))


@lru_cache(maxsize=4096)
def _frame_head(size: int) -> bytes:
    """What websockets would put before any text of that size."""
    return Frame(TEXT, bytes(size)).serialize(mask=False)[:-size]


_unsent: list[tuple[Line, bytes]] = []


def _send_all() -> None:
    """In one burst, since a system call between two views would cost them the processor's cache."""
    frames, _unsent[:] = _unsent[:], []
    for line, frame in frames:
        if not (line.close_sent or line.transport.is_closing()):
            line.transport.write(frame)


class BoundedHttp(HttpToolsProtocol):
    """Uvicorn would keep any amount of a request's headers, for any time."""

    _held = 0
    """The bytes that have come since the parser last handed anything on."""

    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(HEADER_SECONDS, transport.close)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        if self._deadline.cancelled():
            self._deadline = self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The headers are too large.")

    def on_headers_complete(self) -> None:
        if sum(map(len, chain([self.url], *self.headers))) > HEADER_BYTES:
            raise ValueError  # which uvicorn answers with 400
        self._held = 0
        self._deadline.cancel()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
