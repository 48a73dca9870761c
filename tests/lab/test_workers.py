import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest
from msgspec import structs

from stateroom.lab import simulate, workers
from tests.server import STATEROOM, free_port
from tests.server_side.clients import PATIENCE, until
from tests.setup.project import output_of

SETTINGS = ["government", "--games=30", "--bots=random", "--option=rounds=3", "--measure=points", "--json"]
WITH_START_METHOD = """
import multiprocessing, sys
from stateroom.cli import main
multiprocessing.set_start_method(sys.argv.pop(1))
main()
"""


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def endless_simulation():
    """Once its two workers have each played for a while."""
    command = STATEROOM, "simulate", "ballot", "--games=1000000000", "--jobs=2", "--json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started(*command, start_new_session=True, **pipes) as process:
        family = psutil.Process(process.pid).children

        def busy():
            return [child for child in family(recursive=True) if child.cpu_times().user > 0.3]

        until(lambda: len(busy()) == 2)
        yield process, busy()


@pytest.mark.parametrize(("method", "jobs"), [("fork", 3), ("spawn", 2)])
def test_the_results_are_the_same_for_any_number_of_jobs(simulated, method, jobs):
    out = output_of(sys.executable, "-c", WITH_START_METHOD, method, "simulate", *SETTINGS, f"--jobs={jobs}")
    assert json.loads(out) | {"seconds": 0} == simulated(*SETTINGS)[0] | {"seconds": 0}


def test_ctrl_c_gives_the_results_so_far():
    with endless_simulation() as (process, _workers):
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    results = json.loads(out)
    assert (process.returncode, err) == (0, "Stopped. These are the results so far.\n")
    assert 0 < results["games"] == results["endings"]["final_round"] == results["actions"] / 81


def test_no_worker_outlives_the_command():
    with endless_simulation() as (process, _workers):
        process.kill()
        assert process.communicate(timeout=PATIENCE)[0] == ""  # a worker would hold the pipe open


def test_a_lost_worker_is_reported_in_one_line():
    with endless_simulation() as (process, children):
        children[0].kill()
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, out, err.count("\n")) == (2, "", 1)
    assert "worker was stopped" in err


def test_a_cluster_that_loses_a_worker_gives_the_same_results(simulated, tmp_path):
    dask, port = Path(sys.executable).with_name("dask"), free_port()
    address = f"tcp://127.0.0.1:{port}"
    on_loopback = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    log, killed_at = tmp_path / "cluster.log", []
    with ExitStack() as stack:

        def start(*command):
            output = stack.enter_context(log.open("a"))
            return stack.enter_context(started(dask, *command, *on_loopback, stderr=output, cwd=tmp_path))

        def kill_one(played):
            if played >= 10 and not killed_at:
                victim.kill()
                killed_at.append(played)
            return False

        start("scheduler", f"--port={port}")
        victim, _survivor = (start("worker", address, "--nthreads=1", "--no-nanny") for _each in range(2))
        until(lambda: log.read_text().count("Registered to") == 2)
        settings = {"games": 600, "bots": "loyal", "measures": ["face"]}
        there = simulate("forbidden-kingdom", scheduler=address, until=kill_one, **settings)
        (by_command,) = simulated(*SETTINGS, "--scheduler", address)
        assert "Remove worker" in log.read_text()
    assert killed_at[0] < 600
    assert structs.replace(simulate("forbidden-kingdom", **settings), seconds=there.seconds) == there
    assert by_command | {"seconds": 0} == simulated(*SETTINGS)[0] | {"seconds": 0}


def test_a_scheduler_that_does_not_answer_is_reported_in_one_line(stateroom, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.1)
    address = f"tcp://127.0.0.1:{free_port()}"
    code, out, err = stateroom("simulate", "ballot", "--scheduler", address)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"Cannot use the cluster at {address}")
