"""A real server in its own process, on loopback, as the tests and the benchmarks use it."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

STATEROOM = str(Path(sys.executable).with_name("stateroom"))
WARNINGS = "default::DeprecationWarning,ignore:'imghdr' is deprecated"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`start` returns once it answers. After `kill`, `start` brings it back on the same port and database."""

    def __init__(self, folder, *options, command=(STATEROOM,), env=None, cwd=None, database=None):
        self.folder, self.port = Path(folder), free_port()
        self.db, self.log = self.folder / "stateroom.db", self.folder / "server.log"
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = database or f"sqlite:///{self.db}"
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--db", self.database]
        self.command = [*command, "serve", *where, "--no-browser", *options]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("STATEROOM_")}
        self.env = inherited | {"PYTHONWARNINGS": WARNINGS} | (env or {})
        self.cwd = cwd or self.folder

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=self.env, cwd=self.cwd)
        deadline = time.monotonic() + 180
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).raise_for_status()
                return self
            except httpx.TransportError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self.log.read_text()

    @property
    def host_key(self):
        """From the link that it printed last."""
        return re.findall(r"/host\?key=(\S+)", self.output)[-1]
