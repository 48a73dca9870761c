"""Games in which everyone gives the first answer on offer, so that every round is the same work."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stateroom.engine import MODERATOR, Action, ListOf, Offer, Scene, referee
from stateroom.engine.actions import Start
from stateroom.engine.dice import Dice
from stateroom.engine.header import Header, suggested_seats
from stateroom.games.government import Government

FAR_OFF = {"rounds": 1000, "utopia_level": 10**6, "failure_level": -(10**6)}


class Move(NamedTuple):
    by: str
    action: Action


def header_for(countries: int) -> Header:
    """Its teams are of three and of two in turn, so twelve seats have thirty people."""
    seats = suggested_seats(Government, countries)
    for place, seat in enumerate(seats):
        seat["members"] = [f"{seat['id']}{letter}" for letter in "abc"[: 3 - place % 2]]
    return Header("government", seats, FAR_OFF, seed="benchmark")


def rounds_of(header: Header) -> Iterator[list[Move]]:
    """The moves of each round. Round 0 is the start."""
    game, dice = header.ready()[0], Dice(seed=str(header.seed))
    while True:
        number, moves = game.round, []
        while game.round == number:
            move = first_answer(referee.awaited(game)[0]) if number else Move(MODERATOR, Start())
            referee.act(game, *move, Scene(game, dice))
            moves.append(move)
        yield moves


def first_answer(offer: Offer) -> Move:
    fields = {name: values[0] for name, values in offer.fields.items() if isinstance(values, Sequence)}
    lists = {name: [of.each[0]] * of.min for name, of in offer.fields.items() if isinstance(of, ListOf)}
    return Move(offer.who[0], offer.action(**fields, **lists))
