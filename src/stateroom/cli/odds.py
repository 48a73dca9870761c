"""`stateroom odds`."""

import sys
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import json

from stateroom.cli.setups import Setup
from stateroom.cli.telling import print_table
from stateroom.engine import _
from stateroom.engine.library import find_game
from stateroom.lab import exact_odds

T = TypeVar("T")


def show_odds(setup: Setup, as_json: bool) -> None:
    odds = exact_odds(setup.header, bots=setup.bots)
    if as_json:
        sys.stdout.buffer.write(json.encode(odds, enc_hook=str) + b"\n")
        return
    _print(_("Endings"), odds.endings, find_game(odds.game).label)
    _print(_("Wins by seat"), odds.wins, odds.names.__getitem__)
    _print(_("Rounds"), odds.rounds, str)


def _print(title: str, chances: Mapping[T, Fraction], label: Callable[[T], str]) -> None:
    print_table([title], ([label(of), f"{float(each):.1%}", str(each)] for of, each in chances.items()))
