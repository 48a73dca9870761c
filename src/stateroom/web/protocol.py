"""HTTP with a limit on a request's headers, of which uvicorn would keep any amount."""

from itertools import chain

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from stateroom.engine.limits import HEADER_BYTES


class BoundedHttp(HttpToolsProtocol):
    _held = 0
    """The bytes that have come since the parser last handed anything on."""

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The headers are too large.")

    def on_headers_complete(self) -> None:
        if sum(map(len, chain([self.url], *self.headers))) > HEADER_BYTES:
            raise ValueError  # which uvicorn answers with 400
        self._held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
