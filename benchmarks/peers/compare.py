#!/usr/bin/env python3
"""Runs the ballot workload on each named server, one after another, on loopback.

Usage: compare.py [--tables N] [--seconds S] SERVER...
Servers: stateroom (from PATH, with the ballot game installed), bgio-memory, bgio-file, otree.
"""

import argparse
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

WORK = Path(tempfile.gettempdir(), "stateroom-peers")
SERVERS = {
    "stateroom": (
        "stateroom",
        "stateroom serve --host 127.0.0.1 --port {port} --db sqlite:///{data}/db --no-browser",
    ),
    "bgio-memory": ("bgio", "env STORE=memory node {work}/bgio-server.js"),
    "bgio-file": ("bgio", "env STORE=file node {work}/bgio-server.js"),
    "otree": ("otree", "otree prodserver 127.0.0.1:{port}"),
}


def install(servers: list[str]) -> None:
    shutil.copytree(Path(__file__).parent, WORK, dirs_exist_ok=True, copy_function=shutil.copyfile)
    subprocess.run(["chmod", "-R", "u+w", WORK], check=True)
    if not (WORK / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=WORK, check=True)
    if "otree" in servers and not (WORK / "venv/bin/otree").exists():
        subprocess.run(["python3", "-m", "venv", WORK / "venv"], check=True)
        subprocess.run([WORK / "venv/bin/pip", "-qq", "install", "otree==6.0.15"], check=True)


def first_page(port: int, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 30
    while server.poll() is None and time.monotonic() < deadline:
        try:
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/").read()
            return
        except HTTPError:  # boardgame.io has no page
            return
        except OSError:
            time.sleep(0.01)
    raise SystemExit("the server did not start")


def reducer() -> float:
    """Actions a second of boardgame.io's rules alone."""
    printed = subprocess.check_output(
        ["node", WORK / "bgio-reducer.js"], env=os.environ | {"NODE_ENV": "production"}
    )
    return float(json.loads(printed)["steps_wall_s"])


def measure(name: str, tables: int, seconds: float) -> dict[str, Any]:
    protocol, command = SERVERS[name]
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        env = os.environ | {
            "NODE_ENV": "production",
            "PORT": str(port),
            "DATA": data,
            "STATEROOM_HOST_KEY": os.urandom(16).hex(),
        }
        if name == "otree":
            shutil.copytree(WORK / "otree", data, dirs_exist_ok=True)
            Path(data, "_static").mkdir()
            env |= {"OTREE_PRODUCTION": "1", "PATH": f"{WORK}/venv/bin:{env['PATH']}"}
        launched = time.perf_counter()
        server = subprocess.Popen(
            command.format(port=port, data=data, work=WORK).split(),
            cwd=data,
            env=env,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            first_page(port, server)
            start_seconds, env["SERVER_PID"] = time.perf_counter() - launched, str(server.pid)
            load = ["node", str(WORK / "load.js"), protocol, str(port), str(tables), str(seconds)]
            result = json.loads(subprocess.check_output(load, env=env, timeout=seconds + 90))
            pages = int(Path(f"/proc/{server.pid}/statm").read_text().split()[1])
            return {
                "server": name,
                "tables": tables,
                **result,
                "rss_mb": pages * os.sysconf("SC_PAGE_SIZE") >> 20,
                "start_s": round(start_seconds, 2),
            }
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("servers", nargs="+", choices=SERVERS)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=10)
    args = parser.parse_args()
    install(args.servers)
    for server_name in args.servers:
        print(json.dumps(measure(server_name, args.tables, args.seconds)), flush=True)
