"""Pages' sockets that only note when a push arrives, so that thousands cost their process little."""

import asyncio
import re
import secrets
import time
from collections.abc import Sequence
from urllib.parse import urlencode

import msgspec

from benchmarks.ways import Api, Client, form_fields
from benchmarks.workload import Move
from stateroom.engine import MODERATOR
from stateroom.engine.header import Header
from tests.server import Server

SOCKET = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
# Masked, with a key of zeros.
PING, PONG = b"\x81\x84\0\0\0\0ping", b"\x8a\x84\0\0\0\0"
SERVERS_PING = re.compile(rb"\x89\x04(....)", re.DOTALL)
PATIENCE_SECONDS = 30


class Link(asyncio.Protocol):
    """One connection to a server."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.heard = asyncio.Event()
        self.last, self.size = b"", 0

    @classmethod
    async def open(cls, server: Server, first_line: str, headers: dict[str, str], body: str = "") -> "Link":
        transport, link = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", server.port)
        headers = headers | {"Host": f"127.0.0.1:{server.port}", "Origin": server.url}
        link.transport = transport
        transport.write(
            "\r\n".join([f"{first_line} HTTP/1.1", *map(": ".join, headers.items()), "", body]).encode()
        )
        await link.heard.wait()
        if link.last[9:10] not in b"12":
            raise RuntimeError(f"{first_line} answered {link.last[:300]!r}")
        return link

    @classmethod
    async def to_page(cls, server: Server, path: str, headers: dict[str, str]) -> "Link":
        """Its socket, once the first push has come."""
        link = await cls.open(server, f"GET {path}", headers | SOCKET)
        while link.last.endswith(b"\r\n\r\n"):
            link.heard.clear()
            await link.heard.wait()
        return link

    def data_received(self, data: bytes) -> None:
        for payload in SERVERS_PING.findall(data):  # which a browser answers by itself
            self.transport.write(PONG + payload)
        if data := SERVERS_PING.sub(b"", data):
            self.last, self.size = data, self.size + len(data)
            self.heard.set()


class Room:
    """A table with a phone for each member, spread over these servers."""

    def __init__(self, header: Header, servers: Sequence[Server], start: Move) -> None:
        self.servers, self.table = servers, Api(header, Client(servers[0]))
        self.table.act(start)
        self.browsers = {who: self.table.sign_in(who) for who in self.table.tokens}
        self.table.client.connection.close()
        self.phones: list[Link] = []
        self.screens: list[Link] = []

    async def connect(self, with_desk: bool) -> None:
        members = [(self.table.screen(who), who) for who in self.browsers if who != MODERATOR]
        others = [(f"/t/{self.table.code}/{screen}", MODERATOR) for screen in ("projector", "moderator")]
        for path, who in members + others * with_desk:
            self.screens.append(await Link.to_page(self._any_server(), path, self.browsers[who]))
        self.phones = self.screens[: len(members)]

    def ping(self) -> None:
        for link in self.screens:
            link.transport.write(PING)

    async def tap(self, move: Move) -> float:
        """Milliseconds until it is acknowledged, and every phone has had a push."""
        body = urlencode(form_fields(msgspec.to_builtins(move.action)))
        headers = self.browsers[move.by] | {
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
            "Idempotency-Key": secrets.token_hex(),
        }
        for phone in self.phones:
            phone.heard.clear()
        start = time.perf_counter()
        (
            await Link.open(self._any_server(), f"POST {self.table.screen(move.by)}", headers, body)
        ).transport.close()
        async with asyncio.timeout(PATIENCE_SECONDS):
            for phone in self.phones:
                await phone.heard.wait()
        return (time.perf_counter() - start) * 1000

    def leave(self) -> None:
        for link in self.screens:
            link.transport.close()

    def _any_server(self) -> Server:
        return secrets.choice(self.servers)
