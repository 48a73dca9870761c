"""HTTP with limits on a request's headers, of which uvicorn would keep any amount, for any time."""

from asyncio import Transport
from itertools import chain

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from stateroom.engine.limits import HEADER_BYTES, HEADER_SECONDS


class BoundedHttp(HttpToolsProtocol):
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
