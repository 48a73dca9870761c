"""`stateroom`, with caps on its memory and processor time. Leading `NAME=VALUE` arguments change limits."""

import json
import resource
import sys

from stateroom.cli import main
from stateroom.engine import limits

MEMORY_BYTES = 600 * limits.MB


def command(seconds, **changed):
    return (sys.executable, "-P", __file__, str(seconds), *(f"{name}={to}" for name, to in changed.items()))


if __name__ == "__main__":
    seconds = int(sys.argv.pop(1))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    while "=" in sys.argv[1]:
        name, value = sys.argv.pop(1).split("=")
        setattr(limits, name, json.loads(value))
    main()
