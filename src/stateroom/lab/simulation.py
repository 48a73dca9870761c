"""Many games of one trial."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import Any

from stateroom.engine import Malformed, _
from stateroom.engine.header import Header, Seats, header_of
from stateroom.lab.results import Results
from stateroom.lab.tally import Tally
from stateroom.lab.trial import Bots, Trial
from stateroom.lab.workers import tallies


def simulate(
    game: str | Header,
    *,
    games: int = 1000,
    seed: int | str = 0,
    bots: Bots | None = None,
    options: Mapping[str, Any] | None = None,
    seats: Seats | None = None,
    measures: Sequence[str] = (),
    jobs: int | None = 1,
    scheduler: str | None = None,
    until: Callable[[int], bool] = lambda _played: False,
) -> Results:
    """Bots play whole games: by default the game's best bot, at its usual table.

    With `jobs=None` it uses every core. Only `seconds` depends on `jobs` and `scheduler`. `until` is told
    about twice a second how many games have been played, and ends the simulation by answering True.
    """
    if games < 1 or (jobs is not None and jobs < 1):
        raise Malformed(_("A simulation needs at least one game and one job."))
    start, total = time.perf_counter(), Tally()
    trial = Trial.of(header_of(game, options, seats), bots or {}, str(seed), measures)
    with closing(tallies(trial, games, jobs, scheduler)) as batches:
        for tally in batches:
            total += tally
            if until(total.games):
                break
    return Results.of(trial, total, time.perf_counter() - start)
