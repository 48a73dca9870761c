"""A database that refuses to save while people play."""

import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import psycopg

from tests.faults.load import Load
from tests.faults.relay import Relay
from tests.server import Server
from tests.server_side.clients import Api, until
from tests.server_side.headers import ballot


def fill_the_disk(folder, _postgres, times):
    with Server(folder) as server:
        return _ride_out(server, _full_disk, times)


def lock_the_file(folder, _postgres, times):
    with Server(folder) as server:
        return _ride_out(server, locked_file, times)


def lock_the_steps(folder, postgres, times):
    with Server(folder, database=postgres.new_database()) as server:
        return _ride_out(server, _locked_steps, times)


def cut_the_line(folder, postgres, times):
    @contextmanager
    def cut(server):
        with Api(server) as api:
            with relay.cut():
                assert api.get("/healthz").status_code == 503
                yield
            until(lambda: api.get("/healthz").status_code == 200)
            _lose_an_answer(api, relay)

    url = postgres.new_database()
    with Relay(postgres.port) as relay:
        relayed = url.replace(f":{postgres.port}/", f":{relay.port}/")
        with Server(folder, database=relayed) as server:
            return _ride_out(server, cut, times, url)


def _lose_an_answer(api, relay):
    """The one refusal after which something has changed. It says so, and the key still acts once."""
    table = api.table(ballot())
    relay.lose_the_answer(b"in doubt")
    refusal = table.do("s0", "post", 503, key="once", text="in doubt")
    assert "See whether it happened" in refusal["reason"]
    until(lambda: table.send("s0", "post", key="once", text="in doubt").status_code == 200)
    assert len(table.told("posted")) == 1


@contextmanager
def _full_disk(server):
    """The system refuses the server's every write to any file, its log too."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def locked_file(server):
    with closing(sqlite3.connect(server.db, timeout=60)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def _locked_steps(server):
    with psycopg.connect(server.database) as other_program:
        other_program.execute("LOCK TABLE steps IN EXCLUSIVE MODE")
        yield


def _ride_out(server, fault, times, url=None):
    """A witness's vote is refused and leaves no trace. Once the fault clears, the same vote counts."""
    waits = []
    with Api(server) as api, Load([server], url).running() as load:
        witness = api.table(ballot(rounds=times + 1))
        for number in range(times):
            before, start = witness.everything(), time.time()
            with fault(server):
                refusal = witness.do("s0", "vote", 503, key=f"vote {number}", choice=1)
                assert "nothing has changed" in refusal["reason"]
                load.is_refused(since=start)
            waits.append(load.recovers())
            assert witness.everything() == before
            witness.do("s0", "vote", key=f"vote {number}", choice=1)
            witness.do("s1", "vote", choice=1)
    return {"times": times, "longest wait for play to go on, s": max(waits), **load.audit()}
