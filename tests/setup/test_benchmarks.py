import re
import sys

from tests.length import LONG
from tests.setup.project import output_of


def test_the_benchmarks_run_and_print_their_figures():
    parts = [] if LONG else ["--only", "targets", "class", "simulation"]
    printed = output_of(sys.executable, "-m", "benchmarks", "--quick", *parts)
    ratios = re.findall(r"^(.+?), (?:ms|kB), .+ (?:goal|must|SHORT)$", printed, re.M)
    assert {*ratios} == {"A player's first page", "An action", "A reconnection", "Opening a table"}
    stages = re.findall(r"^([\w ]+): [a-z ]+(?: +\d+\.\d){5}$", printed, re.M)
    assert stages == ["Import"] * 2 + ["Joining"] * 4 + ["One ballot"] * 3 + ["All vote"] * 3
    assert re.search(r"^ballot +20(?: +\d+){2}(?: +\d+\.\d+){3}$", printed, re.M)
    for part in ("Hardware:", "Disk sync:"):
        assert part in printed
    if LONG:
        sizes = re.findall(r"^ +(\d+) +(\d+) +\d+(?: +\d+\.\d+){5}$", printed, re.M)
        assert sizes == [("7", "50"), ("20", "0")]
        surveyed = re.findall(r"^(.+?) +government +\d+ +\d+$", printed, re.M)
        assert {"debrief", "export: xlsx", "class: joining", "rewind", "stateroom play"} < {*surveyed}
