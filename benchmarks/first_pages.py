"""What a player's first page loads."""

import gzip
import re
from pathlib import Path
from urllib.parse import urljoin

from benchmarks.ways import Api, Client
from benchmarks.workload import rounds_of
from stateroom.engine.header import Header, suggested_seats
from stateroom.engine.library import find_game

LOADS = re.compile(r'(?:<link [^>]*href="|<script [^>]*src="|^import .* from "|url\((?!#))([^")]+)', re.M)


def usual_header(name: str) -> Header:
    game = find_game(name)
    seats = [
        seat | {"members": [f"m{n}a", f"m{n}b"][: 1 + (name == "government")]}
        for n, seat in enumerate(suggested_seats(game, game.usual_seats))
    ]
    return Header(name, seats, game.short_options)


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
