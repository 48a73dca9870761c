"""Whole games, played by their best bots at a table with no server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from stateroom.engine import View
from stateroom.engine.bots import attempts, best_bot, bots_of
from stateroom.engine.header import Header, suggested_seats
from stateroom.engine.library import find_game
from tests.server_side.in_process import Venue


def header_of(name, seed="debrief", seats=None, **options):
    kind = find_game(name)
    seats = suggested_seats(kind, seats or kind.short_seats)
    options = kind.short_options | options
    for seat, laid_out in zip(seats, Header(name, seats, options).lay_out()[0].seats, strict=True):
        seat["members"] = [f"{laid_out.id}-{number}" for number in range(laid_out.team_size().of_bots)]
    return {"game": name, "seats": seats, "options": options, "seed": seed}


def played(venue, header):
    return play_out(venue.table(header), header["seed"])


def play_out(table, seed):
    """The bots act as people would, so their moves count as the members' own."""
    rng = Random(seed)
    kind = type(table.game)
    bot = bots_of(kind)[best_bot(kind)]
    while not table.game.outcome:
        asked = table.now.invited or table.now.waiting
        by = rng.choice(rng.choice(asked).who)
        tries = attempts(bot, View(table.game, by, asked), rng)
        assert any(not table.act(by, action).reason for action in tries)
    return table


def finished_at(server, name, is_open=False, **more):
    """The code of such a game, played straight into that server's database."""

    def play():
        with closing(Venue(server.db)) as venue:
            table = played(venue, header_of(name, **more))
            if is_open:
                table.moderate("open_debrief")
            return table.table.code

    with ThreadPoolExecutor(1) as apart:  # Playwright has an event loop running in this thread
        return apart.submit(play).result()
