"""`stateroom odds`."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

import rich_click as click
from msgspec import json

from stateroom.cli.setups import bots_option, options_option, seats_option, setup_of
from stateroom.cli.telling import print_table
from stateroom.engine import _
from stateroom.engine.library import find_game
from stateroom.lab import exact_odds

T = TypeVar("T")


@click.command(help=_("Work out exact odds, by playing every fall of the dice. GAME is a name or a script."))
@click.argument("source", metavar="GAME")
@bots_option
@options_option
@seats_option
@click.option("--json", "as_json", is_flag=True, help=_("Print JSON, with each chance as a fraction."))
def odds_command(as_json: bool, **asked: Any) -> None:
    setup = setup_of(**asked)
    odds = exact_odds(setup.header, bots=setup.bots)
    if as_json:
        click.echo(json.encode(odds, enc_hook=str))
        return
    _print(_("Endings"), odds.endings, find_game(odds.game).label)
    _print(_("Wins by seat"), odds.wins, odds.names.__getitem__)
    _print(_("Rounds"), odds.rounds, str)


def _print(title: str, chances: Mapping[T, Fraction], label: Callable[[T], str]) -> None:
    print_table([title], ([label(of), f"{float(each):.1%}", str(each)] for of, each in chances.items()))
