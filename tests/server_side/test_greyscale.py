"""Colour is never a board's only way to say whose a thing is."""

import re
from itertools import islice

import pytest

from stateroom.engine import View, referee
from stateroom.engine.bots import best_bot, bots_of, play_out
from stateroom.engine.library import installed_games
from stateroom.web.files.report import setting
from stateroom.web.look import look_of
from stateroom.web.look.templating import SEAT_COLOURS
from tests.server_side.bot_games import header_of
from tests.server_side.clients import words


@pytest.mark.parametrize("name", [name for name in installed_games() if look_of(name).draws_board])
def test_whatever_has_a_seats_colour_on_a_board_comes_with_its_number_or_its_name(name, venue):
    table = venue.table(header_of(name), start=False)
    game, coloured = table.game.copy(), 0
    draw = setting("CODE", table.room, game)["board"]
    for _scene in islice(play_out(game, bots_of(type(game))[best_bot(type(game))], "grey"), 0, None, 10):
        board = draw(look_of(name).board(View(game, None, referee.awaited(game))))
        texts = [words(text) for text in re.findall(r"<text\b.*?</text>", board, re.DOTALL)]
        for place, seat in enumerate(game.seats):
            shapes = board.count(f'fill="{SEAT_COLOURS[place]}"')
            labels = [
                text
                for text in texts
                if text.partition(":")[0] == str(place + 1) or table.room.names.seat(seat.id) in text
            ]
            assert len(labels) >= shapes, (seat.id, texts)
            coloured += shapes
    assert coloured
