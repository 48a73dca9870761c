"""Each trial raises if anything is lost or doubled, and otherwise returns its figures."""

from collections.abc import Callable
from typing import NamedTuple

from tests.faults import crashes, crowds, outages


class Trial(NamedTuple):
    run: Callable
    """Takes a folder, a PostgreSQL and a size."""
    short: int
    full: int


TRIALS = {
    "kills": Trial(crashes.kill_the_only_server, 2, 200),
    "kills-of-three": Trial(crashes.kill_one_of_three, 1, 50),
    "stalls": Trial(crashes.stall_one_of_three, 2, 20),
    "full-disk": Trial(outages.fill_the_disk, 1, 10),
    "locked-sqlite": Trial(outages.lock_the_file, 1, 3),
    "locked-postgresql": Trial(outages.lock_the_steps, 1, 3),
    "lost-connection": Trial(outages.cut_the_line, 1, 10),
    "never-reading": Trial(crowds.never_read, 150, 1000),
    "reconnecting": Trial(crowds.reconnect_at_once, 80, 1000),
}
