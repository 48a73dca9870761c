"""Times Stateroom against its peers, and then every feature. See docs/speed.md."""

import argparse
import asyncio
import tempfile
from contextlib import ExitStack
from statistics import median

from benchmarks.ceiling import report_ceiling, report_stored
from benchmarks.classes import time_class
from benchmarks.machine import hardware, sync_time
from benchmarks.maps import report_maps
from benchmarks.nationgame import report_nationgame
from benchmarks.revolution import report_revolution
from benchmarks.simulation import report_simulation
from benchmarks.slow_phone import report_slow_phone
from benchmarks.survey import report_survey
from benchmarks.targets import report_targets
from benchmarks.ways import Client
from tests.server import Server

PARTS = (
    "targets",
    "ceiling",
    "stored",
    "phone",
    "class",
    "revolution",
    "maps",
    "nationgame",
    "simulation",
    "survey",
)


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
        if "phone" in parts:
            report_slow_phone(Client(server), quick)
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
