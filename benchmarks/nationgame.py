"""A turn of Nationgame on the smallest map and the largest, with ten people a nation and with a million."""

import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from statistics import median

import httpx
from PIL import Image

from benchmarks.ways import Api, Client, Engine, milliseconds
from benchmarks.workload import Move
from stateroom.engine import MODERATOR, Adjust, Ready
from stateroom.engine.actions import Start
from stateroom.engine.header import Header
from stateroom.games.nationgame.actions import EndTurn, March, UseMap
from stateroom.games.nationgame.charting import files_of
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.maps.grid import Grid, to_png
from stateroom.games.nationgame.maps.terrain import LEAST_LAND, MOST_LAND
from tests.server import Server

SEATS = ("a", "b", "c", "d")
HEADER = Header(
    "nationgame",
    [{"id": seat} for seat in SEATS],
    {
        "rounds": 1000,
        "km_per_turn": 1,
        "starting_level": 5,
        "starting_resources": 10**8,
        "births_stop_at_limit": True,
    },
    seed="benchmark",
)


def upload(table: Api, png: bytes) -> None:
    """As the moderator's browser would."""
    table.client.connection.close()  # the server drops one that has been idle
    url, headers = f"{table.client.url}/t/{table.code}/map", table.sign_in(MODERATOR)
    for do, files in (("upload", {"file": png}), ("use", None)):
        reply = httpx.post(url, data={"do": do}, files=files, headers=headers, trust_env=False, timeout=300)
        assert reply.status_code == 303, reply.text


def open_table(way: type[Engine], client: Client, grid: Grid) -> Engine:
    """Each nation has an army on the march, which looks at the ground with every step."""
    table = way(HEADER, client)
    if isinstance(table, Api):
        upload(table, to_png(grid))
        client.connection.close()
    else:
        name, files = files_of(grid)
        table.game.files = table.game.files | files
        table.act(Move(MODERATOR, UseMap(name)))
    table.act(Move(MODERATOR, Start()))
    for seat in SEATS:
        table.act(Move(seat, March(f"{seat}1", f"{seat}_capitol", 2, (0, 0), enlist=True)))
    return table


def time_turn(table: Engine, people: int) -> float:
    for seat in SEATS:
        table.act(Move(MODERATOR, Adjust(f"{seat}_capitol.residents", people)))
    return milliseconds(table.act, Move(MODERATOR, EndTurn()))


def time_others_meanwhile(server: Server, grid: Grid) -> tuple[float, float, float]:
    """An upload's seconds, and the median and the longest milliseconds of an action at another table."""
    table, other, times = Api(HEADER, Client(server)), Api(HEADER, Client(server)), []
    Image.open(BytesIO(to_png(grid))).convert("RGB").save(file := BytesIO(), "PNG")  # as Paint saves it
    other.client.connection.close()
    other.act(Move(MODERATOR, Start()))
    with ThreadPoolExecutor() as pool:
        uploading = pool.submit(milliseconds, upload, table, file.getvalue())
        while not uploading.done():
            for ready in (True, False):
                times.append(milliseconds(other.act, Move("a", Ready(ready))))
                time.sleep(0.01)
    return uploading.result() / 1000, median(times), max(times)


def report_nationgame(server: Server, quick: bool) -> None:
    seed = secrets.token_hex(4)
    small, large = (generate(seed, land) for land in (LEAST_LAND, LEAST_LAND if quick else MOST_LAND))
    seconds, usual, longest = time_others_meanwhile(server, large)
    status = Path(f"/proc/{server.process.pid}/status")
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else ["nan"]
    print(f"\nUploading a map of {large.shape[1]} × {large.shape[0]}, from seed {seed}: {seconds:.1f} s")
    print(f"The server's peak: {float(peak) * 1024 / 10**6:.0f} MB")
    print(f"An action at another table meanwhile: median {usual:.1f} ms, longest {longest:.1f} ms")
    print("\nA turn of Nationgame for four nations, median ms, and the ratio to the first column")
    print(f"{'':8}{'small, 10':>12}{'large, 10':>12}{'ratio':>8}{'small, 10^6':>12}{'ratio':>8}")
    for way in (Engine, Api):
        client = Client(server)
        cases = [
            (open_table(way, client, grid), people)
            for grid, people in ((small, 10), (large, 10), (small, 10**6))
        ]
        times = [[time_turn(*case) for case in cases] for _trial in range(2 if quick else 60)]
        first, *others = map(median, zip(*times, strict=True))
        print(
            f"{way.__name__.lower():8}{first:12.3f}"
            + "".join(f"{each:12.3f}{each / first:8.2f}" for each in others)
        )
