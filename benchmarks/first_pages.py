"""What it takes to show a screen for the first time."""

import gzip
import re
from pathlib import Path
from urllib.parse import urljoin

from benchmarks.ways import Api, Client, milliseconds
from benchmarks.workload import rounds_of
from stateroom.engine import MODERATOR
from stateroom.engine.header import Header

LOADS = re.compile(r'(?:<link [^>]*href="|<script [^>]*src="|^import .* from "|url\((?!#))([^")]+)', re.M)


def time_first_pages(header: Header, client: Client) -> list[float]:
    """Each on a table of its own, so that nothing of it has been drawn yet."""
    times = [milliseconds(Api, header, client)]
    for who, screen in (
        (header.seats[0]["members"][0], ""),
        (MODERATOR, "/projector"),
        (MODERATOR, "/moderator"),
    ):
        table = started(header, client)
        times.append(milliseconds(client.ask, f"/t/{table.code}{screen}", table.sign_in(who)))
    return times


def started(header: Header, client: Client) -> Api:
    table = Api(header, client)
    table.act(*next(rounds_of(header)))
    return table


def first_page_sizes(header: Header, client: Client) -> dict[str, int]:
    """The bytes sent for a player's page and for each file that it loads."""
    table, who = started(header, client), header.seats[0]["members"][0]
    browser, paths, sizes = table.sign_in(who), [table.screen(who)], {}
    for path in paths:
        reply, body = client.ask(path, browser)
        text = (gzip.decompress(body) if reply.headers["Content-Encoding"] else body).decode(errors="replace")
        base = "/" if path == paths[0] else path
        paths += sorted({urljoin(base, link) for link in LOADS.findall(text)} - {*paths})
        sizes["page" if path == paths[0] else Path(path).name] = len(body)
    return sizes
