"""A board as a PNG. resvg holds the interpreter's lock while it draws, so it runs in a process of its own."""

import asyncio
import re
import subprocess
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

# A page forgives these in a scenario's text, but resvg does not.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
PICTURES = {"png": "image/png", "jpg": "image/jpeg"}
_LINKED_FILE = re.compile(r'href="t/\w+/files/(\w+\.(png|jpg))"')
_FONT = Path(__file__).parents[1] / "static" / "fraunces.ttf"
# The time goes by the pixel, and a forum shows fewer than this. The process loads nothing else.
_DRAW = """
import sys, resvg_py
svg = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, width=1200, font_files=sys.argv[1:]))
"""
_one_at_a_time = ThreadPoolExecutor(1)


def with_pictures(svg: str, files: dict[str, bytes]) -> str:
    """Holding the table's pictures that it linked to."""

    def inlined(link: re.Match[str]) -> str:
        return f'href="data:{PICTURES[link[2]]};base64,{b64encode(files[link[1]]).decode()}"'

    return _LINKED_FILE.sub(inlined, svg)


async def png_of(svg: str, files: dict[str, bytes]) -> bytes:
    whole = with_pictures(_NOT_XML.sub("", svg), files)
    return await asyncio.wrap_future(_one_at_a_time.submit(_drawn, whole))


@lru_cache(maxsize=16)
def _drawn(svg: str) -> bytes:
    return subprocess.check_output([sys.executable, "-P", "-c", _DRAW, _FONT], input=svg.encode())
