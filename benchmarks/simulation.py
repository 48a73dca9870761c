"""Each game's simulation with one job and two, and its memory after a tenth of the games and after all."""

import subprocess
from contextlib import suppress

import psutil
from msgspec import json

from stateroom.lab import Results
from tests.server import STATEROOM

GAMES = {
    "ballot": 10_000,
    "government": 600,
    "forbidden-kingdom": 10_000,
    "revolution": 200,
    "peaceman": 400,
    "nationgame": 300,
}
COLUMNS = ("games", "actions/s", "two jobs", "ratio", "tenth MB", "all MB")


def report_simulation(quick: bool) -> None:
    print("\nSimulation by random bots: actions a second with one job and two, and one job's peak memory")
    print(f"{'':18}" + "".join(f"{column:>10}" for column in COLUMNS))
    for game, games in ({"ballot": 20} if quick else GAMES).items():
        _tenth, early = simulated(game, games // 10, jobs=1)
        (alone, late), (shared, _memory) = (simulated(game, games, jobs) for jobs in (1, 2))
        assert (alone.actions, alone.wins) == (shared.actions, shared.wins)
        one, two = (results.actions / results.seconds for results in (alone, shared))
        print(
            f"{game:18}{games:10}{one:10.0f}{two:10.0f}{two / one:10.2f}{early:10.1f}{late:10.1f}", flush=True
        )


def simulated(game: str, games: int, jobs: int) -> tuple[Results, float]:
    """With the most megabytes that the command's own process was seen to hold."""
    command = [STATEROOM, "simulate", game, "--bots=random", f"--games={games}", f"--jobs={jobs}", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as running:
        process, peak = psutil.Process(running.pid), 0
        while True:
            with suppress(psutil.ZombieProcess):
                peak = max(peak, process.memory_info().rss)
            with suppress(subprocess.TimeoutExpired):
                return json.decode(running.communicate(timeout=0.05)[0], type=Results), peak / 1e6
