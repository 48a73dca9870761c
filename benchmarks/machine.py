"""What the figures were measured on, and what a process has used. It needs Linux."""

import os
import platform
import re
from pathlib import Path
from statistics import median

from benchmarks.ways import milliseconds
from tests.server import Server


def sync_time(folder: Path) -> float:
    with (folder / "sync").open("wb", buffering=0) as file:
        return median(milliseconds(os.fsync, file) for _trial in range(100) if file.write(bytes(4096)))


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    processor = names[0] if names else platform.processor() or platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def processor_ms(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def resident_mb(server: Server) -> float:
    pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
