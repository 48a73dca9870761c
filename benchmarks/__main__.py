"""Times the games' actions, every feature, a whole class, and the disk."""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice
from statistics import median

from msgspec.structs import replace

from benchmarks.ceiling import report_ceiling, report_stored
from benchmarks.classes import time_class
from benchmarks.first_pages import first_page_sizes
from benchmarks.machine import hardware, sync_time
from benchmarks.maps import report_maps
from benchmarks.nationgame import report_nationgame
from benchmarks.revolution import report_revolution
from benchmarks.simulation import report_simulation
from benchmarks.survey import report_survey
from benchmarks.targets import report_targets
from benchmarks.ways import Api, Client, Engine, Page, milliseconds
from benchmarks.workload import Move, header_for, kingdom_header, rounds_of
from stateroom.engine.bots import play_out, random_bot
from stateroom.engine.header import Header
from tests.server import Server

PARTS = (
    "targets",
    "ceiling",
    "stored",
    "government",
    "kingdom",
    "class",
    "revolution",
    "maps",
    "nationgame",
    "simulation",
    "survey",
)


def time_round(table: Engine, moves: list[Move]) -> Iterator[float]:
    """Only some rounds hold elections, so their ballots do not count."""
    for move in moves:
        took = milliseconds(table.act, move)
        if move.action.do() != "elect":
            yield took


def time_actions(
    way: type[Engine], header: Header, clients: list[Client], late: int, trials: int
) -> tuple[float, float]:
    """Round 1 of a new table against the next round of an old one, an action from each in turn."""
    rounds = list(islice(rounds_of(header), late + trials))
    old = way(header, clients[1])
    for move in chain(*rounds[: late - 1]):
        old.act(move)
    old.arrive()
    pairs: list[tuple[float, float]] = []
    for number in range(late - 1, late + trials):
        new = way(header, clients[0])
        new.act(*rounds[0])
        new.arrive()
        timed = list(zip(time_round(new, rounds[1]), time_round(old, rounds[number]), strict=True))
        pairs += timed if number >= late else []  # the first trial only warms up
        new.leave()
    old.leave()
    return median(early for early, _late in pairs), median(late for _early, late in pairs)


def time_first_round(way: type[Engine], header: Header, client: Client) -> list[float]:
    start, moves = islice(rounds_of(header), 2)
    table = way(header, client)
    table.act(*start)
    table.arrive()
    times = list(time_round(table, moves))
    table.leave()
    return times


def actions_a_second(header: Header, games: int) -> float:
    """Setting up and the bots' choosing count too."""
    header.ready()  # reads any file that the game needs
    start = time.perf_counter()
    scenes = chain.from_iterable(play_out(header.ready()[0], random_bot, str(seed)) for seed in range(games))
    return sum(1 for _scene in scenes) / (time.perf_counter() - start)


def report(clients: list[Client], late: int, trials: int) -> None:
    headers = [header_for(2), header_for(12)]
    print(
        f"\nOne action, median ms: round 1 of {trials} new tables, and {trials} rounds from round {late} on"
    )
    print(f"{'':8}{'countries':>10}{'people':>10}{'round 1':>10}{f'round {late}':>10}{'ratio':>10}")
    for way in (Engine, Api, Page):
        for header in headers:
            first, last = time_actions(way, header, clients, late, trials)
            people = sum(len(seat["members"]) for seat in header.seats)
            size = f"{way.__name__.lower():8}{len(header.seats):10}{people:10}"
            print(f"{size}{first:10.3f}{last:10.3f}{last / first:10.2f}", flush=True)

    sizes = first_page_sizes(headers[-1], clients[0])
    print(f"\nA player's first page with all that it loads, compressed: {sum(sizes.values()) / 1000:.1f} kB")
    print(", ".join(f"{name} {size / 1000:.1f}" for name, size in sizes.items()))


def report_games(client: Client, trials: int) -> None:
    government = replace(header_for(4), options={"rounds": 3})
    print("\nFour seats and ten people: random bots in the engine, and an action of round 1 in median ms")
    print(f"{'':18}{'actions/s':>10}{'engine':>10}{'api':>10}{'page':>10}")
    for header in (government, kingdom_header()):
        print(f"{header.game:18}{actions_a_second(header, 40 * trials):10.0f}", end="")
        for way in (Engine, Api, Page):
            times = [took for _trial in range(trials) for took in time_first_round(way, header, client)]
            print(f"{median(times):10.3f}", end="")
        print(flush=True)


def report_classes(server: Server, sizes: tuple[int, int], trials: int) -> None:
    runs = [[asyncio.run(time_class(server, size)) for size in sizes] for _trial in range(trials)]
    print(f"\nA class of Forbidden Kingdom, ms for the median person and the last: median of {trials} runs")
    print(f"{'':34}" + "".join(f"{f'of {size}':>10}{'last':>10}" for size in sizes) + f"{'ratio':>10}")
    for name in runs[0][0]:
        figures = [median(pick(run[at][name]) for run in runs) for at in (0, 1) for pick in (median, max)]
        print(f"{name:34}" + "".join(f"{each:10.1f}" for each in (*figures, figures[3] / figures[1])))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only show that it runs")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="run just these parts")
    parser.add_argument(
        "--processor", action="store_true", help="survey by processor time, on a busy machine"
    )
    arguments = parser.parse_args()
    quick, parts = arguments.quick, arguments.only
    late, trials = (3, 1) if quick else (60, 15)
    with ExitStack() as stack:

        def new_server(database: str | None = None) -> Server:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            server: Server = stack.enter_context(Server(folder, database=database))
            return server

        server = new_server()
        print(f"Hardware: {hardware()}")
        print(f"Disk sync: {sync_time(server.folder):.2f} ms, in {tempfile.gettempdir()} (set by TMPDIR)")
        if "targets" in parts:
            report_targets(new_server, quick)
        if "ceiling" in parts:
            report_ceiling(new_server, quick)
        if "stored" in parts:
            report_stored(new_server, quick)
        if "government" in parts:
            # Two servers, so that what a long game leaves in memory and on disk weighs on late rounds alone.
            report([Client(server), Client(new_server())], late, trials)
        if "kingdom" in parts:
            report_games(Client(server), trials)
        if "class" in parts:
            report_classes(server, (8, 16) if quick else (30, 300), 1 if quick else 5)
        if "revolution" in parts:
            report_revolution(Client(server), quick)
        if "maps" in parts:
            report_maps(quick)
        if "nationgame" in parts:
            report_nationgame(new_server(), quick)
        if "simulation" in parts:
            report_simulation(quick)
        if "survey" in parts:
            report_survey(quick, arguments.processor)


main()
