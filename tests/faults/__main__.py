"""`python -m tests.faults [TRIAL…]` runs the trials at full size, and prints their figures."""

import resource
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.crashes import TAKING_OVER
from tests.faults.trials import TRIALS
from tests.postgres import Postgres

SECONDS_TO_TAKE_OVER = 5


def main(names):
    if not TRIALS.keys() >= {*names}:
        sys.exit(f"The trials are: {', '.join(TRIALS)}.")
    _usual, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    slow = []
    with Postgres() as postgres:
        for name in names or TRIALS:
            print(name, flush=True)
            with TemporaryDirectory() as folder:
                figures = TRIALS[name].run(Path(folder), postgres, TRIALS[name].full)
            for label, figure in figures.items():
                print(f"{round(figure, 1):10,}  {label}", flush=True)
            slow += [name] * (figures.get(TAKING_OVER, 0) > SECONDS_TO_TAKE_OVER)
    if slow:
        sys.exit(f"Play took over {SECONDS_TO_TAKE_OVER} seconds to go on in: {', '.join(slow)}.")


main(sys.argv[1:])
