"""A real PostgreSQL on loopback, in a folder of its own, as the tests and the benchmarks use it."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from check import postgres_programs
from tests.server import free_port

# It will not run as root.
USER = "postgres" if os.geteuid() == 0 else None


class Postgres:
    def __init__(self):
        self.port, self.programs = free_port(), postgres_programs()
        assert self.programs, "PostgreSQL is not installed. `python3 check.py` installs it."

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="stateroom-postgres-"))
        if USER:
            shutil.chown(self.folder, USER)
        self._run(
            "initdb", "--auth=trust", "--username=stateroom", "--encoding=UTF8", "--locale=C", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_error):
        if (self.folder / "data/postmaster.pid").exists():
            self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        settings = f"-c listen_addresses=127.0.0.1 -c port={self.port} -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "--log=log", "--options", settings)

    def kill(self):
        """As a crash would, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, name="postgres"):
        return f"postgresql://stateroom@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """Returns the URL of an empty one."""
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=USER, check=True, stdout=subprocess.DEVNULL)
