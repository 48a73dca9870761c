"""Stateroom against its peers and its own aims, as ratios from one run."""

import asyncio
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.first_pages import first_page_sizes, usual_header
from benchmarks.machine import processor_ms
from benchmarks.peers import compare
from benchmarks.phones import Link, Room
from benchmarks.ways import Api, Client, milliseconds
from benchmarks.workload import header_for, rounds_of
from stateroom.engine.header import Header
from stateroom.engine.library import installed_games
from tests.server import STATEROOM, Server

PHONES = 40
TURNS = 5
SIMULATED_SECONDS = 4
PLAY_TARGETS = {"ballot": (2, 5), "government": (1, 2), "forbidden-kingdom": (1, 2)}


class Row(NamedTuple):
    work: str
    ours: float
    theirs: float
    must: float
    goal: float
    less_is_better: bool = False

    def __str__(self) -> str:
        ratio, sign = self.ours / self.theirs, -1 if self.less_is_better else 1
        verdict = (
            "goal"
            if sign * ratio >= sign * self.goal
            else "must"
            if sign * ratio >= sign * self.must
            else "SHORT"
        )
        figures = "".join(
            f"{each:10,.{0 if each >= 100 else 2}f}" for each in (self.ours, self.theirs, ratio)
        )
        return f"{self.work:56}{figures}{self.must:7g}{self.goal:7g}  {verdict}"


def against_servers(new_server: Callable[[], Server]) -> Iterator[Row]:
    os.environ["PATH"] = f"{Path(STATEROOM).parent}:{os.environ['PATH']}"
    runs = [{name: compare.measure(name, 50, 6) for name in compare.SERVERS} for _turn in range(TURNS)]
    if any(result["wrong_views"] for run in runs for result in run.values()):
        raise RuntimeError("A server sent a wrong view.")

    def figure(server: str, name: str) -> float:
        return float(median(run[server][name] for run in runs))

    def versus(peer: str, name: str) -> tuple[float, float]:
        return figure("stateroom", name), figure(peer, name)

    yield Row("Durable votes/s : boardgame.io in memory", *versus("bgio-memory", "per_second"), 1, 2)
    yield Row("Durable votes/s : boardgame.io on files", *versus("bgio-file", "per_second"), 5, 10)
    yield Row("Durable votes/s : oTree", *versus("otree", "per_second"), 25, 50)
    yield Row("p99 ms : boardgame.io on files", *versus("bgio-file", "p99_ms"), 1, 0.5, True)
    yield Row("Memory MB : boardgame.io on files", *versus("bgio-file", "rss_mb"), 1, 0.5, True)
    yield Row("Seconds to the first page : oTree", *versus("otree", "start_s"), 2, 1, True)
    for header in crowded_tables():
        ours = asyncio.run(vote_cost(new_server(), header, votes=400))
        yield Row(
            f"CPU ms, a vote to {PHONES} phones, {header.game} : oTree",
            ours,
            figure("otree", "cpu_ms"),
            1,
            0.5,
            True,
        )


def crowded_tables() -> list[Header]:
    government = header_for(4)
    for seat in government.seats:
        seat |= {"government": "democracy", "members": [f"{seat['id']}{n}" for n in range(PHONES // 4)]}
    return [Header("ballot", [{"id": f"s{n}"} for n in range(PHONES)]), government]


async def vote_cost(server: Server, header: Header, votes: int) -> float:
    """The server's processor time for each action, from its form to every phone's push."""
    start, *moves = islice(chain.from_iterable(rounds_of(header)), 1 + 2 * votes)
    room = Room(header, [server], start)
    await room.connect(with_desk=False)
    for move in moves[:votes]:  # every template has then been compiled
        await room.tap(move)
    before = processor_ms(server)
    for move in moves[votes:]:
        await room.tap(move)
    room.leave()
    return (processor_ms(server) - before) / votes


def random_play() -> Iterator[Row]:
    theirs = compare.reducer()
    for game in installed_games():
        games = enough_games(game, SIMULATED_SECONDS)
        yield Row(
            f"Random actions/s, {game} : the reducer",
            simulated(game, games, 1),
            theirs,
            *PLAY_TARGETS.get(game, (0.3, 1)),
        )
    games = enough_games("government", 3 * SIMULATED_SECONDS)
    yield Row(
        "Simulation, two jobs : one",
        simulated("government", games, 2),
        simulated("government", games, 1),
        1.7,
        1.9,
    )


def enough_games(game: str, seconds: float) -> int:
    return round(seconds * 100 / _simulate(game, 100, 1)["seconds"])


def simulated(game: str, games: int, jobs: int) -> float:
    result = _simulate(game, games, jobs)
    return result["actions"] / result["seconds"]


def _simulate(game: str, games: int, jobs: int) -> dict[str, float]:
    options = ["--bots=random", f"--games={games}", f"--jobs={jobs}", "--seed=benchmark", "--json"]
    result: dict[str, float] = json.loads(subprocess.check_output([STATEROOM, "simulate", game, *options]))
    return result


def page_weights(client: Client) -> Iterator[Row]:
    for name in installed_games():
        size = sum(first_page_sizes(usual_header(name), client).values())
        yield Row(f"A player's first page, kB, {name}", size / 1000, 1, 100, 50, True)


def long_games(server: Server, rounds: int, trials: int) -> Iterator[Row]:
    """Two tables take turns, and play the same moves."""
    header, client = header_for(4), Client(server)
    script = list(islice(rounds_of(header), 10 * rounds + trials))
    tables = [(Api(header, client), length) for length in (10 * rounds, rounds)]
    times: dict[tuple[str, int], list[float]] = {}
    spare = Api(header, client)
    for table, length in [*tables, (spare, rounds)]:
        for move in chain(*script[:length]):
            table.act(move)
    for trial in range(trials):
        server.kill()
        server.start()
        client.connection.close()
        asyncio.run(_reconnect(server, spare))  # it pays for whatever is loaded on first use
        for table, length in tables[:: -1 if trial % 2 else 1]:
            view = f"/api/tables/{table.id}/view", {"Authorization": f"Bearer {table.tokens['moderator']}"}
            times.setdefault(("Opening a table", length), []).append(milliseconds(client.ask, *view))
            for move in script[length + trial]:
                times.setdefault(("An action", length), []).append(milliseconds(table.act, move))
                times.setdefault(("A reconnection", length), []).append(
                    asyncio.run(_reconnect(server, table))
                )
    for work in ("An action", "A reconnection", "Opening a table"):
        long, short = (median(times[work, length]) for _table, length in tables)
        yield Row(f"{work}, ms, round {10 * rounds} : round {rounds}", long, short, 1.2, 1.2, True)


async def _reconnect(server: Server, table: Api) -> float:
    who = next(who for who in table.tokens if who != "moderator")
    headers, start = table.sign_in(who), time.perf_counter()
    (await Link.to_page(server, table.screen(who), headers)).transport.close()
    return (time.perf_counter() - start) * 1000


def report_targets(new_server: Callable[[], Server], quick: bool) -> None:
    """The quick form leaves out the peers, which it would have to install."""
    print(f"\n{'':56}{'ours':>10}{'theirs':>10}{'ratio':>10}{'must':>7}{'goal':>7}")
    rows = chain(
        page_weights(Client(new_server())), long_games(new_server(), *((1, 1) if quick else (20, 15)))
    )
    if not quick:
        compare.install(list(compare.SERVERS))
        rows = chain(against_servers(new_server), random_play(), rows)
    for row in rows:
        print(row, flush=True)
