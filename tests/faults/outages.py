"""A database that refuses to save while people play."""

import resource
import sqlite3
from contextlib import closing, contextmanager

from tests.faults.load import Load
from tests.server import Server
from tests.server_side.clients import Api
from tests.server_side.headers import ballot


def fill_the_disk(folder, times):
    with Server(folder) as server:
        return _ride_out(server, f"sqlite:///{server.db}", lambda: _full_disk(server), times)


def lock_the_file(folder, times):
    with Server(folder) as server:
        return _ride_out(server, f"sqlite:///{server.db}", lambda: locked_file(server), times)


@contextmanager
def _full_disk(server):
    """The system refuses the server's every write to any file, its log too."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def locked_file(server):
    with closing(sqlite3.connect(server.db, timeout=60)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


def _ride_out(server, url, fault, times):
    with Api(server) as api, Load([server], url).running() as load:
        witness = api.table(ballot(rounds=times + 1))
        for number in range(times):
            before = witness.view()
            with fault():
                refusal = witness.do("s0", "vote", 503, key=f"vote {number}", choice=1)
                assert "nothing has changed" in refusal["reason"]
                load.is_refused()
                assert witness.view() == before
            load.restart_the_clock()
            load.goes_on()
            witness.do("s0", "vote", key=f"vote {number}", choice=1)
            witness.do("s1", "vote", choice=1)
    return {"times": times, **load.audit()}
