"""How many Government tables a server carries at a human pace, and what stored tables cost it."""

import asyncio
import resource
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import chain, islice
from random import Random
from statistics import median, quantiles

from benchmarks.machine import processor_ms, resident_mb
from benchmarks.phones import Room
from benchmarks.ways import Client, milliseconds
from benchmarks.workload import Move, header_for, rounds_of
from stateroom.engine.header import Header
from stateroom.store import Store
from stateroom.tables.hosting.founding import found_table
from stateroom.tables.tokens import HOST
from tests.postgres import Postgres
from tests.server import Server

SECONDS_BETWEEN_ACTIONS = 4
PING_SECONDS = 10
SLOWEST_MS = 100


async def play(room: Room, moves: list[Move], seconds: float, rng: Random) -> list[float]:
    """The waits are random, as people's are. Only the actions are timed."""
    end, times = time.monotonic() + seconds, []
    for move in moves:
        wait = rng.expovariate(1 / SECONDS_BETWEEN_ACTIONS)
        await asyncio.sleep(min(wait, end - time.monotonic()))
        if time.monotonic() >= end - 0.01:
            break
        times.append(await room.tap(move))
    del moves[: len(times)]
    return times


async def keep_pinging(room: Room, rng: Random) -> None:
    await asyncio.sleep(rng.uniform(0, PING_SECONDS))
    while True:
        room.ping()
        await asyncio.sleep(PING_SECONDS)


async def climb(servers: Sequence[Server], name: str, stride: int, most: int, seconds: float) -> None:
    """Adds tables until the slowest one action in a hundred is too slow."""
    header, rng = header_for(4), Random(0)
    start, *moves = chain(*islice(rounds_of(header), 30))
    rooms: dict[Room, list[Move]] = {}
    pinging = []
    while len(rooms) < most:
        for _table in range(stride):
            room = await asyncio.to_thread(Room, header, servers, start)
            await room.connect(with_desk=True)
            rooms[room] = moves.copy()
            pinging.append(asyncio.create_task(keep_pinging(room, rng)))
        before = sum(map(processor_ms, servers))
        times = [*chain(*await asyncio.gather(*(play(*each, seconds, rng) for each in rooms.items())))]
        busy, p99 = (
            (sum(map(processor_ms, servers)) - before) / seconds / 1000,
            quantiles([0, 0, *times], n=100, method="inclusive")[-1],
        )
        figures = (len(times) / seconds, median(times or [0]), p99, busy, sum(map(resident_mb, servers)))
        print(f"{name:24}{len(rooms):10}" + "".join(f"{each:10.1f}" for each in figures), flush=True)
        if p99 > SLOWEST_MS:
            break
    for room in rooms:
        room.leave()


def report_ceiling(new_server: Callable[..., Server], quick: bool) -> None:
    _usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    sizes = (2, 2, 1) if quick else (100, 1500, 15)
    print(f"\nGovernment, with ten phones, a desk and a wall, acting every {SECONDS_BETWEEN_ACTIONS} s")
    print(
        f"{'':24}"
        + "".join(f"{name:>10}" for name in ("tables", "actions/s", "median ms", "p99 ms", "cores", "MB"))
    )

    def run(name: str, *servers: Server) -> None:
        asyncio.run(climb(servers, name, *sizes))
        for server in servers:
            server.kill()

    run("SQLite", new_server())
    with Postgres() as postgres:
        for count in (2,) if quick else (1, 2):
            database = postgres.new_database()
            run(f"PostgreSQL, {count} of ours", *(new_server(database=database) for _server in range(count)))


def report_stored(new_server: Callable[..., Server], quick: bool) -> None:
    count, empty, full = 20 if quick else 10_000, new_server(), new_server()
    asyncio.run(_fill(full.database, header_for(4), count))
    print(
        f"\nA server with none and with {count:,} stored tables: seconds to its first page, and MB after it"
    )
    runs = [[_restart(server) for server in (empty, full)] for _trial in range(1 if quick else 5)]
    for place, name in enumerate(("seconds", "MB")):
        few, many = (median(run[at][place] for run in runs) for at in (0, 1))
        print(f"{name:10}{few:10.2f}{many:10.2f}{many / few:10.2f}")


async def _fill(database: str, header: Header, count: int) -> None:
    with closing(Store(database)) as store:
        for _hundred in range(0, count, 100):
            await asyncio.gather(
                *(found_table(store, HOST, header, *header.ready()) for _table in range(min(100, count)))
            )


def _restart(server: Server) -> tuple[float, float]:
    server.kill()
    took = milliseconds(server.start)
    client = Client(server)
    reply, _body = client.ask(f"/host?key={server.host_key}", {})
    cookies = "; ".join(cookie.partition(";")[0] for cookie in reply.headers.get_all("Set-Cookie", []))
    return (took + milliseconds(client.ask, "/", {"Cookie": cookies})) / 1000, resident_mb(server)
