"""Two of uvicorn's protocols, with what we need of them that ASGI does not give."""

from asyncio import Transport
from functools import lru_cache
from itertools import chain

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import TEXT, Frame
from websockets.http11 import Request

from stateroom.engine.limits import HEADER_BYTES, HEADER_SECONDS


class Line(WebSocketsSansIOProtocol):
    """A socket that is written to without waiting, so that a push need wake no task."""

    def handle_connect(self, event: Request) -> None:
        self.app_state = self.app_state | {"line": self}
        super().handle_connect(event)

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
