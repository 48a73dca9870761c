"""A class at Forbidden Kingdom, from its list to its ballots, with a socket open on every phone."""

import asyncio
import gzip
import json
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import TypeVar
from urllib.parse import urlencode

from websockets import Origin
from websockets.asyncio.client import ClientConnection, connect

from stateroom.web.screens.sockets import GATHERING_SECONDS
from tests.server import Server
from tests.server_side.clients import patched

T = TypeVar("T")

GAME = "/games/forbidden-kingdom"
PATIENCE_SECONDS = 300
LONE_BALLOTS = 3


class Browser:
    """Bare sockets, because a richer client would cost more than the server's answers."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.cookies: dict[str, str] = {}
        self.path = ""
        """Where it was last sent."""
        self.parts: dict[str, str] = {}
        self._pushed = asyncio.Event()

    async def ask(self, path: str, body: str = "", kind: str = "application/x-www-form-urlencoded") -> str:
        content = body.encode()
        headers = self._headers() | {"Host": f"127.0.0.1:{self.server.port}", "Accept-Encoding": "gzip"}
        if body:
            headers |= {"Content-Type": kind, "Content-Length": str(len(content))}
            headers["X-CSRFToken"] = next(value for name, value in self.cookies.items() if "-csrf" in name)
            headers["Idempotency-Key"] = secrets.token_hex()
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.0", *map(": ".join, headers.items()), "", ""]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        writer.write("\r\n".join(lines).encode() + content)
        head, _blank, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        reply = head.decode()
        text = (gzip.decompress(content) if "content-encoding: gzip" in reply else content).decode()
        if int(reply.split()[1]) >= 400:
            raise RuntimeError(f"{path} answered {reply.split()[1]}: {text[:200]}")
        self.cookies.update(re.findall(r"set-cookie: ([^=]+)=([^;]*)", reply))
        self.path = "".join(re.findall(r"location: (\S+)", reply)) or self.path
        return text

    async def listen(self, tasks: asyncio.TaskGroup) -> asyncio.Task[None]:
        """Keeps the parts up to date until the task is cancelled. Returns after the first push."""
        url = self.server.url
        socket = await connect(
            url.replace("http", "ws") + self.path,
            origin=Origin(url),
            additional_headers=self._headers(),
            proxy=None,
            open_timeout=None,
        )
        task = tasks.create_task(self._follow(socket))
        await self._pushed.wait()
        return task

    async def until(self, part: str, shows: Callable[[str], bool]) -> None:
        while not shows(self.parts[part]):
            pushed = self._pushed = asyncio.Event() if self._pushed.is_set() else self._pushed
            await pushed.wait()

    async def _follow(self, socket: ClientConnection) -> None:
        async with socket:
            async for message in socket:
                patched(self.parts, json.loads(message))
                self._pushed.set()

    def _headers(self) -> dict[str, str]:
        return {"Cookie": "; ".join(map("=".join, self.cookies.items()))}


class Lesson:
    def __init__(self, server: Server, size: int, tasks: asyncio.TaskGroup) -> None:
        self.tasks, self.teacher, self.wall = tasks, Browser(server), Browser(server)
        self.phones = {f"Student {number} Surname": Browser(server) for number in _letters(size)}
        self.times: dict[str, list[float]] = defaultdict(list)

    async def timed(self, name: str, work: Awaitable[T], start: float | None = None) -> T:
        start = start or time.perf_counter()
        result = await work
        self.times[name].append((time.perf_counter() - start) * 1000)
        return result

    async def import_list(self) -> None:
        await self.teacher.ask(f"/host?key={self.teacher.server.host_key}")
        await self.teacher.ask(f"{GAME}/class")
        rows = "".join(f"{name},s{at}@school.example,{at}\r\n" for at, name in enumerate(self.phones))
        part = 'Content-Disposition: form-data; name="file"; filename="class.csv"'
        body = f"--edge\r\n{part}\r\n\r\nName,Email,ID\r\n{rows}\r\n--edge--\r\n"
        upload = self.teacher.ask(f"{GAME}/class", body, "multipart/form-data; boundary=edge")
        preview = await self.timed("Import: upload to preview", upload)
        form = dict(re.findall(r'name="(tables|seats|people\.[\w.]+)" value="([^"]*)"', preview))
        form |= {"options.minutes": "45", "settings.clocks": "true", "settings.fill_with_bots": "false"}
        await self.timed("Import: opening the tables", self.teacher.ask(f"{GAME}/new", urlencode(form)))
        self.door = self.teacher.path.removesuffix("/class")
        self.wall.path = f"{self.door}/wall"

    async def join(self, name: str, phone: Browser) -> asyncio.Task[None]:
        start = time.perf_counter()
        door = await self.timed("Joining: the door page", phone.ask(self.door))
        if name not in door:  # a crowd's door lists only the names that are sought
            door = await phone.ask(f"{self.door}?{urlencode({'find': name})}")
        token = re.findall(r'name="token" value="([^"]+)"', door)[0]
        place = door[: door.rindex(name)].rpartition('value="')[2].partition('"')[0]
        claim = urlencode({"token": token, "place": place})
        await self.timed("Joining: the claim", phone.ask(f"{self.door}/join", claim))
        await self.timed("Joining: the first page", phone.ask(phone.path))
        return await self.timed("Joining: from scan to live", phone.listen(self.tasks), start)

    async def open_vote(self, *actions: str) -> None:
        for do in (*actions, "advance", "advance"):
            await self.teacher.ask(self.teacher.path, f"do={do}")
        for phone in self.phones.values():
            await phone.until("controls", lambda html: "Cast the ballot" in html)
            await self.awaited(phone, 4)
        await asyncio.sleep(2 * GATHERING_SECONDS)

    async def awaited(self, phone: Browser, factions: int) -> None:
        """Until the class page shows so many factions still deciding at this phone's table."""
        card = "table-" + phone.path.rpartition("/")[2]
        await self.teacher.until(card, lambda html: html.count('class="awaited"') == factions)

    async def vote(self, name: str, voters: list[Browser], mates: list[Browser], left: int) -> None:
        start, ballot = time.perf_counter(), "do=ballot&choices.0=A&choices.1=A"
        waits: dict[str, list[Awaitable[object]]] = {
            "acknowledged": [phone.ask(phone.path, ballot) for phone in voters],
            "on phones": [phone.until("controls", lambda html: "Last changed" in html) for phone in mates],
            "on the class page": [self.awaited(phone, left) for phone in voters],
        }
        for what in waits:
            self.times.setdefault(f"{name}: {what}", [])
        await asyncio.gather(
            *(self.timed(f"{name}: {what}", wait, start) for what, each in waits.items() for wait in each)
        )

    async def vote_one_by_one(self) -> None:
        teams: dict[str, list[Browser]] = defaultdict(list)
        for phone in self.phones.values():
            if phone.path == self.door:
                teams[phone.parts["standing"]].append(phone)  # teammates share a brief
        for cast, (voter, *mates) in enumerate(list(teams.values())[:LONE_BALLOTS], 1):
            await self.vote("One ballot", [voter], mates, 4 - cast)
            await asyncio.sleep(2 * GATHERING_SECONDS)


def _letters(count: int) -> list[str]:
    """Aa, Ab and so on."""
    return [chr(ord("A") + number // 26) + chr(ord("a") + number % 26) for number in range(count)]


async def time_class(server: Server, size: int) -> dict[str, list[float]]:
    """The milliseconds that each person waited at each stage."""
    async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as tasks:
        lesson = Lesson(server, size, tasks)
        await lesson.import_list()
        sockets = [await screen.listen(tasks) for screen in (lesson.teacher, lesson.wall)]
        sockets += await asyncio.gather(*(lesson.join(*each) for each in lesson.phones.items()))
        await lesson.open_vote("start")
        await lesson.vote_one_by_one()
        await lesson.open_vote("tally", "skip")
        everyone = list(lesson.phones.values())
        await lesson.vote("All vote", everyone, everyone, 0)
        await lesson.teacher.ask(lesson.teacher.path, "do=end")
        for socket in sockets:
            socket.cancel()
    return lesson.times
