"""The debrief of a usual game and of one ten times as long, and another table's actions meanwhile."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from statistics import median
from typing import Any

from benchmarks.ways import Api, Client, milliseconds
from benchmarks.workload import header_for, rounds_of
from tests.server import Server
from tests.server_side.bot_games import finished_at

PAUSE_SECONDS = 0.02
PATIENCE_SECONDS = 600


def games(times: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """With levels and a key that let them last."""
    yield "government", {"seats": 6, "rounds": 12 * times, "utopia_level": 9999, "failure_level": -9999}
    issue = {"party": "A", "A": [1, 1, 0, 0], "B": [0, 0, 0, 0]}
    yield "forbidden-kingdom", {"key": [[issue, issue | {"A": [0, 0, 1, 1]}]] * 3 * times}
    yield "revolution", {"rounds": 8 * times}
    yield "peaceman", {"rounds": 24 * times, "guided": True}
    yield "nationgame", {"seats": 4, "rounds": 30 * times}


def report_debriefs(server: Server, quick: bool) -> None:
    print("\nThe debrief with its secrets open, in ms, and an action at another table while it is first made")
    print(
        f"{'':20}"
        + "".join(f"{each:>10}" for each in ("length", "first", "again", "idle", "action", "worst"))
    )
    for times in (1,) if quick else (1, 10):
        for name, options in games(times):
            code = finished_at(server, name, is_open=True, **({} if quick else options))
            reader, header, path = Client(server), header_for(2), f"/t/{code}/debrief/slides"
            reader.connection.timeout = PATIENCE_SECONDS
            other, moves = Api(header, Client(server)), chain.from_iterable(rounds_of(header))
            idle, busy = [milliseconds(other.act, next(moves)) for _trial in range(20)], list[float]()
            with ThreadPoolExecutor(1) as apart:
                first = apart.submit(milliseconds, reader.ask, path, {})
                while not (busy and first.done()):
                    busy.append(milliseconds(other.act, next(moves)))
                    time.sleep(PAUSE_SECONDS)
            figures = (
                first.result(),
                milliseconds(reader.ask, path, {}),
                median(idle),
                median(busy),
                max(busy),
            )
            print(f"{name:20}{f'×{times}':>10}" + "".join(f"{each:10.1f}" for each in figures), flush=True)
