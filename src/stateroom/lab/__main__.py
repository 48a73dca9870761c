"""A short simulation in a process of its own, for a server: a header in, and `Results` out, both as JSON."""

import os
import sys
import time

from msgspec import json

from stateroom.engine import Malformed
from stateroom.engine.header import Header
from stateroom.lab import simulate

GAMES = 400
SECONDS = 4

if sys.platform != "win32":
    os.nice(10)  # the tables in play come first
try:
    header, end = json.decode(sys.stdin.buffer.read(), type=Header), time.monotonic() + SECONDS
    results = simulate(header, games=GAMES, until=lambda _played: time.monotonic() > end)
except Malformed as error:
    sys.stdout.buffer.write(json.encode(str(error)))
else:
    sys.stdout.buffer.write(json.encode(results))
