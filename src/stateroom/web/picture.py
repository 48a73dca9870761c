"""A board as a PNG. resvg holds the interpreter's lock while it draws, so it runs in a process of its own."""

import asyncio
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

# A page forgives these in a scenario's text, but resvg does not.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_one_at_a_time = ThreadPoolExecutor(1)


async def png_of(svg: str) -> bytes:
    return await asyncio.wrap_future(_one_at_a_time.submit(_drawn, _NOT_XML.sub("", svg)))


@lru_cache(maxsize=16)
def _drawn(svg: str) -> bytes:
    return subprocess.check_output([sys.executable, "-P", "-m", __name__], input=svg.encode())


if __name__ == "__main__":
    from resvg_py import svg_to_bytes

    font = Path(__file__).with_name("static") / "fraunces.ttf"
    sys.stdout.buffer.write(
        svg_to_bytes(sys.stdin.buffer.read().decode(), width=1600, font_files=[str(font)])
    )
