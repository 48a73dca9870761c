"""Reads the largest legal map of Nationgame, against Pillow alone. Each run draws a new country."""

import json
import re
import secrets
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.ways import milliseconds
from stateroom.engine.limits import PICTURE_PIXELS
from stateroom.games.nationgame.maps.generator import generate
from stateroom.games.nationgame.maps.grid import to_png
from stateroom.games.nationgame.maps.reader import read_map
from stateroom.games.nationgame.maps.terrain import LEAST_LAND, MOST_LAND

FILES = {"rgb.png": "RGB", "palette.png": "P", "lossy.jpg": "RGB", "lossy.webp": "RGB"}


def decode(body: bytes) -> None:
    Image.open(BytesIO(body)).convert("RGB")


def longest_stall(body: bytes) -> float:
    """The most milliseconds that this thread waits for its turn while another reads the map."""
    with ThreadPoolExecutor() as pool:
        stalls = [0.0]
        last, reading = time.perf_counter(), pool.submit(read_map, body)
        while not reading.done():
            time.sleep(0.001)
            stalls.append((time.perf_counter() - last) * 1000)
            last = time.perf_counter()
    return max(stalls)


def peak_megabytes() -> float:
    """Of this whole process. Only Linux tells."""
    status = Path("/proc/self/status")
    found = re.findall(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else ["nan"]
    return float(found[0]) * 1024 / 10**6


def measure(body: bytes, trials: int) -> list[float]:
    read_map(body)
    peak = peak_megabytes()
    pairs = [(milliseconds(decode, body), milliseconds(read_map, body)) for _trial in range(trials)]
    pillow, ours = map(median, zip(*pairs, strict=True))
    return [pillow, ours, ours / pillow, peak, longest_stall(body)]


def report_maps(quick: bool) -> None:
    seed, land, trials = secrets.token_hex(4), *((LEAST_LAND, 1) if quick else (MOST_LAND, 7))
    picture = Image.open(BytesIO(to_png(generate(seed, land))))
    print(
        f"\nReading a map of {picture.width} × {picture.height} with {land:,} km² of land, from seed {seed}"
    )
    print(f"{'':14}{'Pillow ms':>10}{'ours ms':>10}{'ratio':>10}{'peak MB':>10}{'stall ms':>10}")
    with tempfile.TemporaryDirectory() as folder:
        for name, mode in FILES.items():
            # A WebP may have only half as many pixels as the others.
            rows = PICTURE_PIXELS // 2 // picture.width if name.endswith("webp") else picture.height
            picture.crop((0, 0, picture.width, min(rows, picture.height))).convert(mode).save(
                path := Path(folder, name)
            )
            # A process for each, so that its peak of memory is the reader's.
            figures = subprocess.check_output([sys.executable, "-m", __name__, str(path), str(trials)])
            print(f"{name:14}" + "".join(f"{figure:10.2f}" for figure in json.loads(figures)), flush=True)


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]).read_bytes(), int(sys.argv[2]))))
