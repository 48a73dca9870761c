"""The three ways to act at a table. Each `act` returns when the action is complete."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection, HTTPResponse
from typing import Any
from urllib.parse import urlencode

import msgspec
from websockets import Origin
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.workload import Move
from stateroom.engine import MODERATOR, Scene, referee
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header
from stateroom.web.forms import form_value
from tests.server import Server

KEPT_ALIVE_SECONDS = 4  # the server hangs up after five
PATIENCE_SECONDS = 30


class Client:
    """One connection, kept alive. A richer client would cost as much as the server's answer."""

    def __init__(self, server: Server) -> None:
        self.url, self.host_key = server.url, server.host_key
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
        self.last_asked = 0.0

    def ask(
        self, path: str, headers: dict[str, str], body: bytes | None = None
    ) -> tuple[HTTPResponse, bytes]:
        if time.monotonic() - self.last_asked > KEPT_ALIVE_SECONDS:
            self.connection.close()  # the request opens another
        self.last_asked = time.monotonic()
        self.connection.request("POST" if body else "GET", path, body, headers)
        reply = self.connection.getresponse()
        content = reply.read()
        if reply.status >= 400:
            raise RuntimeError(f"{path} answered {reply.status}: {content[:200]!r}")
        return reply, content

    def call(self, path: str, token: str, data: object) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        return json.loads(self.ask(f"/api/{path}", headers, msgspec.json.encode(data))[1])


class Engine:
    """The rules alone."""

    def __init__(self, header: Header, _client: Client) -> None:
        self.game, self.dice = header.ready()[0], Dice(seed=str(header.seed))

    def act(self, move: Move) -> None:
        referee.act(self.game, *move, Scene(self.game, self.dice))

    def arrive(self) -> None:
        """Called before the timed moves."""

    def leave(self) -> None:
        """Called after them."""


class Api(Engine):
    """A call over HTTP, answered once the action is on disk."""

    def __init__(self, header: Header, client: Client) -> None:
        client.connection.close()  # the server drops one that has been idle
        created = client.call("tables", client.host_key, header)
        self.client, self.id, self.code, self.tokens = (
            client,
            created["id"],
            created["code"],
            created["tokens"],
        )

    def act(self, move: Move) -> None:
        self.client.call(f"tables/{self.id}/actions", self.tokens[move.by], move.action)

    def sign_in(self, who: str) -> dict[str, str]:
        """The headers that this person's browser would send."""
        reply = self.client.ask(f"/t/{self.code}/link?key={self.tokens[who]}", {})[0]
        cookies = [cookie.partition(";")[0] for cookie in reply.headers.get_all("Set-Cookie", [])]
        csrf = next(cookie.partition("=")[2] for cookie in cookies if "-csrf=" in cookie)
        return {"Cookie": "; ".join(cookies), "X-CSRFToken": csrf, "Accept-Encoding": "gzip"}

    def screen(self, who: str) -> str:
        return f"/t/{self.code}" + ("/moderator" if who == MODERATOR else "")


class Page(Api):
    """A form's post, until the socket of every member's screen, and the moderator's, has had its push."""

    loop: asyncio.AbstractEventLoop | None = None

    def arrive(self) -> None:
        self.client.connection.close()
        self.loop = asyncio.new_event_loop()
        # The moderator last, because that screen gets a push whenever someone else arrives.
        self.browsers = {who: self.sign_in(who) for who in sorted(self.tokens, key=MODERATOR.__eq__)}
        self.sockets = [self.loop.run_until_complete(self._connect(who)) for who in self.browsers]

    def act(self, move: Move) -> None:
        if not self.loop:
            super().act(move)
            return
        self.post(move.by, msgspec.to_builtins(move.action))
        self.loop.run_until_complete(self._pushes())

    def post(self, who: str, form: dict[str, Any], query: str = "") -> None:
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Idempotency-Key": secrets.token_hex(),
        }
        body = urlencode([pair for name, value in form.items() for pair in _fields(name, value)])
        self.client.ask(self.screen(who) + query, self.browsers[who] | headers, body.encode())

    def leave(self) -> None:
        if self.loop:
            for socket in self.sockets:
                self.loop.run_until_complete(socket.close())
            self.loop.close()

    async def _connect(self, who: str) -> ClientConnection:
        url, headers = self.client.url, self.browsers[who]
        address = url.replace("http", "ws") + self.screen(who)
        socket = await connect(address, origin=Origin(url), additional_headers=headers, proxy=None)
        await socket.recv()
        return socket

    async def _pushes(self) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for socket in self.sockets:
                await socket.recv()


def _fields(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, list | dict):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(f"{name}.{key}", each)
    else:
        yield name, form_value(value)


def milliseconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000
