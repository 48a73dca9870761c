"""`stateroom simulate`."""

import sys

import msgspec

from stateroom.engine.yaml_text import read_yaml
from stateroom.lab import simulate


def run_simulation(
    game: str,
    games: int,
    seed: str,
    bots: tuple[str, ...],
    options: tuple[str, ...],
    seats: int | None,
    measures: tuple[str, ...],
    jobs: int,
    as_json: bool,
) -> int:
    pairs = [bot.rpartition("=") for bot in bots]
    values = {
        name: read_yaml(text.encode())[0] for name, _is, text in (each.partition("=") for each in options)
    }
    results = simulate(
        game,
        games=games,
        seed=seed,
        bots={seat or "*": bot for seat, _is, bot in pairs},
        options=values,
        seats=seats,
        measures=measures,
        jobs=jobs,
    )
    sys.stdout.buffer.write(
        msgspec.json.format(msgspec.json.encode(results), indent=0 if as_json else 2) + b"\n"
    )
    return 1 if results.faults else 0
